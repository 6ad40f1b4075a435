"""Reads the decks: a ruleset's, with any that the operator's folder replaces."""

import json
import os
from collections import Counter
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

from msgspec.structs import replace

from rtff_scoring.engine.totally_football import rulesets
from rtff_scoring.engine.totally_football.cards import Decks
from rtff_scoring.engine.totally_football.decks import FEWEST_CARDS, DeckError, checked_decks
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_shared.settings import SettingError

OUR_DECKS = Path(rulesets.__file__).with_name(f"v{NEWEST.version}")
MOST_BYTES = 256 * 1024


@cache
def decks_in_use(rules: Ruleset = NEWEST) -> Decks:
    return decks_named_by(os.environ, rules)


def decks_named_by(settings: Mapping[str, str], rules: Ruleset = NEWEST) -> Decks:
    folder = settings.get("RTFF_DECKS", "").strip()
    try:
        return load_decks(Path(folder).expanduser() if folder else None, rules)
    except DeckError as error:
        raise SettingError(f"RTFF_DECKS: {error}") from None


def load_decks(folder: Path | None = None, rules: Ruleset = NEWEST) -> Decks:
    """Raises a `DeckError` that names the file and the card."""
    paths = {} if folder is None else _replacements(folder)
    lists = {deck: _read(path) for deck, path in paths.items()}
    try:
        return replace(rules.decks, **checked_decks(lists, rules.chaos.kinds))
    except DeckError as error:
        raise DeckError(str(paths[error.deck]), error.problem) from None


def _replacements(folder: Path) -> dict[str, Path]:
    if not folder.is_dir():
        raise DeckError(str(folder), "it is not a folder")
    found = {path.stem.lower(): path for path in sorted(folder.glob("[!.]*.[jJ][sS][oO][nN]"))}
    names = ", ".join(f"{deck}.json" for deck in FEWEST_CARDS)
    if not found:
        raise DeckError(str(folder), f"it has none of {names}")
    for deck, path in found.items():
        if deck not in FEWEST_CARDS:
            raise DeckError(str(path), f"a deck's file is one of {names}")
    return found


def _read(path: Path) -> Any:
    try:
        with path.open("rb") as file:
            content = file.read(MOST_BYTES + 1)
    except OSError as error:
        raise DeckError(str(path), f"it cannot be read: {error.strerror}") from None
    if len(content) > MOST_BYTES:
        raise DeckError(str(path), f"it is larger than {MOST_BYTES // 1024} KB")
    try:
        # From bytes, it also takes a byte order mark and UTF-16.
        return json.loads(content, object_pairs_hook=_without_repeats)
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        raise DeckError(str(path), f"line {line} is not UTF-8; save the file as UTF-8") from None
    except RecursionError:
        raise DeckError(str(path), "it is nested too deeply") from None
    except ValueError as error:
        raise DeckError(str(path), f"it is not JSON: {error}") from None


def _without_repeats(members: list[tuple[str, Any]]) -> dict[str, Any]:
    """JSON would keep the last of two members with one name, and say nothing."""
    for name, times in Counter(name for name, _ in members).items():
        if times > 1:
            raise ValueError(f"a card has {name[:40]!r} twice")
    return dict(members)
