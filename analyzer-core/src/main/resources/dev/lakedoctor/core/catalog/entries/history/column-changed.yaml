id: history/column-changed
title: A column was dropped or given another type
category: input-config
explanation: >-
  A commit dropped a column that held values, or gave it a type that is not simply a wider one. Queries that use it fail or
  give other results, and its values can be read only until retention removes the earlier version.
remedies:
  - Read the table as it was before the commit, and keep clean-up jobs from removing that version.
  - If it was a mistake, add the column again and fill it from the earlier version.
examples:
  - The column amount of orders was dropped
