"""Whether two names look the same, by Unicode's table of confusable characters (UTS 39)."""

import unicodedata
from collections.abc import Iterable
from functools import cache
from itertools import count
from typing import NamedTuple

import regex

from rtff_shared.text import HOME_NATION_FLAG, UNSEEN, characters

MAX_NAME_LENGTH = 40
_UNSEEN = regex.compile(f"({HOME_NATION_FLAG})|{UNSEEN}")
_REPEATED_MARK = regex.compile(r"(\p{Mn})\1+")
_DOT_ON_A_DOTTED_LETTER = regex.compile(r"(?<=[ij])\u0307")
_BOT_NAMES = (
    "Robo Keeper",
    "Auto Striker",
    "Tin Winger",
    "Chip Shot",
    "Nutmeg 3000",
    "Cog Captain",
    "Volt Volley",
    "Rusty Stopper",
    "Pixel Poacher",
    "Servo Sweeper",
    "Diode Dribbler",
    "Gasket Gaffer",
    "Relay Runner",
    "Sprocket Sub",
    "Turbo Target",
)


class Look(NamedTuple):
    """Two keys, not one: "Ian" looks like both "ian" and "lan", yet "Ian" and "Lan" are different people."""

    shape: str
    folded: str


def look(name: str) -> Look:
    seen = _UNSEEN.sub(lambda found: found[1] or "", name)
    return Look(_skeleton(seen), _skeleton(unicodedata.normalize("NFKC", seen).casefold()))


def look_alike(name: str, others: Iterable[str]) -> str | None:
    """The first of `others` that could be taken for `name`."""
    mine = look(name)
    for other in others:
        theirs = look(other)
        if mine.shape == theirs.shape or mine.folded == theirs.folded:
            return other
    return None


def numbered(name: str, taken: list[str]) -> str:
    """ "Sam 2", or the next number that is free."""
    letters, looks = characters(name), [look(each) for each in taken]
    shapes, folds = {each.shape for each in looks}, {each.folded for each in looks}

    def with_number(number: int) -> str:
        stem = "".join(letters[: MAX_NAME_LENGTH - len(f" {number:02}")]).rstrip()
        return f"{stem} {number}"

    def is_free(candidate: str) -> bool:
        shape, folded = look(candidate)
        return shape not in shapes and folded not in folds

    return next(filter(is_free, map(with_number, count(2))))


def bot_name(taken: list[str]) -> str:
    return next((name for name in _BOT_NAMES if not look_alike(name, taken)), None) or numbered("Bot", taken)


def _skeleton(text: str) -> str:
    # The table goes first, since NFKD would turn some of its characters into others that look different.
    for form in ("NFD", "NFKD"):
        text = unicodedata.normalize(form, text).translate(_prototypes())
    text = _DOT_ON_A_DOTTED_LETTER.sub("", unicodedata.normalize("NFD", text))
    return _REPEATED_MARK.sub(r"\1", text)


@cache
def _prototypes() -> dict[int, str]:
    """The library lists each pair both ways round, and wraps right-to-left letters in direction marks."""
    from confusable_homoglyphs.confusables import confusables_data  # type: ignore[import-untyped]

    table = {}
    for listed, alikes in confusables_data.items():
        character = listed.strip("\u200e")
        if len(character) == 1 and len(alikes) == 1:
            other = alikes[0]["c"]
            is_prototype = len(confusables_data[other]) > 1 or len(other.strip("\u200e")) > 1
            table[ord(character)] = (
                other.strip("\u200e") if is_prototype else min(character, other.strip("\u200e"))
            )
    return table
