"""Decks from their JSON, and the checks that they must pass."""

import json
from collections.abc import Collection
from pathlib import Path
from typing import Annotated, Any, TypeVar, get_args

import msgspec

from rtff_scoring.engine.totally_football.cards import (
    KEEPER_STATS,
    KEEPER_TRAITS,
    OUTFIELD_STATS,
    ActionCard,
    Decks,
    Footballer,
    Position,
    Stat,
    Trait,
)

T = TypeVar("T")

# One copy must serve four managers, and the two hands of a match.
FEWEST_CARDS = {"squad": 24, "keepers": 4, "stars": 16, "actions": 20, "chaos": 16}
MOST_CARDS = 300

Name = Annotated[str, msgspec.Meta(min_length=1, max_length=40)]
Count = Annotated[int, msgspec.Meta(ge=1, le=MOST_CARDS)]


class DeckError(ValueError):
    def __init__(self, deck: str, problem: str) -> None:
        super().__init__(f"{deck}: {problem}")
        self.deck, self.problem = deck, problem


class _FootballerLine(msgspec.Struct, forbid_unknown_fields=True):
    name: Name
    position: Position
    stats: dict[Stat, int]
    trait: Trait | None = None


class _ActionLine(msgspec.Struct, forbid_unknown_fields=True):
    name: Name
    stat: Stat
    value: Annotated[int, msgspec.Meta(ge=-3, le=3)]
    count: Count = 1


class _ChaosLine(msgspec.Struct, forbid_unknown_fields=True):
    kind: Name
    count: Count = 1


def packaged_decks(folder: Path, kinds: Collection[str]) -> Decks:
    """A ruleset's own five files."""
    lists = {deck: json.loads((folder / f"{deck}.json").read_bytes()) for deck in FEWEST_CARDS}
    return Decks(**checked_decks(lists, kinds))


def checked_decks(lists: dict[str, Any], kinds: Collection[str]) -> dict[str, tuple[Any, ...]]:
    """The cards of each deck, from the parsed JSON of its file. `kinds` are those of the chaos cards."""
    decks: dict[str, tuple[Any, ...]] = {}
    for deck in lists:
        if deck == "actions":
            decks[deck] = _action_cards(lists)
        elif deck == "chaos":
            decks[deck] = _chaos_cards(lists, kinds)
        else:
            decks[deck] = _footballers(deck, lists)
        if not FEWEST_CARDS[deck] <= (size := len(decks[deck])) <= MOST_CARDS:
            raise DeckError(deck, f"it needs {FEWEST_CARDS[deck]} to {MOST_CARDS} cards, and has {size}")
    return decks


def footballer_problem(footballer: Footballer) -> str | None:
    needed = KEEPER_STATS if footballer.is_keeper else OUTFIELD_STATS
    if set(footballer.stats) != set(needed):
        return f"a {footballer.position} needs exactly these stats: {', '.join(needed)}"
    for stat, value in footballer.stats.items():
        if not 1 <= value <= 6:
            return f"{stat} is {value}, and must be 1 to 6"
    if footballer.trait and (footballer.trait in KEEPER_TRAITS) != footballer.is_keeper:
        return f"a {footballer.position} cannot have the trait {footballer.trait}"
    return None


def _lines(deck: str, lists: dict[str, Any], shape: type[T]) -> list[T]:
    if not isinstance(lists[deck], list) or len(lists[deck]) > MOST_CARDS:
        raise DeckError(deck, f"it must be a JSON list of at most {MOST_CARDS} cards")
    lines = []
    for number, raw in enumerate(lists[deck], 1):
        if isinstance(raw, dict) and isinstance(name := raw.get("name"), str) and not _is_text(name):
            raise DeckError(
                deck, f"card {number}: the name {name[:40]!r} is blank or has a control character"
            )
        try:
            lines.append(msgspec.convert(raw, shape))
        except (msgspec.ValidationError, UnicodeError) as error:
            raise DeckError(deck, f"card {number}: {error}{_choices(str(error))}") from None
    return lines


def _choices(error: str) -> str:
    """msgspec names a word that it does not know, but not those that it does."""
    for member, words in {"position": Position, "stat": Stat, "trait": Trait}.items():
        if error.startswith("Invalid enum") and f"`$.{member}" in error:
            return f"; use one of {', '.join(get_args(words))}"
    return ""


def _is_text(name: str) -> bool:
    return bool(name.strip()) and not any(
        c < " " or "\x7f" <= c <= "\x9f" or "\ud800" <= c <= "\udfff" for c in name
    )


def _action_cards(lists: dict[str, Any]) -> tuple[ActionCard, ...]:
    lines = [line for line in _lines("actions", lists, _ActionLine) for _ in range(line.count)]
    return tuple(ActionCard(f"action-{n}", a.name, a.stat, a.value) for n, a in enumerate(lines, 1))


def _chaos_cards(lists: dict[str, Any], kinds: Collection[str]) -> tuple[str, ...]:
    lines = _lines("chaos", lists, _ChaosLine)
    for number, line in enumerate(lines, 1):
        if line.kind not in kinds:
            problem = f"{line.kind!r} is not a kind of chaos card; the kinds are {', '.join(kinds)}"
            raise DeckError("chaos", f"card {number}: {problem}")
    return tuple(line.kind for line in lines for _ in range(line.count))


def _footballers(deck: str, lists: dict[str, Any]) -> tuple[Footballer, ...]:
    cards = []
    for number, line in enumerate(_lines(deck, lists, _FootballerLine), 1):
        card_id = f"{deck.removesuffix('s')}-{number}"
        card = Footballer(card_id, line.name, line.position, line.stats, line.trait, deck == "stars")
        problem = footballer_problem(card)
        if deck != "stars" and card.is_keeper != (deck == "keepers"):
            problem = f"a {card.position} does not belong in this deck"
        if problem:
            raise DeckError(deck, f"card {number} ({card.name}): {problem}")
        cards.append(card)
    return tuple(cards)
