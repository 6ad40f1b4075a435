"""How one JSON value becomes another, in few bytes. docs/client-guide.md says how to apply such a change."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from typing import Any

GONE = ""
"""The change that removes an object's member."""


class Words(dict[str, str]):
    """The short form of each text: its own, or else the text behind an apostrophe."""

    __slots__ = ()

    def __missing__(self, text: str) -> str:
        return "'" + text

    def spell(self, texts: Iterable[str], alphabet: str) -> dict[str, str]:
        """Short forms for the texts that have none here, in an alphabet that these words do not use."""
        new = (text for text in dict.fromkeys(texts) if text not in self)
        return dict(zip(new, _spellings(alphabet), strict=False))

    def plus(self, more: Mapping[str, str]) -> "Words":
        """A copy costs less than a few look-ups in a chain of dictionaries."""
        both = Words(self)
        both.update(more)
        return both

    def legend(self) -> dict[str, str]:
        return dict(zip(self.values(), self, strict=True))


def change(old: Any, new: Any, words: Words) -> Any:
    """Neither may hold a list where the other has an object."""
    kind = type(new)
    if kind is str:
        return words[new]
    if kind is dict and type(old) is dict:
        return _object_change(old, new, words)
    if kind is list and type(old) is list:
        return _list_change(old, new, words)
    return whole(new, words)


def whole(value: Any, words: Words) -> Any:
    """The change that makes the value from nothing."""
    kind = type(value)
    if kind is dict:
        return {words[name]: whole(each, words) for name, each in value.items()}
    if kind is list:
        return [0, 0, *[whole(each, words) for each in value]]
    if kind is str:
        return words[value]
    return int(value) if kind is float and value.is_integer() else value


def _object_change(old: dict[str, Any], new: dict[str, Any], words: Words) -> dict[str, Any]:
    edits = {
        words[name]: change(old.get(name), value, words)
        for name, value in new.items()
        if name not in old or old[name] != value
    }
    if old.keys() != new.keys():
        edits.update((words[name], GONE) for name in old if name not in new)
    return edits


def _list_change(old: list[Any], new: list[Any], words: Words) -> Any:
    """Edits by index, or one splice: where it starts, how many go, and those that come."""
    if old and len(old) == len(new):
        pairs = enumerate(zip(old, new, strict=True))
        return {index: change(before, after, words) for index, (before, after) in pairs if before != after}
    start, kept, shorter = 0, 0, min(len(old), len(new))
    while start < shorter and old[start] == new[start]:
        start += 1
    while start + kept < shorter and old[-1 - kept] == new[-1 - kept]:
        kept += 1
    added = new[start : len(new) - kept]
    return [start, len(old) - kept - start, *[whole(each, words) for each in added]]


def _spellings(alphabet: str) -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(alphabet, repeat=length))
