id: history/repeated-batch
title: A batch was appended twice
category: input-config
explanation: >-
  A job that is run again after it has committed, or a stream that has lost its checkpoint, appends the same rows a second
  time. Two commits with one batch id prove it. Two of the same size, on a table whose appends otherwise differ, suggest it.
remedies:
  - Count the rows that repeat another, before the commit and now.
  - Go back to the commit before it, which also undoes every later write, or overwrite its partitions with their distinct rows.
examples:
  - A batch of 725 rows may have been appended to orders twice
