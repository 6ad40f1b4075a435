"""The provider's present word minus what was already sent: new actions, substitutions and retractions."""

from collections import Counter, defaultdict
from collections.abc import Mapping
from copy import deepcopy

from rtff_feed_ingest.following.memory import Memory
from rtff_feed_ingest.following.new_play import NewPlay, Place, stadium_clock
from rtff_feed_ingest.following.sent import Account, Sent, new_id
from rtff_feed_ingest.following.undoing import withdrawn_substitutions
from rtff_feed_ingest.progress import Progress
from rtff_feed_ingest.providers.conventions import STACKING_ORDER
from rtff_feed_ingest.providers.reconciled import LISTED, SAME_REVIEW, Reconciled
from rtff_feed_ingest.providers.snapshots import SIDES, Counters, Incident, Snapshot
from rtff_shared.match_log import (
    MAX_CORRECTIONS,
    Action,
    ActionName,
    MatchEvent,
    Retraction,
    Substitution,
    SubstitutionUndone,
)

UNKNOWN_SCORERS = ("unknown-home", "unknown-away")
"""They get the goals that the scoreboard has and nobody on the sheet does, lest a clean sheet be false."""
COUNTED = tuple(each for each in STACKING_ORDER if each not in (*LISTED, "goal_chalked_off"))
GOALS: tuple[ActionName, ...] = ("goal", "own_goal")
# A cancellation often comes before its goal leaves the list, and waits for that so many seconds of play.
REVIEW_WAIT = 180
# More than this many actions do not vanish at once: the footballer's line is missing from the reply.
MOST_WITHDRAWN = 3

Key = tuple[str, ActionName]
Placed = list[tuple[Place, MatchEvent]]


def unknown_scorers(sides: Mapping[str, int]) -> tuple[str, ...]:
    """The home side's first. Each stays with his team if the provider swaps home and away."""
    is_swapped = any(sides.get(who, side) != side for side, who in enumerate(UNKNOWN_SCORERS))
    return UNKNOWN_SCORERS[::-1] if is_swapped else UNKNOWN_SCORERS


