"""The Chromium that the tests drive: the machine's own, or one fetched once, without root."""

import fcntl
import os
import platform
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rtff_cli.launcher.conda import cache_folder

NAMES = ("chromium", "chromium-browser", "google-chrome")
SHELL = "chromium-headless-shell"

# With no package counted as installed, apt fetches every library and font that Chromium needs.
APT_CONFIGURATION = """
Dir::State "{work}";
Dir::State::status "/dev/null";
Dir::Cache "{work}";
APT::Install-Recommends "false";
Acquire::Languages "none";
Acquire::Retries "3";
Debug::NoLocking "true";
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"""
FONT_CONFIGURATION = """<fontconfig>
  <dir>{root}/usr/share/fonts</dir>
  <cachedir>{root}/font-cache</cachedir>
  <include>{root}/usr/share/fontconfig/conf.avail/49-sansserif.conf</include>
  <include>{root}/usr/share/fontconfig/conf.avail/60-latin.conf</include>
</fontconfig>
"""
START_SCRIPT = """#!/bin/sh
export LD_LIBRARY_PATH={libraries} FONTCONFIG_FILE={root}/fonts.conf
exec {root}/usr/lib/chromium/{name} "$@"
"""


class NoBrowser(RuntimeError):
    pass


def lightest_program():
    """Debian's headless shell, if it lies beside the browser. It takes under half the processor time."""
    whole = Path(chromium_program())
    return str(shell if (shell := whole.with_name(SHELL)).exists() else whole)


def chromium_program():
    if program := os.environ.get("RTFF_CHROMIUM") or next(filter(None, map(shutil.which, NAMES)), None):
        return program
    folder = cache_folder() / "chromium"
    folder.mkdir(parents=True, exist_ok=True)
    program, root = folder / "chromium", folder / "files"
    with (folder / "lock").open("w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not program.exists():
            print(f"Fetching Chromium for the tests into {folder} (only this once)", file=sys.stderr)
            shutil.rmtree(root, ignore_errors=True)
            fetched = _from_debian(root) if _is_debian() else _from_playwright(root)
            # The link comes last, so that an interrupted fetch starts again.
            program.unlink(missing_ok=True)
            program.symlink_to(fetched)
    return str(program.resolve())


def _is_debian():
    """Not its relatives: Ubuntu's package only installs a snap."""
    return bool(shutil.which("apt-get")) and platform.freedesktop_os_release()["ID"] == "debian"


def _from_debian(root):
    with tempfile.TemporaryDirectory(dir=root.parent) as name:
        work = Path(name)
        for part in ("lists", "archives"):
            (work / part / "partial").mkdir(parents=True)
        (work / "apt.conf").write_text(APT_CONFIGURATION.format(work=work))
        apt = ["apt-get", "--config-file", work / "apt.conf", "--quiet", "--yes"]
        # A source that is out of reach matters only if the download then fails.
        update = subprocess.run([*apt, "update"], capture_output=True, text=True)
        _run([*apt, "install", "--download-only", "chromium", SHELL], earlier=update.stderr)
        for package in (work / "archives").glob("*.deb"):
            # The C library must be the one that the machine's loader came with.
            if not package.name.startswith("libc6_"):
                _run(["dpkg-deb", "--extract", package, root])
    patterns = ("lib/*-linux-*", "usr/lib/*-linux-*", "usr/lib/*-linux-*/pulseaudio")
    libraries = ":".join(str(folder) for pattern in patterns for folder in root.glob(pattern))
    (root / "fonts.conf").write_text(FONT_CONFIGURATION.format(root=root))
    for name in ("chromium", SHELL):
        (root / name).write_text(START_SCRIPT.format(root=root, libraries=libraries, name=name))
        (root / name).chmod(0o755)
    return root / "chromium"


def _from_playwright(root):
    environment = os.environ | {"PLAYWRIGHT_BROWSERS_PATH": str(root)}
    _run([sys.executable, "-m", "playwright", "install", "--no-shell", "chromium"], env=environment)
    where = (
        "from playwright.sync_api import sync_playwright\n"
        "with sync_playwright() as playwright: print(playwright.chromium.executable_path)"
    )
    return _run([sys.executable, "-c", where], env=environment).strip()


def _run(command, earlier="", **options):
    done = subprocess.run(command, capture_output=True, text=True, **options)
    if done.returncode:
        raise NoBrowser(
            "Could not fetch Chromium. Check the network, or install it and name it in RTFF_CHROMIUM.\n"
            f"{earlier}{done.stdout[-1000:]}{done.stderr[-1000:]}"
        )
    return done.stdout


if __name__ == "__main__":
    try:
        chromium_program()
    except NoBrowser as error:
        sys.exit(str(error))
