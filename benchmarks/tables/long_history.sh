#!/usr/bin/env bash
# Times history on tables of 100,000 commits, and checks that it changes no file. The tables are built in FOLDER once,
# which takes about a minute and 1.5 GB. Run it from the project's root.
#   benchmarks/tables/long_history.sh FOLDER
set -euo pipefail
mkdir -p "$1"
folder=$(cd "$1" && pwd)
lakedoctor=${LAKEDOCTOR:-./lakedoctor}
checksum() { tar -C "$1" --sort=name -c . | cksum; }
if [[ ! -d $folder/hudi-v9 ]]; then
  mvn -q -B -pl table-health -am -Dquick -Dtest=LongHistories -Dsurefire.failIfNoSpecifiedTests=false \
    -Dfolder="$folder" test
fi
for table in hudi-v6 hudi-v9 iceberg delta; do
  before=$(checksum "$folder/$table")
  for format in text json; do
    TIMEFORMAT="$table as $format: %R s, %U + %S s of CPU"
    time $lakedoctor history "$folder/$table" --format $format >"$folder/$table.$format"
  done
  # The newest commit must leave 30 rows for each of the 100,000.
  sed -n 4p "$folder/$table.text" | grep ' 3,000,000 '
  [[ $(checksum "$folder/$table") == "$before" ]]
done
