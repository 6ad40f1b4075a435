"""From feed-ingest."""

from typing import Literal

import msgspec

from rtff_shared.match_log import MatchEvent, Sheet
from rtff_shared.messages import Message

MatchStatus = Literal["scheduled", "postponed", "live", "suspended", "finished", "abandoned"]
OVER: tuple[MatchStatus, ...] = ("finished", "abandoned")


class Coverage(msgspec.Struct, frozen=True):
    """How a live provider's match is being followed."""

    state: Literal["following", "unchosen", "no_quota", "failing"]
    """`unchosen`: a free plan follows it once a room chooses it. `no_quota`: the day's requests cannot
    cover it. `failing`: the provider has stopped answering for it."""
    poll_seconds: float | None = None
    """How often points come, once it has a game."""


class MatchUpdated(Message, frozen=True):
    """All that is known of a match but its log. The highest `version` stands.

    Once a sheet has line-ups nobody leaves it or stops being a starter: a changed XI is a substitution at 0.
    """

    recipients = ("lobby", "draft", "scoring")

    sheet: Sheet
    version: int
    status: MatchStatus
    substitutions: tuple[tuple[str, str], ...] = ()
    """Who went off and who came on, in order."""
    sent_off: tuple[str, ...] = ()
    private: bool = False
    """Made for one game: a replay, or a match that its room scores."""
    speed: float = 1
    delay_seconds: float = 0
    """How far the feed runs behind the match. Above 0, commands are pending until the feed passes them."""
    coverage: Coverage | None = None
    """Only for a live provider's match."""
    maker: str | None = None
    """The guest who made a match that its room scores."""
    held: bool = False
    """The operator is holding the feed."""
    suspended_for: str = ""
    """The reason, while the match is suspended."""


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
