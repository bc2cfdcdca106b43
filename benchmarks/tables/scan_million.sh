#!/usr/bin/env bash
# Times analyze, in a 256 MB heap, on Delta and Iceberg tables of 1,000,000 sparse files, with 1,000 partitions and with none.
# The tables are built in FOLDER once, which takes a few minutes and 4,000,000 inodes. Run it from the project's root.
#   benchmarks/tables/scan_million.sh FOLDER
set -euo pipefail
mkdir -p "$1"
folder=$(cd "$1" && pwd)
lakedoctor=${LAKEDOCTOR:-./lakedoctor}
for table in delta-partitioned delta-flat iceberg-partitioned iceberg-flat; do
  if [[ ! -d $folder/$table ]]; then
    mvn -q -B -pl table-health -am -Dquick -Dtest=LargeTables -Dsurefire.failIfNoSpecifiedTests=false \
      -Dtable="$folder/$table" test
  fi
  TIMEFORMAT="$table: %R s, %U + %S s of CPU"
  time JAVA_OPTS=-Xmx256m $lakedoctor analyze "$folder/$table" --fail-on never >"$folder/$table.txt"
  grep -E '(layout/missing-files|storage/truncated-file), ' "$folder/$table.txt"
done
