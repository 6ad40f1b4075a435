"""What a scorer can tap, and the events that each tap stands for. What they are worth is scoring's affair."""

from collections.abc import Sequence
from typing import Any

import msgspec

from rtff_feed_ingest.progress import Progress
from rtff_shared import match_log as log


class Button(msgspec.Struct, frozen=True):
    """One tap enters all of `actions`, in order, for one footballer. `keeper` marks a goalkeeper's."""

    id: str
    label: str
    actions: tuple[log.ActionName, ...]
    big: bool
    keeper: bool


class Whistle(msgspec.Struct, frozen=True):
    label: str
    event: dict[str, Any]


def _button(label: str, *actions: log.ActionName, big: bool = False, keeper: bool = False) -> Button:
    return Button(label.lower().replace(" ", "_"), label, actions, big, keeper)


BUTTONS = (
    _button("Goal", "goal", "shot_on_target", big=True),
    _button("Assist", "assist", "key_pass", "pass", big=True),
    _button("Shot on target", "shot_on_target", big=True),
    _button("Shot off target", "shot_off_target", big=True),
    _button("Save", "save", big=True, keeper=True),
    _button("Pass", "pass"),
    _button("Key pass", "key_pass", "pass"),
    _button("Dribble", "dribble", "duel_won"),
    _button("Tackle", "tackle", "duel_won"),
    _button("Interception", "interception"),
    _button("Block", "block"),
    _button("Duel won", "duel_won"),
    _button("Duel lost", "duel_lost"),
    _button("Dribbled past", "duel_lost", "dribbled_past"),
    _button("Fouled", "fouled"),
    _button("Foul", "foul"),
    _button("Offside", "offside"),
    _button("Yellow card", "yellow_card", big=True),
    _button("Red card", "red_card", big=True),
    _button("Penalty conceded", "penalty_conceded", "foul", big=True),
    _button("Penalty saved", "penalty_saved", "save", big=True, keeper=True),
    _button("Penalty missed on target", "penalty_missed", "shot_on_target", big=True),
    _button("Penalty missed off target", "penalty_missed", "shot_off_target", big=True),
    _button("Own goal", "own_goal", big=True),
    _button("Goal chalked off", "goal_chalked_off", big=True),
)
BIG_ACTIONS = frozenset(button.actions[0] for button in BUTTONS if button.big)

_STARTS = {1: "Kick-off", 2: "Second half", 3: "Extra time", 4: "Second half of extra time"}
_ENDS = {1: "Half time", 2: "End of normal time", 3: "Half time in extra time", 4: "End of extra time"}
_LABELS = {button.actions: button.label for button in BUTTONS}


def fit_one_tap(actions: Sequence[str]) -> bool:
    distinct = set(actions)
    return len(distinct) == len(actions) and any(distinct <= set(button.actions) for button in BUTTONS)


def label_of(events: Sequence[log.MatchEvent]) -> str:
    match events[0]:
        case log.Action(action=action):
            actions = tuple(each.action for each in events if isinstance(each, log.Action))
            return _LABELS.get(actions) or _in_words(action)
        case log.PeriodStarted(period=period):
            return _STARTS[period]
        case log.PeriodEnded(period=period):
            return _ENDS[period]
        case other:
            return _in_words(str(other.__struct_config__.tag))


def next_whistles(progress: Progress) -> list[Whistle]:
    period = progress.period
    if progress.over:
        return []
    if progress.suspended:
        return [Whistle("Resume", {"type": "resumed"})]
    whistles = [Whistle("Full time", {"type": "full_time"})] if period in (2, 4) else []
    if progress.in_play:
        if period < 4:
            whistles.append(Whistle(_ENDS[period], {"type": "period_ended", "period": period}))
        whistles.append(Whistle("Stop the clock", {"type": "suspended"}))
    elif period < 4:
        whistles.append(Whistle(_STARTS[period + 1], {"type": "period_started", "period": period + 1}))
    if period == 3:
        # Extra time may have been begun by mistake.
        whistles.append(Whistle("Full time", {"type": "full_time"}))
    return whistles


def _in_words(name: str) -> str:
    return name.replace("_", " ").capitalize()
