id: layout/partition-skew
title: One partition holds far more than the rest
category: input-config
explanation: >-
  Work that is divided by partition waits for the largest, and a filter on it skips little. It is often the partition
  of rows with a missing or default value.
remedies:
  - If the partition stands for a missing value, fix that where the rows are made.
  - Otherwise add a second partition column, such as a date or a hash bucket.
examples:
  - country=unmapped holds 94% of visits, 400 times the median partition
