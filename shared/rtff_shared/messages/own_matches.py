"""About matches that their rooms score themselves."""

from rtff_shared.messages import Message


class OwnMatchRoomChanged(Message, frozen=True):
    """Who is in a room that has, or had, such a match. The highest `version` stands."""

    recipients = ("feed",)

    room: str
    version: int
    match_ids: tuple[str, ...]
    host: str | None
    people: tuple[tuple[str, str], ...]
    """Each one's id and name, in order of arrival."""


class ScorersNeedSquads(Message, frozen=True):
    """A game has opened on such a match, and its scorers' duties will follow its squads."""

    recipients = ("scoring",)

    code: str


class SquadsChanged(Message, frozen=True):
    """Whom each manager holds. The highest `seq` stands."""

    recipients = ("feed",)

    code: str
    match_id: str
    seq: int
    squads: dict[str, tuple[str, ...]]


class TakeoverRequested(Message, frozen=True):
    """A host has given up on the feed of a game's match, and the room will score the rest."""

    recipients = ("scoring", "feed")

    code: str
    match_id: str
    """For the room's copy of the match."""
    host: str


class GameMoved(Message, frozen=True):
    """The game has left a match for a copy of its first `position` events, which feed-ingest makes too."""

    recipients = ("feed",)

    code: str
    from_match_id: str
    match_id: str
    position: int
    host: str
