"""Who is missing from a room, and when it is waiting for its host."""

from rtff_shared.messages import Message


class ManagersLeft(Message, frozen=True):
    """All who have left a started room and not come back. The highest `version` stands.

    Scoring is told only of a room that plays at a table, since no other has a clock there.
    """

    recipients = ("draft", "scoring")

    room: str
    managers: tuple[str, ...]
    version: int


class DraftPauseChanged(Message, frozen=True):
    recipients = ("lobby",)

    room: str
    paused: bool
    at: float
    """Unix seconds. The latest stands."""
