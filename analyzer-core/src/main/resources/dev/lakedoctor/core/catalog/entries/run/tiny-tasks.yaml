id: run/tiny-tasks
title: Scheduling costs more than the tasks' work
category: input-config
explanation: >-
  Each task costs some milliseconds to send, start and report, and the driver does its part on one thread. With
  thousands of tasks that each do almost nothing, that cost is most of the stage.
remedies:
  - Use fewer partitions, so that each task works for at least a few hundred milliseconds.
  - For SQL, let adaptive execution merge small shuffle partitions.
examples:
  - 18,000 tasks worked for 3 ms each, and spent 87% of their time being scheduled
