id: index/record-index-fallback
title: The record index is asked for but not built
category: input-config
explanation: >-
  Choosing the record index as the index type does not build it. Until the metadata table has it, Hudi logs one
  warning and uses a simple index, which reads the keys of every base file on each write.
remedies:
  - >-
    Set hoodie.metadata.record.index.enable=true in every writer of the table, with the metadata table on. The next
    write builds the index.
examples:
  - The record index is not built, so the lookup read 960,000 keys to place 300 records
