id: run/incomplete
title: The log stops before the application ends
category: environment
explanation: >-
  Spark writes an end event when its context stops, even after an error. A log without one belongs to a job that is
  still running, to a driver that was killed, or is a copy that was cut short. Its totals cover only what it holds.
remedies:
  - If the job is still running, analyse the log again when it has ended.
  - If it has ended, read the driver's log and the cluster manager's diagnostics to learn what stopped the driver.
examples:
  - The log stops 41 s into the run, with 2 tasks still running
