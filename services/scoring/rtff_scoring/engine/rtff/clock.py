"""Arithmetic on match time."""

from math import ceil

from rtff_shared.match_log import Seconds

MINUTE = 60
NEVER = float("inf")

_MINUTES_OF_PERIOD = {0: (0, 0), 1: (0, 45), 2: (45, 90), 3: (90, 105), 4: (105, 120)}


def later(at: Seconds, seconds: int) -> Seconds:
    """`at + seconds` as decimals add up, so that a limit falls exactly where the record's figures say."""
    if type(at) is float and round(at, 6) == at:
        return round(at + seconds, 6)
    return at + seconds


def display_minute(period: int, seconds_into_it: Seconds) -> str:
    """As a match report has it: "18", or "45+2" in stoppage time."""
    first, last = _MINUTES_OF_PERIOD[period]
    minute = first + ceil(seconds_into_it / MINUTE)
    return str(minute) if minute <= last else f"{last}+{minute - last}"
