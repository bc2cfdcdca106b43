id: query/stale-view
title: A view shows old or doubled rows
category: input-config
explanation: >-
  The read-optimized view of a merge-on-read table leaves out its log files, so it lags until the next compaction. A
  plain Parquet reader also takes every retained version of a file, and shows its rows once for each.
remedies:
  - Query the snapshot view, which Hive sync names with _rt, or read with format("hudi").
  - Compact more often if the read-optimized view must be fresher.
examples:
  - Read-optimized queries miss every change since the last compaction
