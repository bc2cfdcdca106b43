"""design_gains.py LAUNCHER FOLDER FORMAT...: compares the advice on each workload of design.py with what followed it."""
import json
import os
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path
from typing import Any

CLASSPATH = os.environ.get("LAKEDOCTOR_CLASSPATH")
LAKEDOCTOR = ["java", "-cp", CLASSPATH, "dev.lakedoctor.cli.Main"] if CLASSPATH else [sys.argv[1]]
FOLDER = Path(sys.argv[2])
FACTOR = 2
# The tables are small, and each step has few writes.
THRESHOLDS = {
    "workload.window": 3,
    "workload.floor": 3,
    "table-size.floor": 0,
    "rewritten.floor": 0,
    "partitioning.floor": 8,
    "service-cadence.writes": 6,
}
# The advice, the steps before and after it, the figure that it predicts, and that figure as counted on storage.
TRIALS = [
    ("design/table-type", "narrow-copied", "narrow-deferred", "bytes for each write", "bytes for each write"),
    (
        "design/service-cadence",
        "compacted-each-write",
        "compacted-every-six",
        "bytes for each write",
        "bytes for each write",
    ),
    ("design/file-size", "unshuffled", "shuffled", "new files for each write", "files for each write"),
    ("design/partitioning", "shuffled", "by-day", "new files for each write", "files for each write"),
]


def advice(step: Path, finding_id: str) -> dict[str, Any]:
    flags = [f"--threshold=design.{name}={value}" for name, value in THRESHOLDS.items()]
    command = [*LAKEDOCTOR, "analyze", str(next(step.iterdir())), "--format=json", "--fail-on=never", *flags]
    report = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
    for finding in report["findings"]:
        if finding["id"] == finding_id:
            return finding
    sys.exit(f"{step.name} did not get {finding_id}.")


def missed_trials(table_format: str, unpacked: Path) -> int:
    with tarfile.open(FOLDER / f"{table_format}.tar.gz") as archive:
        archive.extractall(unpacked)
    steps = json.loads((FOLDER / f"{table_format}.json").read_text())
    missed = 0
    for finding_id, before, after, figure, counted in TRIALS:
        finding = advice(unpacked / before, finding_id)
        figures = {measurement["name"]: measurement["value"] for measurement in finding["measurements"]}
        predicted = figures[figure] / figures[f"expected {figure}"]
        measured = steps[before][counted] / steps[after][counted]
        followed = finding["remedies"][0]["config"] == steps[after]["applied"]
        passed = followed and 1 / FACTOR <= measured / predicted <= FACTOR
        missed += not passed
        print(
            f"{'PASSED' if passed else 'MISSED'}: {table_format} {finding_id}: {counted} from {steps[before][counted]:,}"
            f" to {steps[after][counted]:,}, {measured:.1f} times fewer; predicted {predicted:.1f}"
            + ("" if followed else "; the job did not apply the remedy's settings")
        )
    return missed


with tempfile.TemporaryDirectory() as scratch:
    sys.exit(1 if sum(missed_trials(name, Path(scratch, name)) for name in sys.argv[3:]) else 0)
