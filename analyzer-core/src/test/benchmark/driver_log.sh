#!/usr/bin/env bash
# Times the diagnosis of a 500 MB driver log with a 256 MB heap. Run it from the project's root.
# One record in fifty is a failed task with a trace of 30 frames, and the error that ends the job is on the last lines.
set -euo pipefail
log=$(mktemp)
trap 'rm -f "$log"' EXIT

awk 'BEGIN {
  print "26/03/01 10:00:00 INFO SparkContext: Running Spark version 3.5.7"
  for (f = 0; f < 30; f++) frames = frames "\n\tat org.apache.spark.rdd.MapPartitionsRDD.compute(MapPartitionsRDD.scala:52)"
  for (n = 0; bytes < 500e6; n++) {
    task = "task " n % 200 ".0 in stage " int(n / 200) ".0 (TID " n ")"
    if (n % 200 == 199) line = "INFO DAGScheduler: Job " int(n / 200) " finished: save at Load.java:65, took 1.5 s"
    else if (n % 50 == 7) line = "WARN TaskSetManager: Lost " task " (w1 executor 2): java.net.SocketTimeoutException: Read timed out" frames
    else line = "INFO TaskSetManager: Finished " task " in 412 ms on w1 (executor 2) (" n % 200 "/200)"
    print "26/03/01 10:00:01 " line
    bytes += length(line) + 19
  }
  print "Exception in thread \"main\" org.apache.spark.SparkException: Job aborted."
  print "Caused by: java.io.IOException: No space left on device"
}' >"$log"

./lakedoctor --help >/dev/null
time JAVA_OPTS=-Xmx256m ./lakedoctor analyze --fail-on never "$log" | sed -n 1,4p
