id: design/service-cadence
title: Compaction runs so often that it rewrites the same data for little
category: input-config
explanation: >-
  A compaction rewrites a whole file however little of it has changed. One after every write costs as much as
  copy-on-write does. Running it less often saves most of that, and leaves readers more to merge between runs.
remedies:
  - Compact once in about ten writes, unless reads matter more than writes.
examples:
  - Compacting orders every 10 writes would cost about 420 MiB a write in place of 4.1 GiB
