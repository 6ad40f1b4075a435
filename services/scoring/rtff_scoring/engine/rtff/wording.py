"""A ruleset's figures and names, as a sentence has them."""

from collections.abc import Sequence

from .clock import MINUTE

_SMALL_NUMBERS = ("no", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine")


def number(count: int) -> str:
    return _SMALL_NUMBERS[count] if count < len(_SMALL_NUMBERS) else str(count)


def minutes(seconds: int) -> str:
    count = seconds // MINUTE
    return f"{number(count)} {'minute' if count == 1 else 'minutes'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"


def listed(words: Sequence[str], conjunction: str) -> str:
    *first, last = words
    return f"{', '.join(first)} {conjunction} {last}" if first else last
