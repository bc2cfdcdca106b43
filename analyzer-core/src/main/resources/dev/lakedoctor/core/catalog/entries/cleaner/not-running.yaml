id: cleaner/not-running
title: Old file versions pile up past the retention
category: input-config
explanation: >-
  Each update or compaction leaves the earlier version of a file for the cleaner. These stay when cleaning is off or
  fails, when a pending instant holds it, or when it retains more commits than archival ever leaves active.
remedies:
  - Set hoodie.clean.automatic=true, or call run_clean on a schedule. Old versions are deleted for good.
  - Keep hoodie.cleaner.commits.retained below hoodie.keep.min.commits.
examples:
  - orders keeps 111 old files (540 KiB) that the cleaner should have removed
