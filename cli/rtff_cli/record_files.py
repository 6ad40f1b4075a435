"""Reading game records from files, however they were saved."""

import gzip
import io
from typing import Any

import click

from rtff_feed_ingest.providers import UnreadableMatch
from rtff_feed_ingest.providers.files import BAD_PACKING, GZIP, HEAD_BYTES, MOST_BYTES, MOST_MEGABYTES
from rtff_feed_ingest.providers.parsing import parse, why_not_data


class UnreadableRecord(Exception):
    """The message is for the user, and names the file."""


def read_records(path: str) -> list[tuple[str, dict[str, Any]]]:
    """Each record in a file, with a name for it. `-` is standard input."""
    name = "standard input" if path == "-" else path
    data = _read(path, name)
    if reason := why_not_data(data[:HEAD_BYTES]):
        raise UnreadableRecord(
            f"{name}: not a game record: {reason.replace('neither JSON nor XML', 'not JSON')}."
        )
    try:
        content = parse(name, data)
    except UnreadableMatch as error:
        raise UnreadableRecord(str(error)) from None
    # A demo of Totally Football prints all its matches in one object.
    if isinstance(content, dict) and "format" not in content and "champion" in content:
        content = content.get("matches")
    if isinstance(content, dict):
        return [(name, content)]
    if isinstance(content, list) and content and all(isinstance(each, dict) for each in content):
        return [(f"{name}, record {number}", each) for number, each in enumerate(content, 1)]
    raise UnreadableRecord(f"{name}: not a game record: expected a JSON object.")


def _read(path: str, name: str) -> bytes:
    try:
        with click.open_file(path, "rb") as stream:
            data: bytes = stream.read(MOST_BYTES + 1)
        if data.startswith(GZIP) and len(data) <= MOST_BYTES:
            with gzip.GzipFile(fileobj=io.BytesIO(data)) as unpacked:
                data = unpacked.read(MOST_BYTES + 1)
    except BAD_PACKING:
        raise UnreadableRecord(f"{name}: the gzip file is truncated or damaged.") from None
    except OSError as error:
        raise UnreadableRecord(f"{name}: cannot be read: {error.strerror or error}.") from None
    if len(data) > MOST_BYTES:
        raise UnreadableRecord(f"{name}: too large; the limit is {MOST_MEGABYTES} MB, unpacked.")
    return data
