id: concurrency/heartbeat-expired
title: The writer's heartbeat lapsed, so it may not commit
category: environment
explanation: >-
  A writer touches a file on storage each minute to show that it lives. After a long gap others may roll its work back,
  so it refuses to commit. The driver or the store stalled; Spark's own heartbeat settings have no part in it.
headline: The writer's heartbeat[ for {instant}] lapsed, so Hudi refused its commit
landed: 'no'
retry: safe
signatures:
  - says: [Heartbeat for instant * has expired]
    shows: 'HoodieException: Heartbeat for instant 20260301101500123 has expired, last heartbeat 0'
  - says: [Unable to generate heartbeat]
    rank: hint
    shows: 'HoodieHeartbeatException: Unable to generate heartbeat for instant 20260301101500123'
fixes:
  - text: >-
      Run the write again, and look in the driver's log for the pause: a long garbage collection, or slow storage.
  - text: Tolerate more missed beats, on every writer of the table.
    set:
      hoodie.client.heartbeat.tolerable.misses: '15'
