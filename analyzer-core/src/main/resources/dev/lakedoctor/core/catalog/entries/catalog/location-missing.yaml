id: catalog/location-missing
title: A table's catalog names a folder or metadata file that is gone
category: environment
explanation: >-
  The catalog still has the table, and the storage answers that its location does not exist. Storage that cannot be
  reached is not this finding, and neither is a plain table that may never have been written.
remedies:
  - Stop the table's writers and every clean-up job, so that what is left stays.
  - Put what is lost back at the same path, from the bucket's versions, the trash, a snapshot or a backup.
  - If the files were moved, point the table at their new place.
examples:
  - The folder of sales.orders is gone
