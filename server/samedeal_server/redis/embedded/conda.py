"""Installs programs from conda-forge into a folder, without root."""

import subprocess
import sys
from pathlib import Path

TIMEOUT_SECONDS = 300
_COMPLETE = ".complete"


class FetchError(Exception):
    """The packages could not be installed; the message is the installer's last line."""


def is_installed(prefix: Path) -> bool:
    return (prefix / _COMPLETE).exists()


def install(prefix: Path, *specs: str) -> None:
    """Safe to call from several processes at once, and after one was interrupted."""
    # In a process of its own, so that a server does not keep the solver's threads and memory.
    command = [sys.executable, "-P", __file__, str(prefix), *specs]
    try:
        done = subprocess.run(command, capture_output=True, text=True, timeout=TIMEOUT_SECONDS)
    except subprocess.TimeoutExpired:
        raise FetchError(f"not done after {TIMEOUT_SECONDS} s") from None
    if not is_installed(prefix):
        lines = done.stderr.strip().splitlines() or [f"exit status {done.returncode}"]
        raise FetchError(lines[-1].strip().removeprefix("Caused by: "))


async def _install(prefix: Path, specs: list[str]) -> None:
    import fcntl

    import rattler

    prefix.mkdir(parents=True, exist_ok=True)
    with (prefix / ".lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if is_installed(prefix):
            return
        machine = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], specs, virtual_packages=machine)
        await rattler.install(records, target_prefix=prefix, show_progress=False)
        (prefix / _COMPLETE).touch()


if __name__ == "__main__":
    import asyncio  # here, since the keeper imports this file and must start quickly

    asyncio.run(_install(Path(sys.argv[1]), sys.argv[2:]))
