id: lake/delete-files
title: Delete files or deletion vectors cover much of the data
category: input-config
explanation: >-
  A merge-on-read change marks rows as deleted and leaves them in their files. Every query then reads those rows and the
  marks, until the files are rewritten.
remedies:
  - Run rewrite_data_files with a delete-file-threshold (Iceberg), or REORG TABLE with APPLY (PURGE) (Delta).
examples:
  - Readers of members must apply 120 delete files, over 60% of its rows
