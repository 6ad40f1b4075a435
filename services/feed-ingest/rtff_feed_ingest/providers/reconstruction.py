"""Makes a recording of a polled provider's saved reply, which times only its goals, cards and changes."""

from collections import Counter
from collections.abc import Sequence
from itertools import accumulate
from random import Random

import msgspec

from rtff_feed_ingest.providers.interface import UnreadableMatch, caveats, choose_match
from rtff_feed_ingest.providers.reconciled import LISTED, Reconciled
from rtff_feed_ingest.providers.snapshots import Incident, Snapshot
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE, PERIODS, Deed, Timeline, When
from rtff_shared.match_log import Action, ActionName, Recording, Substitution
from rtff_shared.pitch import Pitch, are_team_mates

FOUL_TO_KICK = REVIEW = 20
# What else a footballer earns by the same touch, for as long as his counters have any left.
COMPANIONS: dict[ActionName, tuple[ActionName, ...]] = {
    "key_pass": ("pass",),
    "tackle": ("duel_won",),
    "dribble": ("duel_won",),
    "fouled": ("duel_won",),
    "dribbled_past": ("duel_lost",),
    "foul": ("duel_lost",),
}


def reconstruct(snapshots: Sequence[Snapshot], wanted: str | None) -> Recording:
    # Of several replies about one match, the one that knows most.
    by_knowledge = sorted(
        snapshots,
        key=lambda each: (each.phase == "finished", sum(map(Counter.total, each.counters.values()))),
    )
    best = {each.fixture: each for each in (*snapshots, *by_knowledge)}
    snapshot = best[choose_match({id: each.title for id, each in best.items()}, wanted)]
    if snapshot.phase in ("scheduled", "postponed") or not (snapshot.period or snapshot.incidents):
        raise UnreadableMatch(f"{snapshot.title} has not been played: its status is {snapshot.status}.")
    if not snapshot.sheet.has_line_ups:
        raise UnreadableMatch(
            f"The reply has no line-ups for {snapshot.title}. Save one that has its line-ups, events and "
            "footballers' statistics."
        )
    if not snapshot.counters:
        caveats.warning("The reply has no footballers' statistics, so only its events will score.")
    recording = _Reconstruction(snapshot).timeline.recording(abandoned=snapshot.phase != "finished")
    if snapshot.phase in ("finished", "abandoned"):
        return recording
    caveats.warning("The match was not over (%s), so the log has no final whistle.", snapshot.status)
    return msgspec.structs.replace(recording, log=recording.log[:-1])


