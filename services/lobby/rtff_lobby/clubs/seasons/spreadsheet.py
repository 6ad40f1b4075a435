"""Standings as CSV that a spreadsheet opens with every name still text."""

import csv
import io
import unicodedata
from collections.abc import Iterable

import regex

from rtff_lobby.clubs.seasons.replies import ClubStanding

# The name is first: only there do its quotes also hold in a spreadsheet that splits at semicolons.
_COLUMNS = ("name", "place", "played", "counted", "wins", "total", "best")
_MONTH = "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_WOULD_BE_CONVERTED = regex.compile(
    rf"[=+\-\u2212@'#%(.,\p{{N}}\p{{Sc}}]|(true|false)$|{_MONTH}\p{{L}}*[\s.,/-]*\d", regex.IGNORECASE
)


def as_csv(rows: Iterable[ClubStanding]) -> bytes:
    text = io.StringIO()
    writer = csv.DictWriter(text, _COLUMNS, extrasaction="ignore", quoting=csv.QUOTE_NONNUMERIC)
    writer.writeheader()
    writer.writerows({**row, "name": as_text(row["name"])} for row in rows)
    # Without the byte order mark, Excel reads the file in the machine's own code page.
    return text.getvalue().encode("utf-8-sig")


def as_text(name: str) -> str:
    """An apostrophe goes before what would be taken for a formula, a number, a date or a truth value."""
    return f"'{name}" if _WOULD_BE_CONVERTED.match(unicodedata.normalize("NFKC", name)) else name
