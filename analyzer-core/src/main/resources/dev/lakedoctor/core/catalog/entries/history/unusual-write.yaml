id: history/unusual-write
title: A write is far smaller or larger than usual, or empty
category: input-config
explanation: >-
  A write lies far outside the range of the table's writes at that hour and day. A late source or a wrong filter makes it
  small, and a source that is read again makes it large. So do holidays and backfills, so this is only a suspicion.
remedies:
  - Compare the rows that the commit brought with the source for that period.
examples:
  - A write brought no rows to orders, against the usual 2,000 to 2,400
