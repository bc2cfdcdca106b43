id: run/skew
title: A few tasks got far more data than the rest
category: input-config
explanation: >-
  A stage ends with its slowest task. When one key, file or file group holds much of the data, its task runs on while
  the other cores sit idle, so more executors do not help.
remedies:
  - In a SQL join, let adaptive execution split the large partitions, or broadcast the smaller side.
  - In an aggregation, add a salt to the hot key and aggregate twice. Look for nulls and placeholder values first.
  - >-
    In a Hudi data write, one task writes one file group: use smaller files, more buckets or a finer partition field.
examples:
  - One task of stage 2 read 40 times the median and ran for 67 s
