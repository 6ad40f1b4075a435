"""A snapshot's incidents, checked against its own score and counters, with no repetitions or leftovers."""

from collections import Counter
from dataclasses import replace
from itertools import combinations, pairwise

from rtff_feed_ingest.providers.snapshots import SIDES, UNTIMED, Incident, Snapshot, sides
from rtff_shared.match_log import ActionName, Sheet

LONGEST_REVIEW = 300
SAME_REVIEW = SAME_INCIDENT = 120
# These come from the list of incidents, which is sooner and has their minutes. The rest are counted.
LISTED: tuple[ActionName, ...] = ("goal", "assist", "own_goal", "yellow_card", "red_card")


class Reconciled:
    """`incidents` are in order; a second yellow is a `yellow_card`, with no red beside it."""

    def __init__(self, snapshot: Snapshot, sheet: Sheet) -> None:
        self.score = snapshot.score
        self.sides = sides(sheet)
        self.incidents = _in_order(snapshot, sheet)
        self.corrections: list[str] = []
        """What was put right, in words."""
        self._counters, self._is_finished = snapshot.counters, snapshot.phase == "finished"
        self._names = {each.id: each.name for each in sheet.footballers}
        self._teams = (sheet.home.name, sheet.away.name)
        self._drop_repeated_reviews()
        self._drop_repeated_misses()
        self._drop_goals_beyond_the_score()
        if self._is_finished:
            self._add_goals_from_the_counters()
        for footballer in {each.footballer for each in self.of("yellow_card", "second_yellow", "red_card")}:
            if footballer:
                self._settle_cards(footballer)

    def of(self, *kinds: str, by: str | None = None) -> list[Incident]:
        return [each for each in self.incidents if each.kind in kinds and by in (None, each.footballer)]

    def side(self, incident: Incident) -> int | None:
        """The team that gains by it."""
        if incident.footballer not in self.sides:
            return incident.side
        side = self.sides[incident.footballer]
        return 1 - side if incident.kind == "own_goal" else side

    def goals(self, side: int) -> list[Incident]:
        return [each for each in self.of("goal", "own_goal") if self.side(each) == side]

    def actions(self, incident: Incident) -> list[tuple[str, ActionName]]:
        """Who earns what by it, counted actions included."""
        who, other = incident.footballer, incident.other
        if incident.kind == "goal":
            earned: list[tuple[str, ActionName]] = [(who, "goal"), (who, "shot_on_target")]
            if other != who and not incident.penalty and self.sides.get(other, -1) == self.side(incident):
                earned += [(other, "assist"), (other, "key_pass"), (other, "pass")]
            return [each for each in earned if each[0] in self.sides]
        if who in self.sides and incident.kind in ("own_goal", "penalty_missed", "yellow_card", "red_card"):
            return [(who, incident.kind)]
        return []

    def reviewed_goals(self, review: Incident) -> list[Incident]:
        """The listed goals that this cancellation could be about."""
        return [
            each
            for each in self.of("goal", "own_goal")
            if (each.footballer == review.footballer or (not review.footballer and each.side == review.side))
            and _just_before(each, review, LONGEST_REVIEW)
        ]

    def disagreements(self) -> dict[str, str]:
        """What could not be put right, and why. In play the counters lag, so they are not yet compared."""
        found = {}
        for side, goals in zip(SIDES, self.score or (), strict=False):
            listed = len(self.goals(side))
            if listed > goals or (listed < goals and self._is_finished):
                why = f"The score has {goals}, and the events have {listed}."
                found[f"The goals of {self._teams[side]}"] = why
        earned = Counter(key for incident in self.incidents for key in self.actions(incident))
        for who in sorted(self._counters.keys() & self.sides.keys()) if self._is_finished else ():
            # A second yellow is counted as a red, and may be counted as a yellow too.
            earned[who, "red_card"] += earned[who, "yellow_card"] > 1
            earned[who, "yellow_card"] += bool(earned[who, "yellow_card"] and earned[who, "red_card"])
            for action in LISTED:
                if self._counted(who, action) > earned[who, action]:
                    why = f"The statistics have {self._counted(who, action)}, and the events have fewer."
                    found[f"The {action.replace('_', ' ')}s of {self._names[who]}"] = why
        return found

    def _counted(self, footballer: str, action: ActionName) -> int:
        return self._counters.get(footballer, Counter())[action]

    def _drop(self, incident: Incident, why: str) -> None:
        self.incidents.remove(incident)
        self.corrections.append(f"Left out {why}: {incident.text}.")

    def _drop_repeated_misses(self) -> None:
        for first, second in pairwise(self.of("penalty_missed")):
            is_repeat = first.footballer == second.footballer and _just_before(first, second, SAME_INCIDENT)
            if is_repeat and self._counted(first.footballer, "penalty_missed") < 2:
                self._drop(second, "a missed penalty that is listed twice")

    def _drop_repeated_reviews(self) -> None:
        reviews = self.of("goal_cancelled")
        for first, second in pairwise(reviews):
            is_his = first.footballer == second.footballer and first.side == second.side
            if is_his and _just_before(first, second, SAME_REVIEW):
                self.incidents.remove(second)

    def _drop_goals_beyond_the_score(self) -> None:
        if self.score is None:
            return
        cancelled = [goal for each in self.of("goal_cancelled") for goal in self.reviewed_goals(each)[-1:]]
        for side in SIDES:
            while len(goals := self.goals(side)) > self.score[side]:
                if stale := [each for each in goals if each in cancelled]:
                    self.incidents.remove(stale[0])
                elif suspects := self._doubtful_goals(goals):
                    self._drop(suspects[0], "a goal that the score does not have")
                else:
                    break

    def _doubtful_goals(self, goals: list[Incident]) -> list[Incident]:
        """Likeliest first: one listed again, one listed under two scorers, one that the counters lack."""
        close = [
            (one, other) for one, other in combinations(goals, 2) if _just_before(one, other, SAME_INCIDENT)
        ]
        close.sort(key=lambda pair: pair[1].when.second - pair[0].when.second)
        listed = Counter(each.footballer for each in goals if each.kind == "goal")
        uncounted = [
            each
            for each in reversed(goals)
            if self._counters and listed[each.footballer] > self._counted(each.footballer, "goal")
        ]
        return [
            *(other for one, other in close if one.footballer == other.footballer),
            *(each for each in uncounted if any(each in pair for pair in close)),
            *(other for _, other in close),
            *(uncounted if self._is_finished else ()),
        ]

    def _add_goals_from_the_counters(self) -> None:
        """Only where they make up the score exactly."""
        for side, goals in zip(SIDES, self.score or (), strict=False):
            team = [who for who in self.sides if self.sides[who] == side]
            owed = Counter({who: self._counted(who, "goal") - len(self.of("goal", by=who)) for who in team})
            scorers = list(owed.elements())
            for who in scorers if len(scorers) == goals - len(self.goals(side)) else ():
                self.incidents.append(Incident("goal", UNTIMED, side, who))
                self.corrections.append(
                    f"A goal by {self._names[who]} is in the score and the statistics, not in the events. "
                    "It is put at the end of the match."
                )

    def _settle_cards(self, footballer: str) -> None:
        cards = self.of("yellow_card", "second_yellow", "red_card", by=footballer)
        yellows = [each for each in cards if each.kind == "yellow_card"]
        dismissal = next((each for each in cards if each.kind != "yellow_card"), None)
        if dismissal is None:
            # The same card listed twice must not send him off.
            kept = list({each.when: each for each in yellows}.values())[:2]
            if len(kept) == 2 and self._is_one_booking(*kept):
                kept.pop()
            if len(kept) < len(yellows):
                self.corrections.append(f"Left out a yellow card that is listed twice: {yellows[-1].text}.")
        else:
            yellows = [each for each in yellows if each.when <= dismissal.when]
            if self.of("card_upgraded", by=footballer):
                yellows = [each for each in yellows if not _just_before(each, dismissal, LONGEST_REVIEW)]
            is_second = len(yellows) > 1 or (yellows and any(each.kind == "second_yellow" for each in cards))
            kept = [*yellows[:1], replace(dismissal, kind="yellow_card" if is_second else "red_card")]
        place = {card.when: self.incidents.index(card) for card in cards}
        for card in reversed(kept):
            self.incidents.insert(place[card.when] + 1, replace(card))
        self.incidents = [each for each in self.incidents if each not in cards]

    def _is_one_booking(self, first: Incident, second: Incident) -> bool:
        yellows, reds = (self._counted(first.footballer, each) for each in ("yellow_card", "red_card"))
        if yellows > 1 or reds:
            return False
        return _just_before(first, second, SAME_INCIDENT) or (self._is_finished and yellows == 1)


def _in_order(snapshot: Snapshot, sheet: Sheet) -> list[Incident]:
    """Within a minute, a footballer does what he does before he goes off, or after he comes on."""
    starters = {each.id for each in sheet.footballers if each.starter}
    changes = [each for each in snapshot.incidents if each.kind == "substitution"]
    arrivals = {who: each.when for each in changes[::-1] for who in {each.footballer, each.other} - starters}

    def rank(incident: Incident) -> int:
        if incident.kind == "substitution":
            return 1
        return 2 if incident.when in (arrivals.get(incident.footballer), arrivals.get(incident.other)) else 0

    return sorted(snapshot.incidents, key=lambda each: (each.when, rank(each)))


def _just_before(first: Incident, second: Incident, seconds: float) -> bool:
    return first.when.period == second.when.period and 0 <= second.when.second - first.when.second <= seconds
