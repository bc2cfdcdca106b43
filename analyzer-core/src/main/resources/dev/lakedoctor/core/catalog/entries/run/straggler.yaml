id: run/straggler
title: A few tasks ran far longer on the same amount of data
category: environment
explanation: >-
  The slow tasks read no more than the others, so repartitioning will not help. Either their host was slow, or their
  records cost more, or they waited on something outside Spark.
remedies:
  - If the slow tasks share a host, check its disks, network and neighbours, and take it out of the cluster.
  - Where running a task twice is harmless, spark.speculation=true runs a copy of a slow task on another host.
  - Take a thread dump of the executor while such a task runs, to see what it waits for.
examples:
  - 2 tasks of stage 2 ran up to 30 times as long as the rest on the same amount of data