class Difference:
    """Works out `events` and `parked`, and brings the memory up to date with them."""

    def __init__(
        self, memory: Memory, snapshot: Snapshot, reconciled: Reconciled, progress: Progress, play: NewPlay
    ) -> None:
        self.parked: dict[str, str] = {}
        """What cannot be scored, and why."""
        self._memory, self._accounts = memory, memory.accounts
        self._snapshot, self._reconciled, self._play = snapshot, reconciled, play
        self._progress = deepcopy(progress)
        self._unknown_scorers = unknown_scorers(reconciled.sides)
        self._before: Placed = []
        self._listed: Placed = []
        self._after: Placed = []
        self._arrivals: dict[str, Place] = {}
        self._departures: dict[str, Place] = {}
        self._goals: dict[str, Place] = {}

    def events(self, gives_up_on_scorers: bool) -> list[MatchEvent]:
        self._undo_substitutions()
        # With an empty list there is nothing to compare, unless a goalless scoreboard bears it out.
        if self._snapshot.lists_events:
            self._compare_lists(LISTED)
            self.parked |= self._reconciled.disagreements()
        elif self._snapshot.score == (0, 0):
            self._compare_lists((*GOALS, "assist"))
        elif self._reconciled.of("goal"):
            # The final statistics have named the scorers.
            self._compare_lists(("goal",))
        for side in SIDES:
            self._balance_score(side, gives_up_on_scorers)
        for footballer, counters in self._counters().items():
            self._compare_counters(footballer, counters)
        placed = [*self._play.whistles, *self._before, *self._listed, *self._after]
        return [event for _, event in sorted(placed, key=lambda each: each[0])]

    def _undo_substitutions(self) -> None:
        progress, first = self._progress, self._play.first
        for id in withdrawn_substitutions(self._memory, self._snapshot, progress):
            # Half of the corrections that a log may hold are the operator's.
            if progress.can_undo(id) and progress.corrections < MAX_CORRECTIONS // 2:
                self._before.append((first, undo := SubstitutionUndone(new_id(), first.at, id)))
                progress.apply(undo)
            else:
                off, on = progress.substitutions[progress.substitution_ids.index(id)]
                why = "The provider has withdrawn this substitution, and it could not be undone."
                self.parked[f"Footballer {on} on for {off}"] = why

    def _compare_lists(self, actions: tuple[ActionName, ...]) -> None:
        reconciled = self._reconciled
        wanted: dict[Key, list[Incident]] = defaultdict(list)
        for incident in reconciled.incidents:
            for key in reconciled.actions(incident):
                wanted[key].append(incident)
        new: set[tuple[Incident, Key]] = set()
        gone: list[tuple[Key, Sent]] = []
        for key in dict.fromkeys([*wanted, *((who, action) for who, action, _ in self._accounts)]):
            if key[1] in actions and key[0] not in UNKNOWN_SCORERS:
                clocks = [stadium_clock(each.when) for each in wanted[key]]
                indexes, missing = self._accounts.of(*key).compare(clocks)
                new |= {(wanted[key][index], key) for index in indexes}
                gone += [(key, each) for each in missing]
        reviews = [each for each in reconciled.of("goal_cancelled") if not self._is_dealt_with(each)]
        lingering = self._still_on_the_scoreboard(gone)
        for key, sent in gone:
            if (key, sent) not in lingering:
                self._withdraw_listed(key, sent, reviews)
        for incident in reconciled.incidents:
            if incident in reviews:
                self._cancel_unreported_goal(incident, [who for (who, _), _ in lingering])
            elif incident.kind != "goal_cancelled":
                self._tell(incident, [key for key in reconciled.actions(incident) if (incident, key) in new])

    def _still_on_the_scoreboard(self, gone: list[tuple[Key, Sent]]) -> list[tuple[Key, Sent]]:
        """Goals that are missing only from the list, as while one is being edited, and their assists."""
        goals: list[tuple[Key, Sent]] = []
        for side in SIDES:
            named = sum(bool(each.footballer) for each in self._reconciled.goals(side))
            missing = [(key, sent) for key, sent in gone if key[1] in GOALS and self._gainer(key) == side]
            goals += missing[: max(self._score(side) - named, 0)]
        clocks = {sent.clock for _, sent in goals}
        return goals + [(key, sent) for key, sent in gone if key[1] == "assist" and sent.clock in clocks]

    def _withdraw_listed(self, key: Key, sent: Sent, reviews: list[Incident]) -> None:
        who, action = key
        account = self._accounts.of(who, action)
        if action == "yellow_card":
            # The rules made a red of his later yellow, and only retracting that one undoes it.
            later = next(each for each in reversed(account.sent) if not each.struck_out)
            sent.clock, later.clock, sent = later.clock, sent.clock, later
        if not (id := account.withdraw(sent)):
            return
        place, side = self._play.first, self._reconciled.sides[who]
        event: MatchEvent = Retraction(new_id(), place.at, id)
        his_goals = [each.id for each in self._progress.incidents if (each.footballer, each.action) == key]
        for review in reviews if action in GOALS else ():
            is_his = review.footballer == who if review.footballer else review.side == side
            # Chalking off takes back his latest goal, whichever was meant.
            if is_his and his_goals[-1:] == [id]:
                reviews.remove(review)
                if self._deal_with(review, who) and action == "goal":
                    event = Action(new_id(), place.at, who, "goal_chalked_off")
                break
        self._before.append((place, event))
        self._progress.apply(event)

    def _cancel_unreported_goal(self, review: Incident, lingering: list[str]) -> None:
        who, play = review.footballer, self._play
        is_fresh = play.clock(play.last) - stadium_clock(review.when) < REVIEW_WAIT
        may_yet_go = self._reconciled.reviewed_goals(review) or who in lingering
        if may_yet_go and is_fresh and self._snapshot.phase == "playing":
            return
        if who not in self._reconciled.sides:
            self.parked[review.text] = "The footballer is not on the team sheet."
        elif self._deal_with(review, who):
            place = play.place(review.when)
            self._list(place, Action(new_id(), place.at, who, "goal"))
            self._list(place, Action(new_id(), place.at, who, "goal_chalked_off"))

    def _is_dealt_with(self, review: Incident) -> bool:
        clock = stadium_clock(review.when)
        return any(
            side == review.side and abs(at - clock) <= SAME_REVIEW for side, at in self._memory.reviews
        )

    def _deal_with(self, review: Incident, footballer: str) -> bool:
        """False if the operator has already chalked it off."""
        clock = stadium_clock(review.when)
        self._memory.reviews.append((review.side, clock))
        return bool(self._accounts.of(footballer, "goal_chalked_off").add("goal_chalked_off", clock))

    def _tell(self, incident: Incident, new: list[Key]) -> None:
        place = self._play.place(incident.when)
        if incident.kind == "unknown":
            self.parked[incident.text] = "The kind of event is unknown."
        elif incident.kind == "substitution":
            self._substitute(incident, place)
        elif incident.kind != "card_upgraded" and incident.footballer not in self._reconciled.sides:
            self.parked[incident.text] = "The footballer is not on the team sheet."
        elif incident.kind == "goal" and incident.other and incident.other not in self._reconciled.sides:
            self.parked[incident.text] = "The footballer who gave the assist is not on the team sheet."
        for who, action in new:
            if id := self._accounts.of(who, action).add(action, stadium_clock(incident.when)):
                self._list(place, Action(id, place.at, who, action))
                if action == "goal":
                    self._goals[who] = place
                elif who in self._progress.sent_off:
                    self._departures.setdefault(who, place)

    def _substitute(self, incident: Incident, place: Place) -> None:
        """Providers put the two either way round, so the pitch decides."""
        pair, sides = (incident.footballer, incident.other), self._reconciled.sides
        if frozenset(pair) in self._memory.undone_by_hand:
            return
        for off, on in (pair, pair[::-1]):
            if self._progress.can_substitute(off, on) and sides.get(on) == sides[off]:
                self._list(place, Substitution(new_id(), place.at, off, on))
                self._departures[off] = self._arrivals[on] = place
                return
        if not set(pair) <= sides.keys():
            self.parked[incident.text] = "A footballer in this substitution is not on the team sheet."
        elif set(pair) not in map(set, self._progress.substitutions):
            self.parked[incident.text] = "This substitution does not fit who is on the pitch."

    def _list(self, place: Place, event: MatchEvent) -> None:
        self._listed.append((place, event))
        self._progress.apply(event)

    def _balance_score(self, side: int, gives_up: bool) -> None:
        who = self._unknown_scorers[side]
        account = self._accounts.of(who, "goal")
        credited = sum(
            len(each.entered) + sum(not (sent.struck_out and sent.unlisted) for sent in each.sent)
            for footballer, action, each in self._accounts
            if action in GOALS and footballer not in UNKNOWN_SCORERS
            if self._gainer((footballer, action)) == side
        )
        wanted = max(self._score(side) - credited, 0)
        if not gives_up:
            scorers = [each.footballer for each in self._reconciled.goals(side)]
            strangers = sum(each not in ("", *self._reconciled.sides) for each in scorers)
            wanted = min(wanted, max(len(account.sent), strangers))
        if self._snapshot.score is not None or self._snapshot.lists_events:
            self._count(who, "goal", account, wanted)

    def _counters(self) -> dict[str, Counters]:
        """Of those footballers for whom the reply can be believed."""
        reconciled, given = self._reconciled, self._snapshot.counters
        for who in given.keys() - reconciled.sides.keys():
            self.parked[f"Statistics of footballer {who}"] = "The footballer is not on the team sheet."
        implied: dict[str, Counters] = defaultdict(Counter)
        for who, action in (key for incident in reconciled.incidents for key in reconciled.actions(incident)):
            implied[who][action] += 1
        present = {reconciled.sides.get(who) for who in given}
        believed = {}
        for who, side in reconciled.sides.items():
            if side in present and (who in given or self._may_have_nothing(who)):
                # A saved penalty may be in the counters alone, and a missed one in the list alone.
                missed: Counters = Counter({"penalty_missed": implied[who]["penalty_missed"]})
                if not self._snapshot.lists_events:
                    missed["penalty_missed"] = len(self._accounts.of(who, "penalty_missed").sent)
                believed[who] = given.get(who, Counter()) | missed
            elif side not in self._memory.counted_sides and self._snapshot.lists_events:
                believed[who] = implied[who]
        return believed

    def _may_have_nothing(self, who: str) -> bool:
        accounts = self._accounts.by_footballer.get(who, {})
        standing = sum(len(each.sent) for action, each in accounts.items() if action in COUNTED)
        return standing <= MOST_WITHDRAWN or self._snapshot.phase == "finished"

    def _compare_counters(self, who: str, counters: Counters) -> None:
        for action in COUNTED:
            if counters[action] or action in self._accounts.by_footballer.get(who, ()):
                self._count(who, action, self._accounts.of(who, action), counters[action])

    def _count(self, who: str, action: ActionName, account: Account, wanted: int) -> None:
        if len(account.sent) == wanted:
            return
        play = self._play
        while len(account.sent) > wanted:
            if id := account.withdraw(account.likeliest_withdrawn()):
                self._before.append((play.first, Retraction(new_id(), play.first.at, id)))
        first, last = self._arrivals.get(who, play.first), self._departures.get(who, play.last)
        places = play.spread(wanted - len(account.sent), first, max(first, last))
        if action == "shot_on_target" and places and who in self._goals:
            places[-1] = self._goals[who]
        for place in places:
            if id := account.add(action, play.clock(place)):
                follows = place in (self._arrivals.get(who), self._goals.get(who))
                (self._after if follows else self._before).append((place, Action(id, place.at, who, action)))

    def _score(self, side: int) -> int:
        score = self._snapshot.score
        return len(self._reconciled.goals(side)) if score is None else score[side]

    def _gainer(self, key: Key) -> int:
        return self._reconciled.sides[key[0]] ^ (key[1] == "own_goal")
