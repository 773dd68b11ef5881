"""CPU limits for the engine's searches, which have no clock of their own."""

from collections.abc import Callable
from threading import Event
from time import process_time

cancelled = Event()  # set in a solver process when nobody waits for its job any more


def cpu_limit(seconds: float) -> Callable[[], bool]:
    """Says stop once this process has used that much more CPU time, or its job is cancelled."""
    deadline = process_time() + seconds
    return lambda: process_time() >= deadline or cancelled.is_set()
