"""The files that a release left for these tests, and comparing today's answers with them."""

import json
import lzma
from pathlib import Path

FORMAT_1 = Path(__file__).with_name("format_1")


def read(path):
    return json.loads(lzma.decompress(path.read_bytes()))


def write(path, content):
    path.write_bytes(lzma.compress(json.dumps(content, separators=(",", ":")).encode()))


def differences(kept, today, where="$"):
    """Where `today` says something else than `kept`. An object may have gained members."""
    if isinstance(kept, dict) and isinstance(today, dict):
        for name, value in kept.items():
            if name in today:
                yield from differences(value, today[name], f"{where}.{name}")
            else:
                yield f"{where}.{name} is missing"
    elif isinstance(kept, list) and isinstance(today, list):
        if len(kept) != len(today):
            yield f"{where} had {len(kept)} items, and has {len(today)}"
        for index, (was, now) in enumerate(zip(kept, today, strict=False)):
            yield from differences(was, now, f"{where}[{index}]")
    elif kept != today or isinstance(kept, bool) != isinstance(today, bool):
        yield f"{where} was {kept!r:.200}, and is {today!r:.200}"


def assert_same(kept, today, where="$"):
    found = list(differences(kept, today, where))
    assert not found, f"{len(found)} differences from the release:\n" + "\n".join(found[:15])
