id: layout/duplicate-base-files
title: Two base files share a file group and an instant
category: environment
explanation: >-
  A task that ran twice writes two files that differ only in their write token. Hudi removes the extra one at commit
  by its marker; if the marker was lost or the task was still running, both stay, and a reader that lists storage may
  pick either.
remedies:
  - Delete neither until both are compared with the commit's write statistics and the metadata table.
  - Turn spark.speculation off, and let nothing remove .hoodie/.temp during a write.
examples:
  - File group 4bfa6623-187e-453e-9749-20c1816e9cc0-0 of orders has 2 base files for commit 20261020121836468
