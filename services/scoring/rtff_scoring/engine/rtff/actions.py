"""What a ruleset says of each thing that a footballer does."""

from typing import Literal

import msgspec


class ActionRule(msgspec.Struct, frozen=True):
    id: str
    name: str
    worth: int
    group: Literal["big_moment", "touch", "cost", "clean_sheet"]
    text: str = ""
    settable: bool = True
    """Whether a house rule may give it another worth."""


HALF_TIME_CLEAN_SHEET = "clean_sheet_half"
FULL_TIME_CLEAN_SHEET = "clean_sheet_full"
