"""Child processes that cannot outlive the tests, and the ports that they listen on."""

import os
import random
import signal
import socket
import subprocess
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from samedeal_server.redis.embedded import keeper
from samedeal_server.redis.embedded.locks import lock

# Below the kernel's ephemeral ports, so that no outgoing connection takes a port while its
# server is down.
PORTS = range(20000, 32000)

_port_locks = []
# The kernel ends a child when the thread that started it ends, so one lasting thread starts all.
_parent_thread = ThreadPoolExecutor(1)


def free_port():
    """A port that no other test process is given for as long as this one lives."""
    locks = Path(tempfile.gettempdir(), f"samedeal-test-ports-{os.geteuid()}")
    locks.mkdir(exist_ok=True)
    while True:
        port = random.SystemRandom().choice(PORTS)
        if held := lock(locks / str(port)):
            _port_locks.append(held)
            with socket.socket() as probe:
                try:
                    probe.bind(("127.0.0.1", port))
                except OSError:
                    continue
            return port


def spawn(command, end_by=signal.SIGKILL, **options):
    """A `Popen` that is sent `end_by` when the test process dies, however it dies."""

    def prepare():
        keeper.end_with_parent(end_by)
        # Tests run in a shell's background ignore Ctrl-C, and their children would inherit that.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    words = [str(word) for word in command]
    return _parent_thread.submit(subprocess.Popen, words, preexec_fn=prepare, **options).result()


def wait_until(condition, what, seconds=30):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, f"Not true after {seconds} s: {what}"
        time.sleep(0.01)
    return result
