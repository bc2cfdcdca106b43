id: lake/snapshots-not-expired
title: Snapshots or removed files are kept far past their retention
category: input-config
explanation: >-
  Neither Iceberg nor Delta deletes old data by itself. The retention only says what expire_snapshots or VACUUM may
  remove, so storage grows until someone runs them.
remedies:
  - Run expire_snapshots (Iceberg) or VACUUM (Delta) on a schedule. Time travel past the retention ends for good.
  - If the history is kept on purpose, raise the retention in the table's properties.
examples:
  - readings keeps 140 snapshots past its retention of 5 days
