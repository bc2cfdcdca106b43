id: design/file-size
title: The writes make many more files than they need
category: input-config
explanation: >-
  Unless a write shuffles its rows by partition, each task writes a file in each partition that it has rows for. The
  files are then small even where the batch is large, and compaction must rewrite all of them.
remedies:
  - Shuffle by partition, with hoodie.bulkinsert.sort.mode, Iceberg's write.distribution-mode or Delta's optimized writes.
  - Repartition each batch in the job, just before it is written.
examples:
  - Each write to events could add 8 files in place of 1,600
