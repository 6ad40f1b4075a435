"""What the lobby needs to know in order to notify phones. Games with no subscriber send none of it."""

from rtff_shared.messages import Message


class RemindersWanted(Message, frozen=True):
    """A manager of this game or star draft has a phone to notify. Scoring hears only of games on matches."""

    recipients = ("draft", "scoring")

    code: str


class TurnChanged(Message, frozen=True):
    recipients = ("lobby",)

    code: str
    room: str
    pick: int
    manager: str | None
    """Who needs telling. None if the draft is paused or over, or the pick will make itself."""
    deadline: float = 0
    """Unix seconds."""


class CardsDealt(Message, frozen=True):
    """The second deal."""

    recipients = ("lobby",)

    code: str
    room: str
    happened_at: float
    """Unix seconds, by the feed's clock."""


class CardPlayedOnRival(Message, frozen=True):
    recipients = ("lobby",)

    code: str
    room: str
    seq: int
    player: str
    rival: str
    """The manager who holds the footballer."""
    card_name: str
    footballer_name: str
    happened_at: float
    """Unix seconds, by the feed's clock."""
