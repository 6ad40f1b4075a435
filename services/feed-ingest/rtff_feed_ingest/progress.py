"""Where a match stands after its log so far: enough to check the next event and to describe the match."""

from typing import Literal

import msgspec

from rtff_shared import match_log as log

_NOTED = ("goal", "own_goal", "yellow_card", "red_card")


class Incident(msgspec.Struct, array_like=True):
    id: str
    footballer: str
    action: str
    took_him_off: bool = False


class Progress(msgspec.Struct):
    at: log.Seconds = 0
    period: int = 0
    period_started_at: log.Seconds = 0
    in_play: bool = False
    """Inside a period, even if it is suspended."""
    suspended: bool = False
    ending: Literal["finished", "abandoned"] | None = None
    starters: set[str] = msgspec.field(default_factory=set)
    on_pitch: set[str] = msgspec.field(default_factory=set)
    played: set[str] = msgspec.field(default_factory=set)
    substitutions: list[tuple[str, str]] = msgspec.field(default_factory=list)
    incidents: list[Incident] = msgspec.field(default_factory=list)
    """The goals and cards that stand."""

    @property
    def over(self) -> bool:
        return self.ending is not None

    @property
    def sent_off(self) -> tuple[str, ...]:
        return tuple(each.footballer for each in self.incidents if each.action == "red_card")

    def goals(self, sheet: log.Sheet) -> tuple[int, int]:
        home = {each.id for each in sheet.home.footballers}
        for_home = [
            (each.footballer in home) == (each.action == "goal")
            for each in self.incidents
            if each.action in ("goal", "own_goal")
        ]
        return for_home.count(True), for_home.count(False)

    def line_up(self, sheet: log.Sheet) -> None:
        self.starters = {each.id for each in sheet.footballers if each.starter}
        self.on_pitch, self.played = set(self.starters), set(self.starters)

    def apply(self, event: log.MatchEvent) -> None:
        self.at = event.at
        match event:
            case log.Action():
                self._act(event)
            case log.Retraction():
                self._take_back([each for each in self.incidents if each.id == event.retracts])
            case log.Substitution():
                self._substitute(event)
            case log.PeriodStarted():
                self.in_play = True
                if event.period > self.period:
                    self.period, self.period_started_at = event.period, event.at
            case log.PeriodEnded():
                self.in_play = False
            case log.Suspended() | log.Resumed():
                self.suspended = isinstance(event, log.Suspended)
            case log.FullTime():
                self.ending, self.in_play = "finished", False
            case log.Abandoned():
                self.ending, self.in_play = "abandoned", False

    def _his(self, footballer: str, action: str) -> list[Incident]:
        return [each for each in self.incidents if (each.footballer, each.action) == (footballer, action)]

    def _act(self, event: log.Action) -> None:
        who, action = event.footballer, event.action
        if action == "goal_chalked_off":
            self._take_back(self._his(who, "goal")[-1:])
        if action not in _NOTED or (action.endswith("_card") and self._his(who, "red_card")):
            return
        if action == "red_card" or (action == "yellow_card" and self._his(who, "yellow_card")):
            self.incidents.append(Incident(event.id, who, "red_card", who in self.on_pitch))
            self.on_pitch.discard(who)
        else:
            self.incidents.append(Incident(event.id, who, action))

    def _take_back(self, incidents: list[Incident]) -> None:
        for incident in incidents:
            self.incidents.remove(incident)
            if incident.took_him_off:
                self.on_pitch.add(incident.footballer)

    def can_substitute(self, off: str, on: str) -> bool:
        return off in self.on_pitch and on not in self.played and on not in self.sent_off

    def _substitute(self, event: log.Substitution) -> None:
        if self.can_substitute(event.off, event.on):
            self.on_pitch ^= {event.off, event.on}
            self.played.add(event.on)
            if event.line_up_change:
                self.played.discard(event.off)
                self.starters = self.starters - {event.off} | {event.on}
            self.substitutions.append((event.off, event.on))
