"""An own match with its rooms, scorers and stopwatch, and who may do what to it."""

from dataclasses import dataclass
from functools import cached_property

import msgspec

from rtff_feed_ingest.own_matches.duties import Duties, Role, Scorer, share_out
from rtff_feed_ingest.own_matches.errors import NOT_A_SCORER
from rtff_feed_ingest.store import StoredMatch
from rtff_shared.problems import NOT_A_MEMBER, NOT_HOST
from rtff_shared.tokens import Caller

DELAY_SECONDS = 8
"""How long a scorer has to tap something in before a card that was played meanwhile takes effect."""
AWAY_AFTER_SECONDS = 30


class Room(msgspec.Struct):
    room: str
    host: str | None
    people: list[tuple[str, str]]


class Attendance(msgspec.Struct):
    """What is known of a scorer beyond their seat. Only a spectator has a `name` and a `room` here."""

    guest: str
    name: str | None = None
    room: str | None = None
    admitted: bool = False
    on_duty: bool = True
    seen_at: float | None = None
    away: bool = True


class OwnState(msgspec.Struct):
    """A row of `own_matches`, with what belongs to it in the other tables."""

    maker: str
    seq: int
    position: int
    clock_at: float
    running_since: float | None
    last_tap_at: float
    chosen_referee: str | None
    sole_scorer: str | None
    rooms: list[Room]
    attendance: dict[str, Attendance]
    squads: list[dict[str, list[str]]]

    def clock(self, moment: float) -> int:
        """What the stopwatch read at this Unix time."""
        running = 0 if self.running_since is None else max(moment - self.running_since, 0)
        return int(self.clock_at + running)


@dataclass
class OwnMatch:
    """As of one read: read it again after changing its scorers."""

    match: StoredMatch
    state: OwnState

    @property
    def id(self) -> str:
        return self.match.id

    @cached_property
    def hosts(self) -> set[str]:
        return {self.state.maker, *(room.host for room in self.state.rooms if room.host)}

    @cached_property
    def scorers(self) -> dict[str, Scorer]:
        state = self.state
        seated = {guest: name for room in state.rooms for guest, name in room.people}
        rooms = {room.room for room in state.rooms}
        offers = {each.guest: each.name or "" for each in state.attendance.values() if each.room in rooms}
        scorers = {}
        for guest in dict.fromkeys([*seated, *sorted(offers), state.maker]):
            known = state.attendance.get(guest) or Attendance(guest, on_duty=guest in seated or not rooms)
            role: Role = "host" if guest in self.hosts else "manager" if guest in seated else "spectator"
            name = seated.get(guest) or offers.get(guest) or "The match's maker"
            admitted = known.admitted or role != "spectator"
            scorers[guest] = Scorer(guest, name, role, admitted, known.on_duty, known.away)
        return scorers

    @cached_property
    def holders(self) -> dict[str, list[str]]:
        holders: dict[str, list[str]] = {}
        for squads in self.state.squads:
            for manager, squad in squads.items():
                for footballer in squad:
                    holders.setdefault(footballer, []).append(manager)
        return holders

    @cached_property
    def duties(self) -> Duties:
        state = self.state
        return share_out(list(self.scorers.values()), self.holders, state.chosen_referee, state.sole_scorer)

    def complete_until(self, now: float) -> float:
        """The time up to which all that happened has been tapped in.

        When every phone has lost its signal it waits for them, so that their taps keep their times.
        """
        if not self.match.progress.period:
            return now
        heard = [each.seen_at for each in self.state.attendance.values() if each.seen_at]
        return min(now, max(heard, default=now) + AWAY_AFTER_SECONDS) - self.match.delay_seconds

    def may_be_read_by(self, caller: Caller) -> bool:
        watches = any(room.room == caller.room for room in self.state.rooms)
        return caller.role == "operator" or watches or caller.id in self.scorers

    def require_reader(self, caller: Caller) -> None:
        if not self.may_be_read_by(caller):
            raise NOT_A_MEMBER("This match is private to its room.")

    def require_scorer(self, caller: Caller) -> Scorer:
        self.require_reader(caller)
        scorer = self.scorers[caller.id]
        if not scorer.admitted:
            raise NOT_A_SCORER("The host has yet to admit you as a scorer.")
        return scorer

    def require_host(self, caller: Caller) -> None:
        self.require_reader(caller)
        if caller.id not in self.hosts:
            raise NOT_HOST()
