id: cleaner/nothing-to-clean
title: There are no cleans because nothing has an older version
category: not-a-failure
explanation: >-
  A clean that would remove nothing leaves no instant. A table whose writes only add new files therefore shows none,
  though its cleaner is on.
remedies:
  - Do nothing.
examples:
  - events has no cleans because it has nothing to clean
