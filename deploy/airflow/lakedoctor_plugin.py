"""Adds lakedoctor's diagnosis to the log of every failed Spark task. Copy it to the plugins folder of Airflow 3.

Airflow calls it once the task has failed, and only logs what it raises, so it cannot change a task's state.
"""
from __future__ import annotations

import json
import logging
import os
import re
import shlex
import subprocess
import tempfile
import time
import traceback
import uuid
from pathlib import Path
from typing import IO, Any

import jinja2
from airflow.configuration import conf
from airflow.listeners import hookimpl
from airflow.plugins_manager import AirflowPlugin

SPARK = re.compile(r"SparkContext|spark-submit|org\.apache\.spark|pyspark")
EVENT_LOG = re.compile(r"Logging events to ((?:\w{1,20}:)?/.*)")
# As BashOperator and SparkSubmitOperator word it.
EXIT_STATUS = re.compile(r"(?:non-zero exit code|Error code is:) (\d{1,3})\b")
TIMEOUT_SECONDS = 120

log = logging.getLogger(__name__)


class Listener:
    @hookimpl
    def on_task_instance_failed(self, task_instance: Any, error: BaseException | str | None) -> None:
        # The scheduler and the API server call it too, with a string, and have no log of the task to add to.
        if not isinstance(error, BaseException):
            return
        try:
            diagnose(log_file(task_instance), error)
        except (OSError, subprocess.SubprocessError) as failure:
            log.warning("lakedoctor could not diagnose this task: %s", failure)


class LakedoctorPlugin(AirflowPlugin):
    name = "lakedoctor"
    listeners = [Listener()]


def log_file(task_instance: Any) -> Path:
    """The task's log, once all that the task wrote has arrived in it from Airflow's supervisor."""
    name = jinja2.Template(conf.get("logging", "log_filename_template")).render(ti=task_instance)
    path = Path(conf.get("logging", "base_log_folder")).expanduser() / name
    size = path.stat().st_size
    mark = uuid.uuid4().hex
    log.warning("lakedoctor is looking for a Spark job in this log (%s).", mark)
    for _ in range(50):
        with path.open("rb") as file:
            file.seek(size)
            if mark.encode() in file.read():
                break
        time.sleep(0.1)
    return path


def diagnose(path: Path, error: BaseException) -> None:
    with tempfile.TemporaryFile("w+", encoding="utf-8", errors="replace") as output:
        is_spark, event_log = copy_messages(path, output)
        status = EXIT_STATUS.search(str(error))
        if not status:
            trace = "".join(traceback.format_exception(error))
            is_spark = is_spark or bool(SPARK.search(trace))
            output.write(trace)
        if not is_spark:
            return
        # Otherwise a failed job and a JVM that cannot start would both give the status 1.
        command = ["lakedoctor", "analyze", "--fail-on", "never", *(["--exit-status", status[1]] if status else [])]
        for arguments in attempts(event_log):
            output.seek(0)
            result = subprocess.run(
                [*command, *arguments, "-"],
                stdin=output,
                capture_output=True,
                encoding="utf-8",
                errors="replace",
                timeout=TIMEOUT_SECONDS,
            )
            if result.returncode == 0 and result.stdout:
                log.error("lakedoctor's diagnosis:\n%s%s", result.stdout, result.stderr)
                return
            log.warning("lakedoctor exited with %s: %s", result.returncode, (result.stderr + result.stdout).strip())
        log.warning("lakedoctor could not diagnose this task.")


def copy_messages(path: Path, output: IO[str]) -> tuple[bool, str | None]:
    """Copies the text of each JSON entry. Tells whether any is Spark's, and the last event log that one names."""
    is_spark, event_log = False, None
    with path.open(encoding="utf-8", errors="replace") as entries:
        for entry in entries:
            try:
                message = str(json.loads(entry)["event"])
            except (ValueError, KeyError, TypeError):
                message = entry.rstrip("\n")
            print(message, file=output)
            is_spark = is_spark or bool(SPARK.search(message))
            if named := EVENT_LOG.search(message):
                event_log = named[1].strip()
    return is_spark, event_log


def attempts(event_log: str | None) -> list[tuple[str, ...]]:
    """The arguments to try in turn, down to none, since the service or the event log may be out of reach."""
    logs: list[tuple[str, ...]] = [()]
    if event_log:
        folder = event_log.rpartition("/")[0]
        rolling = folder.rpartition("/")[2].startswith("eventlog_v2_")
        # Spark renames the file as it ends, unless it is killed.
        logs[:0] = [(folder,)] if rolling else [(event_log.removesuffix(".inprogress"),), (event_log,)]
    options = tuple(shlex.split(os.environ.get("LAKEDOCTOR_OPTIONS", "")))
    return list(dict.fromkeys(given + log for given in (options, ()) for log in logs))
