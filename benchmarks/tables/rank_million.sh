#!/usr/bin/env bash
# Times small-files beside find, on 1,000,000 sparse files in DIRECTORIES directories. Run it from the project's root.
#   benchmarks/tables/rank_million.sh FOLDER [DIRECTORIES]
set -euo pipefail
folder=$1
directories=${2:-1000}
if [[ ! -d $folder ]]; then
  python3 - "$folder" "$directories" <<'PYTHON'
import os, sys, uuid
folder, directories = sys.argv[1], int(sys.argv[2])
for directory in range(directories):
    path = f"{folder}/month={directory // 30}/day={directory % 30}"
    os.makedirs(path)
    job = uuid.UUID(int=directory)
    for number in range(1_000_000 // directories):
        with open(f"{path}/part-{number:05}-{job}.c000.snappy.parquet", "wb") as file:
            file.truncate(1000 + number % 997 * 5000)
PYTHON
fi
lakedoctor=${LAKEDOCTOR:-./lakedoctor}
export JAVA_OPTS=-Xmx256m
$lakedoctor small-files "$folder" | sed -n 1p
for _ in 1 2 3; do
  TIMEFORMAT='find        %R s, %U + %S s of CPU'
  time find "$folder" -printf '%s\n' >/dev/null
  TIMEFORMAT='small-files %R s, %U + %S s of CPU'
  time $lakedoctor small-files "$folder" >/dev/null
done
