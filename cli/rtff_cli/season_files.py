"""Reading a file that has a record on each line, such as a season, one line at a time."""

import gzip
import io
import lzma
from collections.abc import Iterator
from typing import IO, Any, cast

import click

from rtff_cli.record_files import UnreadableRecord
from rtff_feed_ingest.providers import UnreadableMatch
from rtff_feed_ingest.providers.files import BAD_PACKING, GZIP, HEAD_BYTES, MOST_BYTES, MOST_MEGABYTES
from rtff_feed_ingest.providers.parsing import BLANK, parse, why_not_data
from rtff_scoring.engine.rtff.audit import BadRecord, read_record
from rtff_scoring.engine.rtff.record import Record

_XZ = b"\xfd7zXZ"


def read_season(path: str) -> Iterator[tuple[str, Record | UnreadableRecord]]:
    """Each line's name, with its record or what is wrong with it. Raises if no more can be read."""
    name = "standard input" if path == "-" else path
    try:
        with click.open_file(path, "rb") as stream:
            for number, line in _lines(name, stream):
                where = f"{name}, line {number}"
                yield where, _record(where, line)
    except (*BAD_PACKING, lzma.LZMAError):
        raise UnreadableRecord(f"{name}: the file is truncated or damaged.") from None
    except OSError as error:
        raise UnreadableRecord(f"{name}: cannot be read: {error.strerror or error}.") from None


def _lines(name: str, stream: IO[bytes]) -> Iterator[tuple[int, bytes]]:
    data = io.BufferedReader(cast(Any, stream))
    if data.peek().startswith(_XZ):
        data = io.BufferedReader(cast(Any, lzma.LZMAFile(data)))  # noqa: SIM115
    elif data.peek().startswith(GZIP):
        data = io.BufferedReader(cast(Any, gzip.GzipFile(fileobj=data)))
    head = data.peek()[:HEAD_BYTES]
    if reason := why_not_data(head):
        raise UnreadableRecord(f"{name}: no records: {reason.replace('neither JSON nor XML', 'not JSON')}.")
    # Only UTF-16 has to be decoded to find the ends of its lines. Latin-1 leaves any other bytes as they are.
    is_wide = b"\0" in head[:4]
    text = io.TextIOWrapper(data, "utf-16" if is_wide else "latin-1")
    for number, line in enumerate(iter(lambda: text.readline(MOST_BYTES + 1), ""), 1):
        if len(line) > MOST_BYTES:
            raise UnreadableRecord(f"{name}, line {number}: too long; the limit is {MOST_MEGABYTES} MB.")
        raw = line.encode("utf-8" if is_wide else "latin-1")
        content = raw.decode(errors="replace").strip(BLANK + "\0\x1a")
        if content in ("{", "["):
            raise UnreadableRecord(f"{name}, line {number}: each record must be on one line (try `jq -c`).")
        if content:
            yield number, raw


def _record(where: str, line: bytes) -> Record | UnreadableRecord:
    if why_not_data(line[:HEAD_BYTES]):
        return UnreadableRecord(f"{where}: not JSON.")
    try:
        return read_record(parse(where, line))
    except UnreadableMatch as error:
        return UnreadableRecord(str(error).replace("at line 1, ", "at ").replace("the file is", "it is"))
    except UnicodeError:
        return UnreadableRecord(f"{where}: it holds text that is not valid Unicode.")
    except BadRecord as error:
        return UnreadableRecord(f"{where}: {error}")
