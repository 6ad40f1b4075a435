"""Downloads from a public collection, each file once."""

import os
import tempfile
from collections.abc import Callable, Iterable, Iterator
from hashlib import sha256
from http.client import HTTPException
from pathlib import Path
from typing import Any
from urllib.error import HTTPError
from urllib.request import urlopen

from rtff_feed_ingest.providers.files import MOST_BYTES, MOST_MEGABYTES, FoundDocuments
from rtff_feed_ingest.providers.interface import UnreadableMatch

TIMEOUT_SECONDS = 30
CHUNK_BYTES = 64 * 1024

Progress = Callable[[str, int | None, Iterator[bytes]], Iterable[bytes]]
"""Is given a file's name, its size if known, and its chunks, which it passes on."""


class DownloadFailed(Exception):
    """The message is for the person who asked for the download."""


class Downloads:
    def __init__(self, base_url: str, cache: Path, progress: Progress, refresh: bool = False) -> None:
        if not base_url.startswith(("http://", "https://")):
            raise DownloadFailed(f"{base_url} is not an http or https address.")
        self._base_url = base_url.rstrip("/")
        # A mirror may differ from the original, so each address has a folder of its own.
        self._folder = cache / sha256(self._base_url.encode()).hexdigest()[:12]
        self._progress = progress
        self._refresh = refresh

    def contents(self, path: str) -> list[Any]:
        """The parsed JSON at `path`: one document, or several if it is a zip."""
        kept = self._folder / path
        url = f"{self._base_url}/{path}"
        if kept.exists() and not self._refresh:
            try:
                return _parse(kept, url)
            except DownloadFailed:
                kept.unlink()
        kept.parent.mkdir(parents=True, exist_ok=True)
        # Nothing enters the cache until it has arrived whole and can be read.
        with tempfile.TemporaryDirectory(dir=kept.parent) as folder:
            arriving = Path(folder, kept.name)
            arriving.write_bytes(self._download(url, path))
            contents = _parse(arriving, url)
            os.replace(arriving, kept)
        return contents

    def _download(self, url: str, name: str) -> bytes:
        too_large = DownloadFailed(f"{url} is too large; the limit is {MOST_MEGABYTES} MB.")
        data = bytearray()
        try:
            with urlopen(url, timeout=TIMEOUT_SECONDS) as reply:
                size: int | None = reply.length
                if size and size > MOST_BYTES:
                    raise too_large
                for chunk in self._progress(name, size, iter(lambda: reply.read(CHUNK_BYTES), b"")):
                    data += chunk
                    if len(data) > MOST_BYTES:
                        raise too_large
        except HTTPError as error:
            error.close()
            raise DownloadFailed(f"{url} answered {error.code} {error.reason}.") from error
        except (OSError, HTTPException, ValueError) as error:
            raise DownloadFailed(f"Could not download {url}: {getattr(error, 'reason', error)}.") from error
        if size is not None and len(data) < size:
            raise DownloadFailed(f"The download of {url} broke off after {len(data)} of {size} bytes.")
        return bytes(data)


def _parse(file: Path, url: str) -> list[Any]:
    try:
        found = FoundDocuments([file])
        if not found.documents:
            raise UnreadableMatch("".join(found.passed_over[:1]) or f"{file}: it is empty")
    except UnreadableMatch as error:
        raise DownloadFailed(str(error).replace(str(file), url)) from error
    return [each.content for each in found.documents]
