"""Finds the documents in files, folders, gzip and zip, within stated limits. Names decide nothing."""

import gzip
import io
import zipfile
import zlib
from collections.abc import Iterable
from hashlib import sha256
from pathlib import Path
from typing import IO

from rtff_feed_ingest.providers.interface import Document, UnreadableMatch
from rtff_feed_ingest.providers.parsing import parse, why_not_data

MOST_MEGABYTES = 50
MOST_BYTES = MOST_MEGABYTES * 1024 * 1024
MOST_FILES = 500
DEEPEST_FOLDER = 4
DEEPEST_PACKING = 3
GZIP, ZIP = b"\x1f\x8b", (b"PK\x03\x04", b"PK\x05\x06")
HEAD_BYTES = 4096
BAD_PACKING = (EOFError, zlib.error, gzip.BadGzipFile, zipfile.BadZipFile, ValueError)


class FoundDocuments:
    """Every distinct JSON or XML document under some paths, and why anything else was passed over."""

    def __init__(self, paths: Iterable[Path]) -> None:
        self.passed_over: list[str] = []
        self._bytes_left = MOST_BYTES
        self._files_left = MOST_FILES
        self._contents: dict[bytes, tuple[str, bytes]] = {}
        for path in paths:
            self._visit(path, depth=0)
        # Parsing waits until everything is known to fit, so that a refusal is quick.
        self.documents = [Document(name, parse(name, data)) for name, data in self._contents.values()]

    def _visit(self, path: Path, depth: int) -> None:
        self._count(str(path))
        try:
            if path.is_dir():
                for child in sorted(path.iterdir()) if depth < DEEPEST_FOLDER else ():
                    if not _is_clutter(child.name):
                        self._visit(child, depth + 1)
            # A pipe is read when asked for by name, but one lying in a folder would never end.
            elif depth == 0 or path.is_file():
                with path.open("rb") as stream:
                    if depth == 0 and path.stat().st_size > MOST_BYTES:
                        raise _too_large(str(path))
                    self._take(str(path), stream, packing=0)
        except OSError as error:
            raise UnreadableMatch(f"{path}: cannot be read: {error.strerror or error}.") from error

    def _take(self, name: str, stream: IO[bytes] | gzip.GzipFile, packing: int) -> None:
        head = stream.read(HEAD_BYTES)
        packed = head.startswith((GZIP, *ZIP))
        reason = None if packed else why_not_data(head)
        if reason and not packing:
            self.passed_over.append(f"{name}: {reason}")
            return
        data = head + stream.read(self._bytes_left + 1)
        self._bytes_left -= len(data)
        if self._bytes_left < 0:
            raise _too_large(name)
        if reason:
            self.passed_over.append(f"{name}: {reason}")
        elif packed:
            self._unpack(name, data, packing + 1)
        else:
            self._contents.setdefault(sha256(data).digest(), (name, data))

    def _unpack(self, name: str, data: bytes, packing: int) -> None:
        if packing > DEEPEST_PACKING:
            raise UnreadableMatch(f"{name}: packed too many times over; the limit is {DEEPEST_PACKING}.")
        try:
            if data.startswith(GZIP):
                with gzip.GzipFile(fileobj=io.BytesIO(data)) as stream:
                    self._take(name, stream, packing)
            else:
                self._unzip(name, data, packing)
        except BAD_PACKING as error:
            kind = "gzip" if data.startswith(GZIP) else "zip"
            raise UnreadableMatch(f"{name}: the {kind} file is truncated or damaged.") from error
        except RuntimeError as error:
            raise UnreadableMatch(
                f"{name}: the zip file is encrypted, or packed in an unknown way."
            ) from error

    def _unzip(self, name: str, data: bytes, packing: int) -> None:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            for member in archive.infolist():
                self._count(name)
                if member.filename.endswith("/") or any(map(_is_clutter, Path(member.filename).parts)):
                    continue
                # The library unpacks the other methods with no bound on memory.
                if member.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED):
                    raise NotImplementedError
                with archive.open(member) as stream:
                    self._take(f"{name}/{member.filename}", stream, packing)

    def _count(self, name: str) -> None:
        self._files_left -= 1
        if self._files_left < 0:
            raise UnreadableMatch(
                f"{name}: too many files; the limit is {MOST_FILES}. Name one match's files."
            )


def _is_clutter(name: str) -> bool:
    return name.startswith(".") or name == "__MACOSX"


def _too_large(name: str) -> UnreadableMatch:
    return UnreadableMatch(
        f"{name}: too large; the limit is {MOST_MEGABYTES} MB for all files together, unpacked."
    )
