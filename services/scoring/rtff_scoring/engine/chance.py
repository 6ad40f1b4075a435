"""Draws that follow from a secret seed alone, the same on every Python, so that anybody can check them."""

import hashlib
from collections.abc import Iterable, Sequence
from typing import TypeVar

T = TypeVar("T")


def seed_hash(seed: str) -> str:
    """The commitment that is published before play: SHA-256 of the seed's UTF-8, in hex."""
    return hashlib.sha256(seed.encode()).hexdigest()


class Chance:
    """Draw number n, from 0, is SHA-256 of `seed/label/.../n` as a big-endian number, modulo the choices."""

    __slots__ = ("_prefix", "drawn")

    def __init__(self, seed: str, *labels: str | int) -> None:
        self._prefix = "/".join((seed, *map(str, labels)))
        self.drawn = 0

    def below(self, limit: int) -> int:
        digest = hashlib.sha256(f"{self._prefix}/{self.drawn}".encode()).digest()
        self.drawn += 1
        return int.from_bytes(digest) % limit

    def choice(self, options: Sequence[T]) -> T:
        return options[self.below(len(options))]

    def sample(self, options: Iterable[T], count: int) -> list[T]:
        left = list(options)
        return [left.pop(self.below(len(left))) for _ in range(count)]

    def shuffled(self, options: Sequence[T]) -> list[T]:
        return self.sample(options, len(options))
