id: design/partitioning
title: Each append is scattered over many partitions that stay small
category: input-config
explanation: >-
  A file never spans partitions. When every append touches many partitions, and those hold too little for one file of a
  good size, each append makes many small files that no compaction can cure.
remedies:
  - Partition by something that the rows of one append share, and sort by the present partition columns. This rewrites the table.
examples:
  - Partitioned by arrival, events would get 1 file from each append in place of 240
