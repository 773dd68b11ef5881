"""A solver process: it reads pickled jobs, and writes what each returned or raised."""

import os
import pickle
import signal
import sys
import threading
from contextlib import suppress
from queue import SimpleQueue
from typing import Any

from samedeal_server.workers.cpu import cancelled

CANCEL = None  # sent in place of a job, to stop the one that is running


def _listen(jobs: SimpleQueue[Any]) -> None:
    """The pipe ends when the parent closes it or dies in any way, and so does this process."""
    with suppress(EOFError, OSError, pickle.UnpicklingError):
        while True:
            if (job := pickle.load(sys.stdin.buffer)) is CANCEL:
                cancelled.set()
            else:
                cancelled.clear()
                jobs.put(job)
    os._exit(0)


def main(niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the parent's to act on
    if hasattr(os, "nice"):
        os.nice(niceness)
    jobs: SimpleQueue[Any] = SimpleQueue()
    threading.Thread(target=_listen, args=(jobs,), daemon=True).start()
    answers, sys.stdout = sys.stdout.buffer, sys.stderr
    while True:
        job = jobs.get()
        try:
            work, arguments = pickle.loads(job)
            answer = pickle.dumps((work(*arguments), None))
        except Exception as error:  # noqa: BLE001 - it is raised again in the parent
            answer = pickle.dumps((None, error))
        try:
            answers.write(answer)
            answers.flush()
        except OSError:
            os._exit(0)


if __name__ == "__main__":
    main(int(sys.argv[1]))
