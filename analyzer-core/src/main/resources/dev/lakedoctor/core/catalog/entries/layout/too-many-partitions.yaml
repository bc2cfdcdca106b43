id: layout/too-many-partitions
title: Partitions are too fine to hold a well-sized file
category: input-config
explanation: >-
  A file belongs to one partition. Where nearly every partition holds less than a small file's worth of data, the files
  stay small however often they are merged, and listing and planning grow with the partitions.
remedies:
  - Partition by something coarser, or not at all, and sort by the present partition columns.
examples:
  - baskets is split by shopper into 1,200 partitions of about 1 KiB
