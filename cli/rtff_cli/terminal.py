"""Showing users' text, and points, in a terminal."""

import unicodedata

from rich.text import Text


def plain(text: object, style: str = "") -> Text:
    """Text that can neither be read as markup nor drive the terminal."""
    safe = ("\ufffd" if unicodedata.category(each) in ("Cc", "Cs") else each for each in str(text))
    return Text("".join(safe), style)


def points(value: float, signed: bool = False) -> str:
    return f"{value:{'+' if signed else ''}.2f}".rstrip("0").rstrip(".")
