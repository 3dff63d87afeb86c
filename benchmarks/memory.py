"""Time and peak memory of a statement in a fresh process, on many links to one Parquet file."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

_SCRIPT = """
import json, re, time, duckdb, polars as pl, confmat_sql as cm
path = {path!r}
start = time.perf_counter()
try:
    answer = {statement}
except (cm.InputError, duckdb.InvalidInputException):
    answer = "refused"
seconds = time.perf_counter() - start
peak = int(re.search(r"VmHWM:\\s*(\\d+)", open("/proc/self/status").read())[1]) / 1024
print("\\n" + json.dumps([answer, seconds, peak]))
"""


def linked(file: Path, copies: int) -> Path:
    folder = file.parent / f"{file.stem}-{copies}"
    folder.mkdir(exist_ok=True)
    for copy in range(copies):
        if not (folder / f"{copy:04}.parquet").exists():
            os.link(file, folder / f"{copy:04}.parquet")
    return folder


def heading(title: str) -> None:
    print(f"\n### {title}\n\n| Job | Seconds | Peak MB | Goal, MB |\n|---|---:|---:|---|")


def measure(job: str, path: Path, statement: str, expected: Any, goal: int | None = None) -> None:
    script = _SCRIPT.format(path=str(path), statement=statement)
    # The last line, after any progress bar of DuckDB's.
    output = subprocess.check_output([sys.executable, "-c", script])
    answer, seconds, peak = json.loads(output.splitlines()[-1])
    agrees = abs(answer - expected) < 1e-9 if isinstance(expected, float) else answer == expected
    assert agrees, f"{job}: {answer} is not {expected}"
    verdict = "" if goal is None else f"{goal:,}: {'met' if peak < goal else '**missed**'}"
    print(f"| {job} | {seconds:.2f} | {peak:,.0f} | {verdict} |", flush=True)
