"""How one JSON value becomes another, in few bytes. docs/client-guide.md says how to apply such a change."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import count, product
from typing import Any

GONE = ""
"""The change that removes an object's member."""


class Words(dict[str, str]):
    """The short form of each text: its own, or that in `others`, or else the text behind an apostrophe."""

    __slots__ = ("others",)

    def __init__(self, texts: Iterable[str], alphabet: str, others: Mapping[str, str] | None = None) -> None:
        """Words that are used together need alphabets that share no letter."""
        super().__init__(zip(dict.fromkeys(texts), _spellings(alphabet), strict=False))
        self.others = others

    def __missing__(self, text: str) -> str:
        return "'" + text if self.others is None else self.others[text]

    def legend(self) -> dict[str, str]:
        own = {short: text for text, short in self.items()}
        return self.others.legend() | own if isinstance(self.others, Words) else own


def change(old: Any, new: Any, words: Words) -> Any:
    """From None, it is the whole of `new`. Neither may hold a list where the other has an object."""
    kind = type(new)
    if kind is str:
        return words[new]
    if kind is dict:
        return _object_change(old if type(old) is dict else {}, new, words)
    if kind is list:
        return _list_change(old if type(old) is list else [], new, words)
    return int(new) if kind is float and new.is_integer() else new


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
    return [start, len(old) - kept - start, *(change(None, each, words) for each in added)]


def _spellings(alphabet: str) -> Iterator[str]:
    return ("".join(letters) for length in count(1) for letters in product(alphabet, repeat=length))
