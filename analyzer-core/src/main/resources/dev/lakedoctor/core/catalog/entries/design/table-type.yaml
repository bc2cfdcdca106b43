id: design/table-type
title: The way that a table stores changes does not fit its writes
category: input-config
explanation: >-
  Copy-on-write rewrites a whole file to change one row, and leaves readers nothing to merge. Merge-on-read writes only
  the changes, to Hudi's log files, Iceberg's delete files or Delta's deletion vectors, and readers merge them until a
  compaction. The first suits writes that change most of what they touch, and the second small changes all over a table.
remedies:
  - If writes copy many rows for each one that they change, move to merge-on-read, and compact on a schedule. Check first that every reader supports it.
  - If each write changes most of the table, move to copy-on-write.
examples:
  - With deletion vectors, each write to orders would write about 12 MiB in place of 4.1 GiB
  - Each write changes 75% of orders, so its delete files save little
