"""Collects what happened, period by period, and writes it out as a match log."""

from collections import Counter
from dataclasses import dataclass
from itertools import count, pairwise

from rtff_feed_ingest.events import LONGEST_STEP
from rtff_feed_ingest.providers.conventions import stacked
from rtff_feed_ingest.providers.interface import UnreadableMatch, caveats
from rtff_shared.match_log import (
    Abandoned,
    Action,
    ActionName,
    Clock,
    FullTime,
    MatchEvent,
    PeriodEnded,
    PeriodStarted,
    Recording,
    Retraction,
    Sheet,
    Substitution,
    Team,
)
from rtff_shared.pitch import Pitch, are_team_mates

PERIODS = (1, 2, 3, 4)
# What the stadium clock shows when each period starts, and when it is due to end, in minutes.
FIRST_MINUTE = {1: 0, 2: 45, 3: 90, 4: 105}
LAST_MINUTE = {1: 45, 2: 90, 3: 105, 4: 120}
LONGEST_PERIOD = 4 * 3600
TICK_SECONDS = 10
# Two goals this close may be one that is listed twice.
SAME_GOAL = 120
# The hour is a landmark of any match, and gets a tick of its own.
SIXTIETH_MINUTE = 900
GOALS = frozenset({"goal", "own_goal"})


@dataclass(frozen=True, order=True)
class When:
    period: int
    second: float
    """Counted from the start of the period."""


@dataclass(eq=False)
class Deed:
    """One footballer's part in one incident."""

    when: When
    footballer: str
    actions: list[ActionName]


@dataclass(frozen=True)
class Change:
    when: When
    off: str
    on: str


@dataclass(frozen=True)
class Reversal:
    when: When
    goal: Deed
    assist: Deed | None


