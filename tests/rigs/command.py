"""The `samedeal` command as a process of its own."""

import os
import subprocess
import sys

SAMEDEAL = (sys.executable, "-m", "samedeal_server")
PATIENCE_SECONDS = 600


def environment(**variables):
    """Ours, without the settings of whoever runs the tests."""
    kept = {name: value for name, value in os.environ.items() if not name.startswith("SAMEDEAL_")}
    if binary := os.environ.get("SAMEDEAL_TEST_BINARY"):
        kept["SAMEDEAL_VALKEY_BINARY"] = binary
    return kept | {name: str(value) for name, value in variables.items()}


def output_of(*command, **options):
    """The standard output of a command that must succeed."""
    options = {"env": environment(), "timeout": PATIENCE_SECONDS} | options
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout
