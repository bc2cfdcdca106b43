id: design/index
title: A Hudi table has outgrown its index
category: input-config
explanation: >-
  The simple index reads the keys of every partition that a batch touches, which costs too much once those are far
  larger than the batch. The bucket index reads nothing, but a bucket never splits, so it grows with the table.
remedies:
  - Move from a simple index to a record index that looks in the same partitions. One that looks elsewhere can double or merge rows.
  - For more buckets, write the table anew. A writer with another number of buckets stores keys twice.
examples:
  - With a record index, each write to orders would look up 20,000 keys in place of reading 90,000,000
  - The buckets of orders have grown to 7.5 GiB each
