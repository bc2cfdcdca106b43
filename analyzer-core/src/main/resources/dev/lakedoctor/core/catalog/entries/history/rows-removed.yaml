id: history/rows-removed
title: A write removed far more rows or partitions than the table's writes do
category: input-config
explanation: >-
  An overwrite with an empty or partial source, an overwrite of the whole table where one partition was meant, or a delete
  with too wide a filter commits with no error. The table's counts prove that the rows are gone, but a deliberate act
  looks the same. The earlier version can be read until retention removes its files.
remedies:
  - Count the rows before the commit and now, and keep clean-up jobs from removing the earlier version.
  - If it was a mistake, go back to the commit before it, which also undoes every later write, or write the rows back.
examples:
  - A write took orders from 5,000 rows to 3 rows
