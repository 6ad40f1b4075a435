"""Who is on the pitch, who may replace whom, and the score: facts of a match, whatever is played on it."""

from collections.abc import Iterable
from itertools import chain
from typing import Self

import msgspec

from rtff_shared import match_log as log

_GOALS = ("goal", "own_goal")
_CARDS = ("yellow_card", "red_card")


class GoalOrCard(msgspec.Struct, array_like=True):
    id: str
    footballer: str
    action: str
    """A second yellow is a `red_card`."""
    took_him_off: bool = False


class Pitch(msgspec.Struct):
    """After the events that it has been given. Feed-ingest stores it, so its fields keep their names."""

    starters: set[str] = msgspec.field(default_factory=set)
    on_pitch: set[str] = msgspec.field(default_factory=set)
    played: set[str] = msgspec.field(default_factory=set)
    substitutions: list[tuple[str, str]] = msgspec.field(default_factory=list)
    incidents: list[GoalOrCard] = msgspec.field(default_factory=list)
    """The goals and cards that stand, and each `goal_chalked_off` that found no goal to take back."""
    substitution_ids: list[str] = msgspec.field(default_factory=list)
    """Of each of `substitutions`."""

    @classmethod
    def at_kick_off(cls, sheet: log.Sheet) -> Self:
        pitch = cls()
        pitch.line_up(sheet)
        return pitch

    def line_up(self, sheet: log.Sheet) -> None:
        self.starters = {each.id for each in sheet.footballers if each.starter}
        self.on_pitch, self.played = set(self.starters), set(self.starters)

    def add_starters(self, old: log.Sheet, new: log.Sheet) -> None:
        """Those whom the old sheet left out have been on the pitch since kick-off."""
        before, after = ({each.id for each in sheet.footballers if each.starter} for sheet in (old, new))
        self.starters |= after - before
        self.played |= after - before
        self.on_pitch |= after - before - set(self.sent_off)

    @property
    def sent_off(self) -> tuple[str, ...]:
        return tuple(each.footballer for each in self.incidents if each.action == "red_card")

    def goals(self, sheet: log.Sheet) -> tuple[int, int]:
        home = {each.id for each in sheet.home.footballers}
        for_home = [
            (each.footballer in home) == (each.action == "goal")
            for each in self.incidents
            if each.action in _GOALS
        ]
        return for_home.count(True), for_home.count(False)

    def can_come_on(self, footballer: str) -> bool:
        return footballer not in self.played and footballer not in self.sent_off

    def can_substitute(self, off: str, on: str) -> bool:
        """A log's substitution is ignored unless this holds. Ask `are_team_mates` before writing one."""
        return off in self.on_pitch and self.can_come_on(on)

    def can_undo(self, substitution_id: str) -> bool:
        """Not while either footballer is sent off, or is in a later substitution."""
        if substitution_id not in self.substitution_ids:
            return False
        pair, *later = self.substitutions[self.substitution_ids.index(substitution_id) :]
        return set(pair).isdisjoint(chain(self.sent_off, *later))

    def stands(self, action: log.Action) -> bool:
        """False for a goal or card that was taken back or never counted. No other action is kept here."""
        is_kept = action.action in (*_GOALS, *_CARDS, "goal_chalked_off")
        return not is_kept or any(each.id == action.id for each in self.incidents)

    def apply(self, event: log.MatchEvent) -> None:
        """The footballers that it names must be on the sheet."""
        match event:
            case log.Action():
                self._act(event)
            case log.Retraction():
                self._take_back([each for each in self.incidents if each.id == event.retracts])
            case log.Substitution():
                self._substitute(event)
            case log.SubstitutionUndone() if self.can_undo(event.undoes):
                self._undo(self.substitution_ids.index(event.undoes))

    def _his(self, footballer: str, action: str) -> list[GoalOrCard]:
        return [each for each in self.incidents if (each.footballer, each.action) == (footballer, action)]

    def _act(self, event: log.Action) -> None:
        who, action = event.footballer, event.action
        if action == "goal_chalked_off" and (goals := self._his(who, "goal")):
            self._take_back(goals[-1:])
        elif action in (*_GOALS, "goal_chalked_off"):
            self.incidents.append(GoalOrCard(event.id, who, action))
        elif action in _CARDS and who not in self.sent_off:
            if action == "red_card" or self._his(who, "yellow_card"):
                self.incidents.append(GoalOrCard(event.id, who, "red_card", who in self.on_pitch))
                self.on_pitch.discard(who)
            else:
                self.incidents.append(GoalOrCard(event.id, who, action))

    def _take_back(self, incidents: list[GoalOrCard]) -> None:
        for incident in incidents:
            self.incidents.remove(incident)
            if incident.took_him_off:
                self.on_pitch.add(incident.footballer)

    def _substitute(self, event: log.Substitution) -> None:
        if not self.can_substitute(event.off, event.on):
            return
        self.on_pitch ^= {event.off, event.on}
        self.played.add(event.on)
        self.substitutions.append((event.off, event.on))
        self.substitution_ids.append(event.id)
        if event.line_up_change:
            self.played.discard(event.off)
            if event.off in self.starters:
                self.starters ^= {event.off, event.on}

    def _undo(self, index: int) -> None:
        del self.substitution_ids[index]
        off, on = self.substitutions.pop(index)
        self.on_pitch ^= {off, on}
        self.played.add(off)
        self.played.discard(on)
        if on in self.starters:
            self.starters ^= {off, on}


def are_team_mates(sheet: log.Sheet, *footballers: str) -> bool:
    teams = ({each.id for each in team.footballers} for team in (sheet.home, sheet.away))
    return any(team.issuperset(footballers) for team in teams)


def place_holders(sheet: log.Sheet, substitutions: Iterable[tuple[str, str]]) -> dict[str, log.Footballer]:
    """Who fills each starter's place after a pitch's `substitutions`. A man sent off keeps his."""
    by_id = {each.id: each for each in sheet.footballers}
    holders = {each.id: each for each in sheet.footballers if each.starter}
    for off, on in substitutions:
        holders = {starter: by_id[on] if holder.id == off else holder for starter, holder in holders.items()}
    return holders
