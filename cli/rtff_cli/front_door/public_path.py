"""Hosting at a path, as in `RTFF_PUBLIC_URL=https://example.org/rtff`."""

import re
from collections.abc import Mapping
from pathlib import Path

from rtff_cli.launcher.errors import LaunchError

_PATH = re.compile(r"(/[\w~-][\w.~-]*)*", re.ASCII)
# Nobody could tell whether a proxy had taken one of these off.
_OUR_OWN = ("/v1", "/docs", "/console")


def public_path(settings: Mapping[str, str]) -> str:
    """Such as `/rtff`, or empty at the root."""
    url = settings.get("RTFF_PUBLIC_URL", "").strip().rstrip("/")
    path = re.sub(r"^([^/]*//)?[^/]*", "", url)
    if not _PATH.fullmatch(path):
        raise LaunchError(f"RTFF_PUBLIC_URL: the path {path!r} may hold only A-Z, a-z, 0-9 and / . _ ~ -")
    if path in _OUR_OWN:
        raise LaunchError(f"RTFF_PUBLIC_URL: {path} is one of the app's own addresses. Choose another path.")
    return path


def move_pages(folder: Path, path: str) -> None:
    """A page is served at many depths, so it cannot name its files relatively. Scripts find their own way."""
    for page in folder.rglob("*.html"):
        page.write_bytes(re.sub(rb'\b(href|src)="/', rb'\1="%b/' % path.encode(), page.read_bytes()))
