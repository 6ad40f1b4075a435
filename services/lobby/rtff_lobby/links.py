"""Links into the web client, and their QR codes."""

import io
from typing import Any

import segno

# A dark code on its own light ground scans whatever the page's theme.
_STYLE: dict[str, Any] = {"scale": 8, "border": 4, "light": "#fff", "omitsize": True}


def join_url(origin: str, code: str) -> str:
    return f"{origin}/j/{code}"


def club_url(origin: str, code: str) -> str:
    return f"{origin}/c/{code}"


def transfer_url(origin: str, code: str) -> str:
    """The code is in the fragment, which reaches no server's log."""
    return f"{origin}/seat#{code}"


def qr_svg(url: str) -> bytes:
    picture = io.BytesIO()
    segno.make_qr(url, error="m").save(picture, kind="svg", **_STYLE)
    return picture.getvalue()


def qr_data_url(url: str) -> str:
    return segno.make_qr(url, error="m").svg_data_uri(**_STYLE)
