id: run/recomputed
title: The same costly lineage was computed again and again
category: input-config
explanation: >-
  Spark keeps nothing between actions unless it is told to. Each action on an RDD or DataFrame that is not cached
  reads its input and runs its transformations again.
remedies:
  - Persist the shared result before the first action, and unpersist it after the last.
  - Compute several results in one pass, and remove counts that only serve logging.
examples:
  - The same 177 MiB was read and computed 5 times
