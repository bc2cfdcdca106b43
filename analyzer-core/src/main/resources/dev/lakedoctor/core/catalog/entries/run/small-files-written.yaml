id: run/small-files-written
title: The run wrote very many small files
category: input-config
explanation: >-
  Each task writes a file of its own in every partition that it has rows for, so tasks times partitions files can
  result. Creating and committing them slows this run, and opening them slows every reader.
remedies:
  - Repartition by the partition columns before the write, so that each partition is written by one task.
  - Partition more coarsely, if even one file for each partition would be small.
examples:
  - A write to sales made 3,200 files of 1.5 KiB on average
