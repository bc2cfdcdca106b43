id: cleaner/stuck
title: A clean is pending and not moving
category: environment
explanation: >-
  The cleaner resumes a pending clean before it plans another, so old versions pile up behind it. Up to table version
  6 it also stops the metadata table's compaction, and so archival.
remedies:
  - >-
    Run the cleaner again: set hoodie.clean.automatic=true, or call run_clean with the job's retention.
examples:
  - The clean 20261117082518701 of orders has been pending for 2.1 days
