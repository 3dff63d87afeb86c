"""Real engines for the tests, started on loopback in temporary folders, and stopped afterwards."""

import glob
import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from pathlib import Path

import pytest

PASSWORD = "s3cret-pw"


def unavailable(reason):
    """Skip, unless CONFMAT_NO_SKIP says that everything should be installed."""
    (pytest.fail if os.environ.get("CONFMAT_NO_SKIP") else pytest.skip)(reason)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def postgres_server():
    """Yields the port. The user is `postgres`, with `PASSWORD`, and so is the database."""
    found = shutil.which("initdb") or max(
        glob.glob("/usr/lib/postgresql/*/bin/initdb"), default=None
    )
    if found is None:
        unavailable("PostgreSQL's initdb is not installed")
    port = free_port()
    # PostgreSQL refuses to run as root.
    user = "postgres" if os.geteuid() == 0 else None
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "password").write_text(PASSWORD)
        if user:
            shutil.chown(folder, user)

        def run(program, *arguments):
            command = [Path(found).resolve().with_name(program), "-D", f"{folder}/data", *arguments]
            subprocess.run(command, check=True, user=user, cwd=folder, stdout=subprocess.DEVNULL)

        run(
            "initdb",
            "-Upostgres",
            "-Ascram-sha-256",
            "--pwfile=password",
            "-EUTF8",
            "--no-locale",
            "--no-sync",
        )
        settings = (
            f"-p {port} -h 127.0.0.1 -k {folder} -c fsync=off -c timezone=America/Los_Angeles"
        )
        run("pg_ctl", "start", "--wait", "--log=log", "-o", settings)
        try:
            yield port
        finally:
            run("pg_ctl", "stop", "--mode=immediate")
