"""Jobs that a test controls from outside their process."""

import os
import time
from pathlib import Path

from samedeal_server.workers.cpu import cpu_limit


def hold(gate):
    """Runs until the gate's file exists, or it is cancelled. Says which in a file of its own."""
    stop = cpu_limit(60)
    Path(f"{gate}.{os.getpid()}.began").touch()
    while not Path(gate).exists():
        if stop():
            Path(f"{gate}.cancelled").touch()
            return
        time.sleep(0.005)
