"""A wrong wall clock for one child process, by libfaketime. Its monotonic clock stays true."""

import sys
from functools import cache
from pathlib import Path

import platformdirs
import pytest

from samedeal_server.redis.embedded import conda


@cache
def _library():
    """The system's, or else one that is fetched once."""
    if sys.platform != "linux":
        pytest.skip("A wrong clock is made with LD_PRELOAD, which needs Linux.")
    if installed := next(Path("/usr/lib").glob("*/faketime/libfaketimeMT.so.1"), None):
        return installed
    return _fetched_library()


def _fetched_library():
    prefix = platformdirs.user_cache_path("samedeal") / "libfaketime"
    if not conda.is_installed(prefix):
        conda.install(prefix, "libfaketime")
    return next(prefix.rglob("libfaketimeMT.so.1"))


class FakeClock:
    def __init__(self, file):
        self._file = file
        self.shift(0)

    def environment(self):
        return {
            "LD_PRELOAD": str(_library()),
            "FAKETIME_TIMESTAMP_FILE": str(self._file),
            "FAKETIME_NO_CACHE": "1",
            "FAKETIME_DONT_FAKE_MONOTONIC": "1",
            "DONT_FAKE_MONOTONIC": "1",  # its name before libfaketime 0.9.9
        }

    def shift(self, seconds):
        draft = self._file.with_suffix(".new")  # the library must never read half a number
        draft.write_text(f"{seconds:+}\n")
        draft.replace(self._file)

    @staticmethod
    def tidy_after(pid):
        """The library leaves these behind when its process is killed."""
        for name in (f"faketime_shm_{pid}", f"sem.faketime_sem_{pid}"):
            Path("/dev/shm", name).unlink(missing_ok=True)
