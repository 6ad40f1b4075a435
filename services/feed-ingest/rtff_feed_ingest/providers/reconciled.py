"""A snapshot's incidents, with the provider's repetitions and leftovers taken out."""

from dataclasses import replace
from itertools import pairwise

from rtff_feed_ingest.providers.snapshots import SIDES, Incident, Snapshot, sides
from rtff_shared.match_log import ActionName, Sheet

LONGEST_REVIEW = 300
SAME_REVIEW = 120
# These come from the list of incidents, which is sooner and has their minutes. The rest are counted.
LISTED: tuple[ActionName, ...] = ("goal", "assist", "own_goal", "yellow_card", "red_card")


class Reconciled:
    """`incidents` are in order; a second yellow is a `yellow_card`, with no red beside it."""

    def __init__(self, snapshot: Snapshot, sheet: Sheet) -> None:
        self.score = snapshot.score
        self.sides = sides(sheet)
        self.incidents = _in_order(snapshot, sheet)
        self._drop_repeated_reviews()
        self._drop_goals_beyond_the_score()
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

    def lacks_a_goal(self, side: int) -> bool:
        """Whether the scoreboard has a goal that is not listed."""
        return self.score is not None and self.score[side] > len(self.goals(side))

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
            goals = self.goals(side)
            firsts = {(each.footballer, each.when): each for each in reversed(goals)}.values()
            suspects = [each for each in goals if each in cancelled or each not in firsts]
            for each in suspects[: max(len(goals) - self.score[side], 0)]:
                self.incidents.remove(each)

    def _settle_cards(self, footballer: str) -> None:
        cards = self.of("yellow_card", "second_yellow", "red_card", by=footballer)
        yellows = [each for each in cards if each.kind == "yellow_card"]
        dismissal = next((each for each in cards if each.kind != "yellow_card"), None)
        if dismissal is None:
            # The same card listed twice must not send him off.
            kept = list({each.when: each for each in yellows}.values())[:2]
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
