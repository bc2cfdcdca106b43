id: history/definition-changed
title: A table's key, index or partitioning changed
category: input-config
explanation: >-
  Rows that were written before such a change may not be found by the upserts and partition overwrites after it, which
  then store a second copy. The table's metadata proves the change, and not that it did harm.
remedies:
  - Compare the table's rows before the change and now, and look for keys that are stored twice.
examples:
  - The partitioning of orders changed from day to region
