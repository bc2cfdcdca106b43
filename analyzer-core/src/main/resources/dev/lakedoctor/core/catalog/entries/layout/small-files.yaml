id: layout/small-files
title: Many files are far below the target size
category: input-config
explanation: >-
  Each file costs an entry in the table's metadata, an open and a footer read, whatever its size. Only live files are
  judged, and only where they share a partition, since merging never crosses one.
remedies:
  - Get the table's small-files report (`lakedoctor small-files`), for where they are, what made them and a plan to merge them.
  - Have the writer make fewer files for each partition, or merge on a schedule.
examples:
  - clicks has 1,200 small files, and merging would save 1,196
