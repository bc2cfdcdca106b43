id: write/inline-service
title: Inline table services take most of the writer's time
category: input-config
explanation: >-
  An inline compaction, clustering or clean runs in the writer after its commit, and the next write waits for it. The
  work is needed, but it need not be done so often, or by the writer.
remedies:
  - Run the service less often, so that each run covers more commits.
  - Have the writer only schedule it, and execute it in a job of its own, with a lock provider that both share.
examples:
  - Inline compaction took 84% of the writer's time
