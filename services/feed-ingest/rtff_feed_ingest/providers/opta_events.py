"""What Opta's events are worth. F24 and Stats Perform's MA3 use the same numbers."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

from rtff_feed_ingest.providers.interface import caveats, without_repeats
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, Deed, Timeline, When
from rtff_shared.match_log import ActionName, Position, Sheet

# Types of event.
PASS, OFFSIDE_PASS, TAKE_ON, FOUL, TACKLE, INTERCEPTION, SAVE = 1, 2, 3, 4, 7, 8, 10
MISS, POST, ATTEMPT_SAVED, GOAL, CARD, PLAYER_OFF, PLAYER_ON = range(13, 20)
PERIOD_END, PERIOD_START, LINE_UP, DELETED, AERIAL, CHALLENGE, DISPOSSESSED = 30, 32, 34, 43, 44, 45, 50
PENALTY_FACED, DELETED_AFTER_REVIEW = 58, 84

# Qualifiers.
CAUGHT_OFFSIDE, PENALTY, OWN_GOAL, INVOLVED, YELLOW, SECOND_YELLOW, RED = 7, 9, 28, 30, 31, 32, 33
PLAYER_POSITION, RELATED_EVENT, SHIRT, BLOCKED, OUTFIELD_BLOCK = 44, 55, 59, 82, 94
VOID, KEPT_OUT, LED_TO_SHOT, TYPE_BEFORE_REVIEW = 171, 187, 210, 436

# The most seconds between the two halves of a substitution.
LONGEST_CHANGE = 120

POSITIONS: dict[str, Position] = {
    "Goalkeeper": "GK",
    "Defender": "DF",
    "Wing Back": "DF",
    "Midfielder": "MF",
    "Defensive Midfielder": "MF",
    "Attacking Midfielder": "MF",
    "Striker": "FW",
    "Forward": "FW",
    "Attacker": "FW",
}
# Opta numbers the intervals too. What happens in one is put at the start of the period after it.
AFTER_INTERVAL = {16: 1, 10: 2, 11: 3, 12: 4}
# What an event is worth when it failed, and when it succeeded.
BY_OUTCOME: dict[int, tuple[tuple[ActionName, ...], tuple[ActionName, ...]]] = {
    PASS: ((), ("pass",)),
    TAKE_ON: (("duel_lost",), ("dribble", "duel_won")),
    FOUL: (("foul", "duel_lost"), ("fouled", "duel_won")),
    AERIAL: (("duel_lost",), ("duel_won",)),
}
PLAIN: dict[int, tuple[ActionName, ...]] = {
    TACKLE: ("tackle", "duel_won"),
    INTERCEPTION: ("interception",),
    CHALLENGE: ("dribbled_past", "duel_lost"),
    DISPOSSESSED: ("duel_lost",),
}


@dataclass(eq=False)
class Event:
    number: str
    """Unique within the team."""
    type: int
    period: int
    clock: int
    """Seconds on the stadium clock."""
    team: str
    player: str
    succeeded: bool
    qualifiers: dict[int, str]
    assist: bool = False
    key_pass: bool = False

    @property
    def id(self) -> tuple[str, str, str] | None:
        return None if self.number in ("", "0") else (self.team, self.number, self.player)

    @property
    def when(self) -> When:
        if self.period in AFTER_INTERVAL:
            return When(AFTER_INTERVAL[self.period], -1)
        return When(self.period, max(self.clock - 60 * FIRST_MINUTE.get(self.period, 0), 0))

    @property
    def is_chalked_off(self) -> bool:
        was_goal = self.qualifiers.get(TYPE_BEFORE_REVIEW) == str(GOAL) and OWN_GOAL not in self.qualifiers
        return self.type == DELETED_AFTER_REVIEW and was_goal

    @property
    def is_shot(self) -> bool:
        return self.type in (MISS, POST, ATTEMPT_SAVED, GOAL) or self.is_chalked_off


def add_events(timeline: Timeline, events: list[Event]) -> None:
    events = without_repeats(events, lambda each: each.id)
    played = {each.period for each in events if each.period in FIRST_MINUTE and each.type != DELETED}
    events = [each for each in events if each.when.period in played and each.type != DELETED]
    events.sort(key=lambda each: each.when)
    deeds: dict[Event, Deed] = {}
    replaced = _replaced(timeline.sheet, events)
    for event in events:
        if event.type in (PERIOD_START, PERIOD_END):
            timeline.play_until(event.when)
        elif event.type == OFFSIDE_PASS and event.qualifiers.get(CAUGHT_OFFSIDE):
            timeline.act(event.when, event.qualifiers[CAUGHT_OFFSIDE].strip(), "offside")
        elif event.type == CARD and SECOND_YELLOW in event.qualifiers:
            timeline.second_yellow(event.when, event.player)
        elif event in replaced:
            timeline.substitute(event.when, replaced[event].player, event.player)
        elif event.player and (actions := list(_actions(event))):
            deeds[event] = timeline.act(event.when, event.player, *actions)
    for index, shot in enumerate(events):
        if shot not in deeds or not shot.is_shot:
            continue
        before, after = events[max(index - 20, 0) : index][::-1], events[index + 1 : index + 21]
        if "goal" in deeds[shot].actions:
            assist = _assist(shot, before, deeds)
            if shot.is_chalked_off:
                restart = next((each for each in after if each.type in (PASS, PERIOD_END)), shot)
                timeline.chalk_off(restart.when, deeds[shot], assist)
        elif shot.type in (ATTEMPT_SAVED, POST) and PENALTY in shot.qualifiers:
            _penalty_saved(timeline, shot, after + before, deeds)


def _actions(event: Event) -> Iterator[ActionName]:
    marks = event.qualifiers
    yield from PLAIN.get(event.type, ())
    yield from BY_OUTCOME.get(event.type, ((), ()))[event.succeeded]
    if (LED_TO_SHOT in marks or event.assist or event.key_pass) and event.type != DELETED_AFTER_REVIEW:
        yield "key_pass"
    if event.type == FOUL and PENALTY in marks and not event.succeeded:
        yield "penalty_conceded"
    elif event.type == SAVE:
        yield "block" if OUTFIELD_BLOCK in marks else "save"
    elif event.type == GOAL and OWN_GOAL in marks:
        yield "own_goal"
    elif event.type == GOAL or event.is_chalked_off:
        yield from ("goal", "shot_on_target")
    elif event.is_shot:
        if PENALTY in marks:
            yield "penalty_missed"
        if BLOCKED not in marks:
            yield "shot_on_target" if event.type == ATTEMPT_SAVED else "shot_off_target"
    # A red that is rescinded later still took him off the pitch.
    elif event.type == CARD and RED in marks:
        yield "red_card"
    elif event.type == CARD and YELLOW in marks and VOID not in marks:
        yield "yellow_card"


def _replaced(sheet: Sheet, events: list[Event]) -> dict[Event, Event]:
    """For each coming on, the going off: the one that it names, or else one at about the same time."""
    offs, ons = ([each for each in events if each.type == kind] for kind in (PLAYER_OFF, PLAYER_ON))
    numbered = {(each.team, each.number): each for each in offs}
    pairs = {on: off for on in ons if (off := numbered.get((on.team, on.qualifiers.get(RELATED_EVENT, "-"))))}
    for on in (each for each in ons if each not in pairs):
        going = [each for each in offs if each not in pairs.values() and _gap(each, on) <= LONGEST_CHANGE]
        coming = [each for each in ons if each not in pairs and _gap(each, on) <= LONGEST_CHANGE]
        if len(going) == len(coming):
            pairs[on] = going[coming.index(on)]
        elif (
            going and (off := min(going, key=partial(_gap, on))) and min(coming, key=partial(_gap, off)) is on
        ):
            pairs[on] = off
    names = {each.id: each.name for each in sheet.footballers}
    for lone in (each for each in offs + ons if each not in pairs and each not in pairs.values()):
        caveats.warning(
            "Left out half a substitution in minute %d: %s %s.",
            lone.clock // 60 + 1,
            names.get(lone.player, repr(lone.player)),
            "goes off, and nobody comes on" if lone in offs else "comes on, and nobody goes off",
        )
    return pairs


def _gap(one: Event, other: Event) -> float:
    """Seconds between two events of one team. An interval takes no time."""
    if one.team != other.team:
        return math.inf
    first, second = sorted((one.when, other.when))
    if first.period == second.period:
        return second.second - first.second
    left = 60 * FIRST_MINUTE[second.period] - 60 * FIRST_MINUTE[first.period] - first.second
    return max(left, 0) + second.second


def _assist(goal: Event, before: list[Event], deeds: dict[Event, Deed]) -> Deed | None:
    """The key pass since the team's last shot, unless Opta says that it led to some other shot."""
    for event in before:
        if event.team != goal.team or event.player == goal.player:
            continue
        is_named = event.number == goal.qualifiers.get(RELATED_EVENT)
        if event in deeds and "key_pass" in deeds[event].actions:
            led_elsewhere = event.key_pass or event.qualifiers.get(LED_TO_SHOT) not in (None, "", str(GOAL))
            is_recent = event.period == goal.period and goal.clock - event.clock <= 30
            shot_since = any(
                each.is_shot and each.team == goal.team for each in before[: before.index(event)]
            )
            if is_named or (is_recent and not led_elsewhere and (event.assist or not shot_since)):
                deeds[event].actions.append("assist")
                return deeds[event]
    return None


def _penalty_saved(timeline: Timeline, kick: Event, nearby: list[Event], deeds: dict[Event, Deed]) -> None:
    replies = [each for each in nearby if each.team != kick.team and abs(each.clock - kick.clock) <= 5]
    saves = [deeds[each] for each in replies if each in deeds and "save" in deeds[each].actions]
    faced = [each for each in replies if each.type == PENALTY_FACED and KEPT_OUT in each.qualifiers]
    # One that hit the post was saved only if Opta says so: any save is otherwise of the rebound.
    if saves and (kick.type == ATTEMPT_SAVED or faced):
        saves[0].actions.append("penalty_saved")
    elif faced:
        timeline.act(kick.when, faced[0].player, "penalty_saved", "save")
