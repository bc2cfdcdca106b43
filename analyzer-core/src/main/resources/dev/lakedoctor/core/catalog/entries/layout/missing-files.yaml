id: layout/missing-files
title: Files that the current snapshot needs are gone
category: environment
explanation: >-
  The table's metadata names files that storage does not have. Something other than the table's own services deleted
  them, such as a lifecycle rule or a script, or a copy of the table left them out.
remedies:
  - Put each file back at the same path, from the bucket's versions, the trash or a backup.
  - Failing that, go back to a version that does not need them, or write their partitions again from the source.
examples:
  - stock needs 1 file that is gone from storage
