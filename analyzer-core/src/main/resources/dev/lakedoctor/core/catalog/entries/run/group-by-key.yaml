id: run/group-by-key
title: A large shuffle with no map-side combine
category: input-config
explanation: >-
  groupByKey sends every value over the network, and holds all of a key's values in memory at once. Where the values
  are only summed, counted or otherwise folded, combining them before the shuffle moves far less.
remedies:
  - Use reduceByKey or aggregateByKey, or a DataFrame aggregation.
  - If all of a key's values are needed together, drop the fields that are not used before grouping.
examples:
  - groupByKey shuffled 1.2 GiB in 320,000 records with no combining
