id: timeline/repeated-rollbacks
title: Writes keep failing and being rolled back
category: environment
explanation: >-
  Many of the latest writes ended before their commit. The table is consistent, but their work was lost, and a
  scheduler that retries can hide the failures. The table does not record their cause.
remedies:
  - Analyse the event log or driver log of a failed run.
  - If runs overlap or two jobs write the table, keep them apart or give them a lock.
examples:
  - 15 of the latest 20 writes to orders failed and were rolled back
