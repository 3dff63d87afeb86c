"""Timings, as ratios from one run. `python -m benchmarks --help` lists the groups."""

import importlib
import tempfile
from pathlib import Path


def run_group(name: str) -> None:
    with tempfile.TemporaryDirectory() as folder:
        importlib.import_module(f"benchmarks.{name}").run(Path(folder))