class _Reconstruction:
    """Times are seconds of play since kick-off until they are handed to the timeline."""

    def __init__(self, snapshot: Snapshot) -> None:
        self.timeline = Timeline(snapshot.sheet)
        self._reconciled = reconciled = Reconciled(snapshot, snapshot.sheet)
        self._dice = Random(snapshot.sheet.id)
        self._lengths = _lengths(snapshot)
        self._starts = dict(zip(PERIODS, accumulate(self._lengths.values(), initial=0), strict=False))
        self._end = sum(self._lengths.values())
        self._left = {who: each.copy() for who, each in snapshot.counters.items() if who in reconciled.sides}
        self._on = {each.id: 0.0 for each in snapshot.sheet.footballers if each.starter}
        self._off: dict[str, float] = {}
        self._pitch = Pitch.at_kick_off(snapshot.sheet)
        self._kicks: list[tuple[float, str, Deed]] = []
        for period, length in self._lengths.items():
            self.timeline.play_until(When(period, length))
        for incident in reconciled.incidents:
            self._tell(incident)
        self._tell_penalties()
        for who in self._left:
            self._spread(who)
        for correction in reconciled.corrections:
            caveats.warning(correction)
        for what, why in reconciled.disagreements().items():
            caveats.warning("%s do not add up. %s", what, why)
        for who in sorted(snapshot.counters.keys() - reconciled.sides.keys()):
            caveats.warning("Left out the statistics of footballer %s, who is not in the line-ups.", who)

    def _tell(self, incident: Incident) -> None:
        at, who = self._at(incident), incident.footballer
        if incident.kind == "substitution" and self._substitute(at, who, incident.other):
            return
        if incident.kind == "card_upgraded":
            return
        if incident.kind in ("substitution", "unknown") or who not in self._reconciled.sides:
            caveats.warning("Left out an event that cannot be scored: %s.", incident.text)
        elif incident.kind == "goal_cancelled":
            # No goal of his may come between the two, or it would be the one taken back.
            goal = self.timeline.act(self._when(at), who, "goal")
            alone = all(each.when != incident.when for each in self._reconciled.of("goal", by=who))
            self.timeline.chalk_off(self._when(at + REVIEW * alone), goal, None)
        elif incident.kind == "goal" and incident.other and incident.other not in self._reconciled.sides:
            caveats.warning("Left out an assist by somebody not in the line-ups: %s.", incident.text)
        earned = self._reconciled.actions(incident)
        for each in dict.fromkeys(footballer for footballer, _ in earned):
            deed = self.timeline.act(self._when(at), each)
            for action in (action for footballer, action in earned if footballer == each):
                is_counted = each in self._left and action not in (*LISTED, "penalty_missed")
                if self._take(each, action) or not is_counted:
                    deed.actions.append(action)
            if each == who and incident.penalty:
                self._kicks.append((at, who, deed))
        for each, action in earned:
            self._pitch.apply(Action("", at, each, action))
        if who in self._pitch.sent_off:
            self._off.setdefault(who, at)

    def _substitute(self, at: float, *pair: str) -> bool:
        for off, on in (pair, pair[::-1]):
            if self._pitch.can_substitute(off, on) and are_team_mates(self.timeline.sheet, off, on):
                self._pitch.apply(Substitution("", at, off, on))
                self._off[off] = self._on[on] = at
                self.timeline.substitute(self._when(at), off, on)
                return True
        return False

    def _tell_penalties(self) -> None:
        """Puts the foul, the kick and the save together. A saved penalty may be in the counters alone."""
        for who in self._left:
            while self._take(who, "penalty_missed"):
                fouls = [self._spell(each) for each in self._opponents_with(who, "penalty_conceded")]
                start, end = self._spell(who)
                overlaps = [(max(start, first), min(end, last)) for first, last in fouls]
                start, end = next((each for each in overlaps if each[0] < each[1]), (start, end))
                at = (start + end) / 2
                self._kicks.append((at, who, self.timeline.act(self._when(at), who, "penalty_missed")))
        for at, taker, kick in self._kicks:
            for who in self._opponents_with(taker, "penalty_conceded", at - FOUL_TO_KICK)[:1]:
                self._act(at - FOUL_TO_KICK, who, "penalty_conceded", "foul")
            if "penalty_missed" in kick.actions:
                keepers = self._opponents_with(taker, "penalty_saved", at)[:1]
                shot: ActionName = "shot_on_target" if keepers else "shot_off_target"
                kick.actions += [shot] if self._take(taker, shot) else []
                for who in keepers:
                    self._act(at, who, "penalty_saved", "save")

    def _opponents_with(self, taker: str, action: ActionName, at: float | None = None) -> list[str]:
        return [
            who
            for who, left in self._left.items()
            if left[action] > 0
            and self._reconciled.sides[who] != self._reconciled.sides[taker]
            and (at is None or self._spell(who)[0] <= at <= self._spell(who)[1])
        ]

    def _spread(self, who: str) -> None:
        """What is only counted falls at random, the same way each time, while he is on the pitch."""
        start, end = self._spell(who)
        for action in (*COMPANIONS, *self._left[who]):
            while action not in LISTED and self._left[who][action] > 0:
                at = start + (end - start) * self._dice.random()
                self._act(at, who, action, *COMPANIONS.get(action, ()))

    def _act(self, at: float, who: str, *actions: ActionName) -> None:
        self.timeline.act(self._when(at), who, *(each for each in actions if self._take(who, each)))

    def _take(self, who: str, action: ActionName) -> bool:
        if who not in self._left or self._left[who][action] <= 0:
            return False
        self._left[who][action] -= 1
        return True

    def _spell(self, who: str) -> tuple[float, float]:
        return self._on.get(who, self._end), self._off.get(who, self._end)

    def _at(self, incident: Incident) -> float:
        period, second = incident.when.period, incident.when.second
        if period not in self._lengths:
            return self._end
        in_the_interval = incident.kind == "substitution" and period > 1 and second == 0
        return self._starts[period] + (0 if in_the_interval else second + 30)

    def _when(self, at: float) -> When:
        period = max(each for each in self._lengths if each == 1 or self._starts[each] <= at)
        return When(period, min(max(at - self._starts[period], 0), self._lengths[period]))


def _lengths(snapshot: Snapshot) -> dict[int, float]:
    timed = [each.when for each in snapshot.incidents if each.when.period in PERIODS]
    last = max(snapshot.period, *(each.period for each in timed), 1)
    if snapshot.phase == "finished":
        last = 2 if last <= 2 else 4
    lengths: dict[int, float] = {
        each: 60 * (LAST_MINUTE[each] - FIRST_MINUTE[each]) for each in PERIODS[:last]
    }
    if snapshot.phase not in ("finished", "interval") and snapshot.clock:
        lengths[last] = snapshot.clock[0] + 1
    for when in (*timed, *(When(period, length - 60) for period, length in snapshot.lengths.items())):
        if when.period in lengths:
            lengths[when.period] = max(lengths[when.period], when.second + 60)
    return lengths
