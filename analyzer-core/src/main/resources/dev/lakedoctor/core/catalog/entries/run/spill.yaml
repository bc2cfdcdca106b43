id: run/spill
title: Tasks spilled heavily to disk
category: sizing
explanation: >-
  A sort, join or aggregation that outgrows its task's share of execution memory writes its data to local disk and
  reads it back. Smaller tasks are the cheapest cure.
remedies:
  - Run the stage with more tasks, so that each one's data fits in memory.
  - Give each task more memory, with a larger executor heap or fewer cores for each executor.
examples:
  - Stage 2 spilled 1.9 GiB to disk
