id: run/driver-gap
title: Executors sat idle while the driver worked
category: input-config
explanation: >-
  Between jobs only the driver runs: the application's own code, query planning, file listing, commits and catalog
  calls. The event log shows when, but not what. More executors do not shorten it.
remedies:
  - Read the driver's log for that time, or take thread dumps of the driver during it.
  - Move work that the driver does row by row or file by file into Spark tasks.
  - Let dynamic allocation give idle executors back.
examples:
  - The executors sat idle for 81 s, 83% of the run, while the driver worked
