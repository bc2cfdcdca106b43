id: run/retries
title: The run succeeded, but lost much time to failed attempts
category: environment
explanation: >-
  Spark runs a failed task again, and recomputes shuffle output that was lost. The job then succeeds and the failures
  go unseen, until one task fails often enough to end it.
remedies:
  - Fix the error that the attempts failed with. More retries only hide it.
  - If executors were lost, find out why in the cluster manager's diagnostics.
examples:
  - 36 failed attempts took 68% of the task time in stage 2
