"""What scoring expects of a match."""

import msgspec

from rtff_shared.messages import Message


class StarterForecast(msgspec.Struct, frozen=True):
    expected: float
    """The points of his place, his substitute's included."""
    form: tuple[float, ...] = ()
    """The points of his latest starts, oldest first."""


class DraftForecast(Message, frozen=True):
    """Under the game's own house rules."""

    recipients = ("draft",)

    code: str
    starters: dict[str, StarterForecast]
    beats_ratings: bool = False
    """It knows more than season averages do: the starters' form, or a room's own worths."""
