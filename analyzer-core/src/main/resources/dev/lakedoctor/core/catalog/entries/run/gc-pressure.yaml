id: run/gc-pressure
title: Much of the task time was garbage collection
category: sizing
explanation: >-
  When live objects fill most of the heap, each collection frees little and the next follows at once. Every task of
  the executor stops for it. A little more data ends in an OutOfMemoryError.
remedies:
  - Give the executors a larger heap, or fewer cores each.
  - >-
    Hold less in the heap: look at broadcasts, lookup tables and data that is cached unserialized.
examples:
  - Garbage collection took 75% of the task time in stage 0
