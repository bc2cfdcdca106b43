id: run/low-parallelism
title: Long stages had fewer tasks than there were cores
category: input-config
explanation: >-
  One task uses one core. A stage with fewer tasks than cores leaves the rest idle, and takes as long on a large
  cluster as on a small one.
remedies:
  - Remove or raise a repartition or coalesce to a small number.
  - >-
    Split the input: a gzip file, and a JDBC table with no partition column, are each read by one task.
  - If the work cannot be split, run it on fewer executors.
examples:
  - Stage 2 ran 1 task on 8 cores for 71 s
