"""From feed-ingest."""

from typing import Literal

import msgspec

from rtff_shared.match_log import MatchEvent, Sheet
from rtff_shared.messages import Message

MatchStatus = Literal["scheduled", "postponed", "live", "suspended", "finished", "abandoned"]
OVER: tuple[MatchStatus, ...] = ("finished", "abandoned")


class MatchUpdated(Message, frozen=True):
    """All that is known of a match but its log. The highest `version` stands.

    Once a sheet has line-ups it only gains substitutes: a changed XI is a substitution at 0.
    """

    recipients = ("lobby", "draft", "scoring")

    sheet: Sheet
    version: int
    status: MatchStatus
    substitutions: tuple[tuple[str, str], ...] = ()
    """Who went off and who came on, in order."""
    sent_off: tuple[str, ...] = ()
    private: bool = False
    """A replay, made for one game."""
    speed: float = 1
    delay_seconds: float = 0
    """How far the feed runs behind the match. Above 0, commands are pending until the feed passes them."""


class MatchAdvanced(Message, frozen=True):
    """The next events of a match's log. A match's batches are numbered from 1, without gaps."""

    recipients = ("scoring",)

    match_id: str
    number: int
    events: tuple[MatchEvent, ...]
    accepted_at: float
    """When feed-ingest took the batch, in Unix seconds."""
    complete_until: float
    """Nothing that happened up to this Unix time is still to come. A batch may carry only this."""
    occurred: tuple[float, ...] = ()
    """The Unix time at which each event really happened. Needed only on a match with a delay."""


PULSE_TOPIC = "feed.pulse"


class Pulse(msgspec.Struct, frozen=True):
    """A signal to scoring, not a message: it is never stored, and the next makes up for a lost one."""

    sent_at: float
    """Unix seconds."""
    batches: dict[str, int]
    """The number of the last batch accepted by then, for each match that is on or has lately ended."""
