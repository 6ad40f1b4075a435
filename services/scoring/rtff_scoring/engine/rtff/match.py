"""A match, folded once and shared by all its games that have the same ruleset."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from math import prod
from typing import Any

import msgspec
from msgspec.structs import replace

from rtff_shared import match_log as log

from .actions import FULL_TIME_CLEAN_SHEET, HALF_TIME_CLEAN_SHEET
from .clock import NEVER, later
from .effect_tracker import EffectTracker
from .news import EffectFactor
from .ruleset import Ruleset
from .timeline import ActionHistory, Phase, Pitch, ScoredAction, Step
from .version_1 import VERSION_1

_OTHER_SIDE = {"home": "away", "away": "home"}


class _Substitution(msgspec.Struct, frozen=True):
    """One that stands, with what it takes to undo it."""

    off: str
    on: str
    position: int
    on_had_a_place: bool


class Match:
    """Position n is the match after n events. Lists of events and steps have n's at index n - 1."""

    def __init__(
        self, sheet: log.Sheet, events: Iterable[log.MatchEvent] = (), ruleset: Ruleset = VERSION_1
    ) -> None:
        self.sheet = sheet
        self.ruleset = ruleset
        self.sides = {each.id: "home" for each in sheet.home.footballers}
        self.sides |= {each.id: "away" for each in sheet.away.footballers}
        self._starters = {each.id for each in sheet.footballers if each.starter}
        self._keepers = [each.id for each in sheet.footballers if each.position == "GK"]

        self.events: list[log.MatchEvent | None] = []
        """None stands for an event whose id had been seen."""
        self.steps: list[Step] = []
        self.structural: list[Step] = []
        """The steps that no game can skip."""
        self.times: list[log.Seconds] = [0]
        self.pitch = Pitch(on=frozenset(self._starters), fills={each: each for each in self._starters})
        self._list_line_up()
        self.pitches = [self.pitch]
        self.by_footballer = {each: ActionHistory() for each in self.sides}
        self.by_action = {each: ActionHistory() for each in ruleset.worth}

        # The rest describes the head only.
        self.position = 0
        self.forms = {each: EffectTracker(ruleset) for each in self.sides}
        self.points = dict.fromkeys(self.sides, 0.0)
        self.goals: Counter[str] = Counter()
        self.played = set(self._starters)
        self.sent_off: dict[str, bool] = {}
        """Whether the red card took him off the pitch."""
        self.cached_view: Any = None
        self._seen: set[str] = set()
        self._standing: dict[str, ScoredAction] = {}
        self._substitutions: dict[str, _Substitution] = {}
        self._substitutions_of: dict[str, list[_Substitution]] = defaultdict(list)
        self._actions_scored = 0
        self._hour_reached = False
        self._half_time_passed = False
        self._phase_to_resume: Phase = "scheduled"
        self._full_time: tuple[Phase, tuple[ScoredAction, ...]] = ("scheduled", ())
        """The phase that the last full time ended, and its clean sheets."""
        self.extend(events)

    @property
    def at(self) -> log.Seconds:
        return self.times[self.position]

    @property
    def over(self) -> bool:
        return self.pitch.over

    @property
    def abandoned(self) -> bool:
        return self.pitch.phase == "abandoned"

    def has_seen(self, event_id: str) -> bool:
        return event_id in self._seen

    def extend(self, events: Iterable[log.MatchEvent]) -> None:
        for event in events:
            self.append(event)

    def append(self, event: log.MatchEvent) -> None:
        step = Step(self.position + 1, self.times[-1], event.id)
        if event.id in self._seen:
            self.events.append(None)
        elif isinstance(event, log.Reopened) and self.pitch.phase == "finished":
            # The clock stood still at full time, and goes on from there.
            self._seen.add(event.id)
            self.events.append(replace(event, at=step.at))
            self._reopen(step)
        else:
            self._seen.add(event.id)
            self.events.append(event if event.at >= step.at else replace(event, at=step.at))
            if not self.pitch.over:
                step.at = max(step.at, event.at)
                if step.at >= self.pitch.hour_at and not self._hour_reached:
                    self._reach_hour(step)
                self._fold(event, step)
        self.steps.append(step)
        if step.unskippable:
            self.structural.append(step)
        self.times.append(step.at)
        self.pitches.append(self.pitch)
        self.position = step.position

    def _fold(self, event: log.MatchEvent, step: Step) -> None:
        match event:
            case log.Action():
                self._act(event.footballer, event.action, step)
            case log.Retraction():
                if event.retracts in self._standing:
                    self._retract(self._standing[event.retracts], step)
            case log.Substitution():
                self._substitute(event, step)
            case log.SubstitutionUndone():
                self._undo_substitution(event.undoes, step)
            case log.PeriodStarted():
                self._start_period(event.period, step.at)
            case log.PeriodEnded():
                self._change(phase="interval")
                if event.period == 1 and not self._half_time_passed:
                    self._half_time_passed = True
                    self._award_clean_sheets(HALF_TIME_CLEAN_SHEET, step)
            case log.FullTime():
                self._award_clean_sheets(FULL_TIME_CLEAN_SHEET, step)
                self._full_time = (self.pitch.phase, step.actions)
                self._end("finished", step)
            case log.Abandoned():
                self._end("abandoned", step)
            case log.Suspended() if self.pitch.phase != "suspended":
                self._phase_to_resume = self.pitch.phase
                self._change(phase="suspended")
            case log.Resumed() if self.pitch.phase == "suspended":
                self._change(phase=self._phase_to_resume)

    def _change(self, **changes: object) -> None:
        self.pitch = replace(self.pitch, version=self.pitch.version + 1, **changes)
        self._list_line_up()

    def _list_line_up(self) -> None:
        self.pitch = replace(self.pitch, line_up=tuple(each for each in self.sides if each in self.pitch.on))

    def _start_period(self, period: int, at: log.Seconds) -> None:
        if period == 2 and self.pitch.hour_at == NEVER:
            self._change(hour_at=later(at, self.ruleset.hour_into_second_half))
        if period > self.pitch.period:
            self._change(period=period, period_started_at=at)
        self._change(phase="playing")

    def _end(self, phase: Phase, step: Step) -> None:
        self._change(phase=phase, over=True)
        step.unskippable = step.ends = True

    def _reopen(self, step: Step) -> None:
        phase, clean_sheets = self._full_time
        for scored in clean_sheets:
            self._unpay(scored, step)
        self._change(phase=phase, over=False, reopenings=self.pitch.reopenings + 1)
        step.unskippable = step.reopens = True

    def _reach_hour(self, step: Step) -> None:
        self._hour_reached = step.unskippable = step.reaches_hour = True
        for footballer in self._starters & self.pitch.on:
            self.forms[footballer].reach_hour()

    def _act(self, footballer: str, action: str, step: Step) -> None:
        tracker = self.forms.get(footballer)
        if tracker is None or (footballer in self.sent_off and action in ("yellow_card", "red_card")):
            return
        if action == "yellow_card" and tracker.counts["yellow_card"]:
            action = "red_card"
        elif action == "goal_chalked_off" and tracker.counts["goal"]:
            actions = reversed(self.by_footballer[footballer].actions)
            self._retract(next(d for d in actions if d.action == "goal" and d.event in self._standing), step)
            step.chalked_off = True
            tracker.set_off(action)
            return

        scored = self._standing[step.event] = self._new_action(
            footballer, action, *tracker.score(action), step
        )
        self._count_goal(scored, 1)
        if action != "own_goal":
            self._score(scored, step)
        if action == "red_card":
            self.sent_off[footballer] = footballer in self.pitch.on
            self._change(on=self.pitch.on - {footballer})
            step.unskippable, step.sends_off = True, footballer

    def _new_action(
        self, footballer: str, action: str, worth: int, effects: tuple[EffectFactor, ...], step: Step
    ) -> ScoredAction:
        self._actions_scored += 1
        factor = prod(each.factor for each in effects) if effects else 1
        return ScoredAction(
            number=self._actions_scored,
            position=step.position,
            at=step.at,
            minute=self.pitch.minute(step.at),
            event=step.event,
            footballer=footballer,
            action=action,
            worth=worth,
            effects=effects,
            factor=factor,
            points=float(worth * min(self.ruleset.max_multiplier, factor)),
        )

    def _score(self, scored: ScoredAction, step: Step) -> None:
        step.actions += (scored,)
        self.by_footballer[scored.footballer].add(scored)
        self.by_action[scored.action].add(scored)
        self.points[scored.footballer] += scored.points

    def _count_goal(self, scored: ScoredAction, change: int) -> None:
        if scored.action == "goal":
            self.goals[self.sides[scored.footballer]] += change
        elif scored.action == "own_goal":
            self.goals[_OTHER_SIDE[self.sides[scored.footballer]]] += change

    def _retract(self, scored: ScoredAction, step: Step) -> None:
        del self._standing[scored.event]
        self._unpay(scored, step)
        self.forms[scored.footballer].take_back(scored.action)
        self._count_goal(scored, -1)
        if scored.action == "red_card" and self.sent_off.pop(scored.footballer):
            self._change(on=self.pitch.on | {scored.footballer})
        if scored.action != "own_goal":
            step.unskippable, step.retracts = True, scored

    def _unpay(self, scored: ScoredAction, step: Step) -> None:
        if scored.retracted == NEVER and scored.action != "own_goal":
            scored.retracted = step.position
            self.points[scored.footballer] -= scored.points
            step.unpays += (scored,)

    def _substitute(self, event: log.Substitution, step: Step) -> None:
        off, on = event.off, event.on
        if off not in self.pitch.on or on not in self.sides or on in self.played or on in self.sent_off:
            return
        made = self._substitutions[event.id] = _Substitution(off, on, step.position, on in self.pitch.fills)
        self._substitutions_of[off].append(made)
        self._substitutions_of[on].append(made)
        self.played.add(on)
        if event.line_up_change:
            self.played.discard(off)
            if off in self._starters:
                self._starters ^= {off, on}
        fills = {pick: on if now == off else now for pick, now in self.pitch.fills.items()}
        self._change(on=self.pitch.on - {off} | {on}, fills={on: on} | fills)
        step.unskippable, step.replaces = True, (off, on)

    def _undo_substitution(self, event_id: str, step: Step) -> None:
        made = self._substitutions.get(event_id)
        if made is None or not self._can_undo(made):
            return
        del self._substitutions[event_id]
        off, on = made.off, made.on
        self._substitutions_of[off].pop()
        self._substitutions_of[on].pop()
        self.played.add(off)
        self.played.discard(on)
        if on in self._starters:
            self._starters ^= {off, on}
        fills = {pick: off if now == on else now for pick, now in self.pitch.fills.items()}
        if not made.on_had_a_place:
            del fills[on]
        self._change(on=self.pitch.on - {on} | {off}, fills=fills)
        step.unskippable, step.replaces, step.undoes = True, (on, off), event_id
        # Only his points go. His goals stay in the score until the feed says whose they were.
        for scored in self.by_footballer[on].between(made.position, step.position):
            self._unpay(scored, step)

    def _can_undo(self, made: _Substitution) -> bool:
        """Not while either footballer is sent off, or is in a later substitution."""
        return all(
            each not in self.sent_off and self._substitutions_of[each][-1] is made
            for each in (made.off, made.on)
        )

    def _award_clean_sheets(self, action: str, step: Step) -> None:
        for keeper in self._keepers:
            if keeper in self.pitch.on and not self.goals[_OTHER_SIDE[self.sides[keeper]]]:
                self._score(self._new_action(keeper, action, self.ruleset.worth[action], (), step), step)
