"""Runs samedeal from a checkout, setting up .venv first when it is missing or out of date.

python3 run.py serve     or any other samedeal command
python3 run.py test      the tests; further arguments go to pytest
"""

import hashlib
import os
import subprocess
import sys
from contextlib import suppress
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if sys.platform == "win32" else "bin")
PYTHON = PROGRAMS / ("python.exe" if sys.platform == "win32" else "python")
OLDEST_PYTHON = (3, 11)


def main() -> None:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"samedeal needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    arguments = sys.argv[1:] or ["--help"]
    if arguments[0] == "test":
        install("test")
        if len(arguments) == 1:
            os.chdir(ROOT)
        processes = min(4, (os.cpu_count() or 1) + 1)  # tests also wait, for servers and browsers
        options = arguments[1:] or [f"--numprocesses={processes}", "--dist=worksteal"]
        command = [str(PYTHON), "-m", "pytest", *options]
    else:
        install()
        command = [str(PROGRAMS / "samedeal"), *arguments]
    if sys.platform == "win32":  # its exec returns to the shell at once
        sys.exit(subprocess.call(command))
    os.execv(command[0], command)  # so that signals reach the server


def install(*extras: str) -> None:
    """Does nothing, and needs no network, when all is up to date."""
    import tomllib

    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
    with Path(__file__).open() as launcher:
        if sys.platform != "win32":
            import fcntl

            with suppress(OSError):  # two first runs take turns, where the disk has locks
                fcntl.flock(launcher, fcntl.LOCK_EX)
        _make_venv()
        fingerprint = _fingerprint()
        if not _is_installed("samedeal", fingerprint):
            # An old compiled module would silently shadow its edited source.
            for pattern in ("*.so", "*.pyd", "*.c"):
                for built in (ROOT / "engine").rglob(pattern):
                    built.unlink()
            _pip_install("samedeal", fingerprint, "--editable", str(ROOT))
        for extra in extras:
            packages = project["optional-dependencies"][extra]
            if not _is_installed(f"{extra} tools", str(packages)):
                _pip_install(f"{extra} tools", str(packages), *packages)


def _make_venv() -> None:
    if PYTHON.exists() and any(PROGRAMS.glob("pip*")):
        return
    command = [sys.executable, "-m", "venv", "--clear", str(VENV)]
    made = subprocess.run(command, capture_output=True, text=True)
    if made.returncode:
        said = (made.stdout + made.stderr).strip()
        if "ensurepip" in said or "No module named" in said:
            sys.exit("This Python lacks its venv module: install it (on Debian, python3-venv).")
        sys.exit(f"{VENV} could not be made: {said}")


def _fingerprint() -> str:
    """Changes with anything that an editable install does not follow by itself."""
    declarations = sorted((ROOT / "engine").rglob("*.pxd"))
    compiled = [path.with_suffix(".py") for path in declarations]
    digest = hashlib.sha256(bytes(ROOT))
    for path in [ROOT / "pyproject.toml", ROOT / "setup.py", *declarations, *compiled]:
        if path.exists():
            digest.update(path.read_bytes())
    return digest.hexdigest()


def _stamp(what: str) -> Path:
    return VENV / f"installed-{what.replace(' ', '-')}"


def _is_installed(what: str, fingerprint: str) -> bool:
    return _stamp(what).exists() and _stamp(what).read_text() == fingerprint


def _pip_install(what: str, fingerprint: str, *arguments: str) -> None:
    print(f"Installing {what} into {VENV}; this can take a minute.", file=sys.stderr)
    _stamp(what).unlink(missing_ok=True)
    pip = [str(PYTHON), "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    if subprocess.call([*pip, *arguments], stdout=sys.stderr):
        sys.exit(f"Installing {what} failed, for the reason that pip gives above.")
    _stamp(what).write_text(fingerprint)


if __name__ == "__main__":
    try:
        main()
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        sys.exit(f"samedeal could not be set up: {error}.")
