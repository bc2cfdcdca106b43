id: key/stored-twice
title: The table holds a key more than once
category: input-config
explanation: >-
  The keys of all live rows were read, and some belong to more than one row. Usual causes are an insert where an upsert
  was meant, a partition value that changed under an index that is not global, two writers at the same time, and a
  change in how keys are encoded. A table of snapshots or of events may repeat its keys by design.
remedies:
  - Group the table by its key to list the copies, and decide which of them is right.
  - Correct the writer first. Then write the rows that you keep to a new table, since a delete by key can remove every copy.
examples:
  - 12 keys are stored more than once in orders
