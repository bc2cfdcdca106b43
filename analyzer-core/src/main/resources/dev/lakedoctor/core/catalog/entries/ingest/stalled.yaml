id: ingest/stalled
title: A table that had regular commits has stopped getting them
category: environment
explanation: >-
  The table has been silent for far longer than any gap in its recent history. Its readers see old data and no error.
  The table alone does not tell whether the writer has stopped, is failing, or has nothing to write.
remedies:
  - See whether the writer is still scheduled, and how its last run ended.
  - If it runs and succeeds, see whether its source still has new data.
  - If the table was retired on purpose, there is nothing to do.
examples:
  - rides had a commit every 60 min, and has had none for 6 days
