id: run/oversized-executors
title: Executors had far more heap than they used
category: sizing
explanation: >-
  An executor's memory is paid for whether or not it is used. Its peak heap, garbage included, stayed under a third of
  its size, and nothing spilled. What is at stake is memory, and not the run's duration.
remedies:
  - Lower the executors' heap to half as much again as the peak, and keep their overhead.
examples:
  - Executors had 32 GiB of heap, and used at most 3.1 GiB
