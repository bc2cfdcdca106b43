id: clustering/stuck
title: Clustering is planned, but not run or never finished
category: input-config
explanation: >-
  A plan claims its file groups until it completes. By default updates to them are refused meanwhile, and archival and
  the cleaner cannot pass it. No writer rolls it back.
remedies:
  - Run the plan with run_clustering, naming its instant.
  - From Hudi 1.0, run_rollback_inflight_tableservice can discard it instead.
examples:
  - The clustering 20261107060514801 of orders was planned 7.7 days ago and never run
