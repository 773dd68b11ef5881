"""Finds or installs real browsers for Playwright's async API, without root.

A browser that cannot be had is an error, never a skipped test.
"""

import fcntl
import os
import shutil
import subprocess
import sys
from pathlib import Path

import platformdirs

from samedeal_server.redis.embedded import conda

# The shell comes first: with no windows to open, it takes a quarter less time.
CHROMIUM_NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome")
CHROMIUM_ARGS = [
    "--disable-gpu",
    "--disable-quic",
    # Each window would load its address bar's pop-ups, which cost more than the page under test.
    # This switch replaces Playwright's own, so its later lines repeat what matters of that.
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,SpareRendererForSitePerProcess,"
    "AimEnabled,DestroyProfileOnBrowserClose,DialMediaRouteProvider,HttpsUpgrades,LensOverlay,"
    "MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,Translate",
]
DEBIAN_PACKAGES = ("chromium-headless-shell", "chromium-common", "fonts-dejavu-core")
FIREFOX_PACKAGES = ("firefox 157.*", "gtk3", "alsa-lib")
DOWNLOAD_SECONDS = 300


async def launch_chromium(playwright):
    return await playwright.chromium.launch(args=CHROMIUM_ARGS, **_find_chromium(playwright))


async def launch_firefox(playwright):
    """Stock Firefox, in which Playwright can neither tap nor emulate media."""
    prefix = _cache() / "firefox-157"
    if not conda.is_installed(prefix):
        conda.install(prefix, *FIREFOX_PACKAGES)
    return await playwright.firefox.launch(
        channel="moz-firefox",
        executable_path=prefix / "bin" / "FirefoxApp" / "firefox",
        env=os.environ | {"LD_LIBRARY_PATH": str(prefix / "lib")},
    )


def _cache():
    return platformdirs.user_cache_path("samedeal", ensure_exists=True)


def _find_chromium(playwright):
    """Launch options: SAMEDEAL_TEST_CHROMIUM, else PATH, else Playwright's, else Debian's."""
    if named := os.environ.get("SAMEDEAL_TEST_CHROMIUM"):
        return {"executable_path": named}
    for name in CHROMIUM_NAMES:
        # Ubuntu's may be a stub that only asks for a snap.
        if (found := shutil.which(name)) and _succeeds(found, "--version"):
            return {"executable_path": found}
    own, debian = Path(playwright.chromium.executable_path), _cache() / "chromium"
    with (_cache() / "chromium.lock").open("a") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)  # parallel test processes install it once
        if not debian.exists():
            if not own.exists():
                _succeeds(sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
            if _succeeds(own, "--version"):  # it fails where system libraries are missing
                return {"executable_path": own}
            if not _unpack_debian_chromium(debian):
                raise RuntimeError(
                    "The browser tests need Chromium, which could not be downloaded: "
                    "install it, or name it in SAMEDEAL_TEST_CHROMIUM."
                )
    libraries = [*debian.glob("**/lib/*-linux-gnu"), *debian.glob("usr/lib/*/pulseaudio")]
    return {
        "executable_path": debian / "usr/lib/chromium/chromium-headless-shell",
        "env": os.environ
        | {
            "LD_LIBRARY_PATH": os.pathsep.join(map(str, libraries)),
            "XDG_DATA_HOME": str(debian / "usr/share"),  # its fonts, if the machine has none
        },
    }


def _unpack_debian_chromium(target):
    """Unpacks the package and the libraries that this machine lacks, installing nothing."""
    apt = target.with_name("apt")
    shutil.rmtree(apt, ignore_errors=True)
    for folder in ("lists/partial", "archives/partial", "root"):
        (apt / folder).mkdir(parents=True)
    apt_get = ["apt-get", "-qy", f"-oDir::State::Lists={apt / 'lists'}", f"-oDir::Cache={apt}"]
    apt_get += ["-oDebug::NoLocking=1", "--no-install-recommends"]
    unpacked = (
        _succeeds(*apt_get, "update")
        and _succeeds(*apt_get, "install", "--download-only", "--reinstall", *DEBIAN_PACKAGES)
        and all(_succeeds("dpkg", "-x", deb, apt / "root") for deb in apt.glob("archives/*.deb"))
    )
    if unpacked:
        (apt / "root").rename(target)
    shutil.rmtree(apt)
    return unpacked


def _succeeds(*command):
    try:
        return subprocess.run(command, timeout=DOWNLOAD_SECONDS).returncode == 0
    except (OSError, subprocess.TimeoutExpired):
        return False
