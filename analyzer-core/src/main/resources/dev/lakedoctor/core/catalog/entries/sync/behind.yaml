id: sync/behind
title: A Hudi table's catalog lags its storage
category: input-config
explanation: >-
  Hudi tells the catalog of a commit after making it. Where that has stopped, engines that go by the catalog, such as
  Hive, Athena and Trino, miss the new partitions and columns, and give no error. A last synced commit that lags while
  the partitions and columns match is only noted, since conditional sync does the same on purpose.
remedies:
  - Turn the sync on in every writer of the table, and let its errors fail the job.
  - Sync the table once with all of its partitions.
examples:
  - The catalog lacks 3 partitions and 1 column of sales.orders