class Timeline:
    """Entries may come in any order; those at the same moment keep theirs. Shoot-outs are dropped."""

    def __init__(self, sheet: Sheet) -> None:
        self.sheet = sheet
        self._entries: list[Deed | Change | Reversal] = []
        self._lengths: dict[int, float] = {}
        self._booked: set[str] = set()
        self._slips: set[When] = set()

    def act(self, when: When, footballer: str, *actions: ActionName) -> Deed:
        deed = Deed(when, footballer, list(actions))
        self._add(deed)
        if "yellow_card" in actions and when.period in PERIODS:
            self._booked.add(footballer)
        return deed

    def second_yellow(self, when: When, footballer: str) -> None:
        """The rules make a red of a second yellow; if the provider missed the first, a red is sent."""
        self.act(when, footballer, "yellow_card" if footballer in self._booked else "red_card")

    def substitute(self, when: When, off: str, on: str) -> None:
        self._add(Change(when, off, on))

    def chalk_off(self, when: When, goal: Deed, assist: Deed | None) -> None:
        self._add(Reversal(when, goal, assist))

    def play_until(self, when: When) -> None:
        """The period lasted at least this long."""
        if when.period in PERIODS and not self._is_slip(when):
            self._lengths[when.period] = max(self._lengths.get(when.period, 0), when.second)

    def _is_slip(self, when: When) -> bool:
        """Over an hour past both the period's due end and all else in it."""
        if not abs(when.second) <= LONGEST_PERIOD:
            raise UnreadableMatch(
                f"An event is {when.second:g} seconds into period {when.period}; "
                f"the limit is {LONGEST_PERIOD}."
            )
        due = 60 * (LAST_MINUTE[when.period] - FIRST_MINUTE[when.period])
        if when.second <= max(due, self._lengths.get(when.period, 0)) + LONGEST_STEP:
            return False
        if when not in self._slips:
            self._slips.add(when)
            caveats.warning(
                "Left out what is timed %d seconds into period %d: over an hour of play past the clock.",
                when.second,
                when.period,
            )
        return True

    def length(self, period: int) -> float | None:
        return self._lengths.get(period)

    def dismissal(self, footballer: str) -> When | None:
        """When he is sent off, by what has been entered so far."""
        his = [each for each in self._entries if isinstance(each, Deed) and each.footballer == footballer]
        pitch = Pitch()
        for deed in sorted(his, key=lambda each: each.when):
            for action in deed.actions:
                pitch.apply(Action("", 0, footballer, action))
            if pitch.sent_off:
                return deed.when
        return None

    def check_score(self, provider: str, home: int, away: int) -> None:
        """Call it last, with the provider's own score. Drops a goal listed twice, and reports the rest."""
        for side, team, score in (("home", self.sheet.home, home), ("away", self.sheet.away, away)):
            goals = self._goals_for(team)
            repeats = [pair for pair in pairwise(goals) if _is_same_goal(*pair)]
            for first, again in repeats[: max(len(goals) - score, 0)]:
                self._drop_goal(again, first, team)
                goals.remove(again)
            if len(goals) != score:
                fault = "lack %d of the goals" if len(goals) < score else "have %d more than the goals"
                caveats.warning(
                    f"%s's events {fault} of its %s side.", provider, abs(score - len(goals)), side
                )

    def _deeds(self, action: ActionName) -> list[Deed]:
        return [each for each in self._entries if isinstance(each, Deed) and action in each.actions]

    def _goals_for(self, team: Team) -> list[Deed]:
        own = {each.id for each in team.footballers}
        opponents = {each.id for each in self.sheet.footballers} - own
        chalked_off = {each.goal for each in self._entries if isinstance(each, Reversal)}
        goals = [each for each in self._deeds("goal") if each.footballer in own and each not in chalked_off]
        goals += [each for each in self._deeds("own_goal") if each.footballer in opponents]
        return sorted(goals, key=lambda each: each.when)

    def _drop_goal(self, again: Deed, first: Deed, team: Team) -> None:
        self._entries.remove(again)
        own = {each.id for each in team.footballers}
        since = When(first.when.period, first.when.second - SAME_GOAL)
        assists = [
            each
            for each in self._deeds("assist")
            if each.footballer in own and since <= each.when <= again.when
            for _ in range(each.actions.count("assist"))
        ]
        if len(assists) > 1 and assists[-1].footballer == assists[-2].footballer:
            assists[-1].actions.remove("assist")
        minute = FIRST_MINUTE[again.when.period] + again.when.second // 60 + 1
        caveats.warning(
            "Left out a goal in minute %d: it is listed twice, and the score has it once.", minute
        )

    def recording(self, abandoned: bool = False) -> Recording:
        if not self._lengths:
            raise UnreadableMatch("The files hold no events of play.")
        last = max(self._lengths)
        needed = last if abandoned or self._has_golden_goal() else 2 if last <= 2 else 4
        for period in PERIODS[:needed]:
            if period not in self._lengths:
                raise UnreadableMatch(f"The match is incomplete: period {period} has no events.")
        self._check_names()
        writer = _Writer(self.sheet)
        entries = sorted(self._entries, key=lambda each: (each.when.period, each.when.second))
        for period in PERIODS[:last]:
            writer.start_period(period)
            for entry in entries:
                if entry.when.period == period:
                    writer.write(entry)
            writer.run_to(self._lengths[period])
            if period < last or not abandoned:
                writer.end_period()
        return Recording(match=self.sheet, log=writer.finish(abandoned))

    def _has_golden_goal(self) -> bool:
        return max(self._lengths) == 3 and any(
            isinstance(each, Deed) and each.when.period == 3 and GOALS.intersection(each.actions)
            for each in self._entries
        )

    def _check_names(self) -> None:
        known = {each.id for each in self.sheet.footballers}
        named = [each.footballer in known for each in self._entries if isinstance(each, Deed)]
        if named.count(False) > max(len(named) // 4, 5):
            raise UnreadableMatch(
                "The events name footballers who are not in the line-ups. Are both of one match?"
            )

    def _add(self, entry: Deed | Change | Reversal) -> None:
        if entry.when.period in PERIODS and not self._is_slip(entry.when):
            self.play_until(entry.when)
            self._entries.append(entry)


def _is_same_goal(first: Deed, second: Deed) -> bool:
    is_close = first.when.period == second.when.period and second.when.second - first.when.second <= SAME_GOAL
    return is_close and first.footballer == second.footballer


class _Writer:
    """Numbers the events, keeps the clock ticking, and lets through only what fits the pitch."""

    def __init__(self, sheet: Sheet) -> None:
        self._log: list[MatchEvent] = []
        self._ids = (f"e{number}" for number in count(1))
        self._at = self._period = self._period_start = 0
        self._sheet, self._pitch = sheet, Pitch.at_kick_off(sheet)
        self._known = {each.id: each.name for each in sheet.footballers}
        self._acted: Counter[str] = Counter()
        self._sent: dict[tuple[Deed, ActionName], str] = {}

    def start_period(self, period: int) -> None:
        self._period, self._period_start = period, self._at
        self._log.append(PeriodStarted(next(self._ids), self._at, period))  # type: ignore[arg-type]

    def end_period(self) -> None:
        self._log.append(PeriodEnded(next(self._ids), self._at, self._period))  # type: ignore[arg-type]

    def finish(self, abandoned: bool) -> tuple[MatchEvent, ...]:
        for who, actions in self._acted.items():
            if who not in self._known:
                caveats.warning("Left out %d actions of %r, who is not in the line-ups.", actions, who)
            elif who not in self._pitch.played:
                caveats.warning(
                    "%s has %d actions, but neither starts nor comes on.", self._known[who], actions
                )
        return (*self._log, (Abandoned if abandoned else FullTime)(next(self._ids), self._at))

    def run_to(self, second: float) -> None:
        target = self._period_start + int(max(second, 0))
        hour = self._period_start + SIXTIETH_MINUTE if self._period == 2 else -1
        while True:
            tick = self._log[-1].at + TICK_SECONDS
            if self._log[-1].at < hour:
                tick = min(tick, hour)
            if tick >= target:
                break
            self._log.append(Clock(next(self._ids), tick))
        self._at = target

    def write(self, entry: Deed | Change | Reversal) -> None:
        self.run_to(entry.when.second)
        if isinstance(entry, Deed):
            self._deed(entry)
        elif isinstance(entry, Change):
            self._change(entry)
        else:
            self._reversal(entry)

    def _deed(self, deed: Deed) -> None:
        who = deed.footballer
        if who not in self._known and GOALS.intersection(deed.actions):
            caveats.warning("Left out a goal in minute %d: its scorer is not in the line-ups.", self._minute)
        for action in stacked(deed.actions):
            is_card = action.endswith("_card")
            # A card may be shown to the bench.
            if not (is_card and who in self._known):
                self._acted[who] += 1
            if who not in self._known:
                continue
            if is_card and who in self._pitch.sent_off:
                name = self._known[who]
                caveats.warning(
                    "Left out a card for %s in minute %d: he had been sent off.", name, self._minute
                )
                continue
            self._sent[deed, action] = event_id = next(self._ids)
            self._log.append(Action(event_id, self._at, who, action))
            self._pitch.apply(self._log[-1])

    def _change(self, change: Change) -> None:
        off, on = change.off, change.on
        if self._pitch.can_substitute(off, on) and are_team_mates(self._sheet, off, on):
            self._log.append(Substitution(next(self._ids), self._at, off, on))
            self._pitch.apply(self._log[-1])
        else:
            caveats.warning(
                "Left out the substitution of %s for %s in minute %d: the rules do not allow it.",
                *(self._known.get(each, "somebody not in the line-ups") for each in (on, off)),
                self._minute,
            )

    @property
    def _minute(self) -> int:
        return FIRST_MINUTE[self._period] + (self._at - self._period_start) // 60 + 1

    def _reversal(self, reversal: Reversal) -> None:
        if (reversal.goal, "goal") not in self._sent:
            return
        self._log.append(Action(next(self._ids), self._at, reversal.goal.footballer, "goal_chalked_off"))
        taken_back = [self._sent.get((reversal.goal, "shot_on_target"))]
        if reversal.assist:
            taken_back.append(self._sent.get((reversal.assist, "assist")))
        self._log.extend(Retraction(next(self._ids), self._at, each) for each in taken_back if each)
