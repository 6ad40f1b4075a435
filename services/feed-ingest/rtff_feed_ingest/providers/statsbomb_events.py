"""What StatsBomb's events are worth."""

from collections.abc import Iterator

import msgspec

from rtff_feed_ingest.providers.timeline import Timeline, When
from rtff_shared.match_log import ActionName


class Named(msgspec.Struct, frozen=True):
    id: int = 0
    name: str = ""


NOTHING = Named()


class Detail(msgspec.Struct, frozen=True):
    """The members that matter of `pass`, `shot`, `duel` and the like. Any of them can be absent."""

    type: Named = NOTHING
    outcome: Named = NOTHING
    card: Named = NOTHING
    recipient: Named | None = None
    shot_assist: bool = False
    goal_assist: bool = False
    aerial_won: bool = False
    penalty: bool = False


NO_DETAIL = Detail()


class Starter(msgspec.Struct):
    player: Named
    position: Named
    jersey_number: int | None = None


class Tactics(msgspec.Struct):
    lineup: list[Starter]


class Change(msgspec.Struct):
    replacement: Named = NOTHING


class Event(msgspec.Struct):
    id: str
    index: int
    period: int
    timestamp: str
    type: Named
    team: Named = NOTHING
    player: Named | None = None
    position: Named | None = None
    related_events: list[str] = []
    tactics: Tactics | None = None
    substitution: Change | None = None
    bad_behaviour: Detail | None = None
    pass_: Detail = msgspec.field(default=NO_DETAIL, name="pass")
    shot: Detail = NO_DETAIL
    goalkeeper: Detail = NO_DETAIL
    duel: Detail = NO_DETAIL
    dribble: Detail = NO_DETAIL
    clearance: Detail = NO_DETAIL
    miscontrol: Detail = NO_DETAIL
    foul_committed: Detail = NO_DETAIL


PLAIN: dict[str, tuple[ActionName, ...]] = {
    "Dispossessed": ("duel_lost",),
    "Dribbled Past": ("dribbled_past", "duel_lost"),
    "Foul Won": ("fouled", "duel_won"),
    "Interception": ("interception",),
    "Offside": ("offside",),
    "Own Goal Against": ("own_goal",),
}
# Outcomes and types are compared in lower case: "Saved to Post" is also written "Saved To Post".
SHOTS: dict[str, tuple[ActionName, ...]] = {
    "goal": ("goal", "shot_on_target"),
    "saved": ("shot_on_target",),
    "saved to post": ("shot_on_target",),
    "blocked": (),
}
SAVES: dict[str, tuple[ActionName, ...]] = {
    "shot saved": ("save",),
    "shot saved to post": ("save",),
    "saved to post": ("save",),
    "penalty saved": ("penalty_saved", "save"),
    "penalty saved to post": ("penalty_saved", "save"),
}
DUELS: dict[str, tuple[ActionName, ...]] = {"Tackle": ("tackle", "duel_won"), "Aerial Lost": ("duel_lost",)}
CARDS: dict[str, ActionName] = {"Yellow Card": "yellow_card", "Red Card": "red_card"}


def add_events(timeline: Timeline, events: list[Event]) -> None:
    blocked = [each for each in events if each.shot.outcome.name == "Blocked"]
    blocks = _Links(blocked)
    penalties = _Links([each for each in events if each.shot.type.name == "Penalty"])
    victims = _Links([each for each in events if each.type.name == "Foul Won"])
    for event, when in _timed(events):
        if event.type.name in ("Half Start", "Half End"):
            timeline.play_until(when)
        if not event.player:
            continue
        player, actions = str(event.player.id), list(_actions(event))
        if event.type.name == "Block" and blocks.reach(event):
            actions.append("block")
        if "save" in actions and "penalty_saved" not in actions and penalties.reach(event):
            actions.append("penalty_saved")
        if event.type.name == "Foul Committed" and victims.reach(event):
            actions.append("duel_lost")
        card = (event.bad_behaviour or event.foul_committed).card.name
        if card in CARDS:
            actions.append(CARDS[card])
        if actions:
            timeline.act(when, player, *actions)
        if card == "Second Yellow":
            timeline.second_yellow(when, player)
        if event.pass_.outcome.name == "Pass Offside" and event.pass_.recipient:
            timeline.act(when, str(event.pass_.recipient.id), "offside")
        if event.substitution:
            timeline.substitute(when, player, str(event.substitution.replacement.id))


class _Links:
    """Either of two related events may be the one that names the other."""

    def __init__(self, events: list[Event]) -> None:
        self._ids = {each.id for each in events}
        self._named = {other for each in events for other in each.related_events}

    def reach(self, event: Event) -> bool:
        return event.id in self._named or not self._ids.isdisjoint(event.related_events)


def _timed(events: list[Event]) -> Iterator[tuple[Event, When]]:
    previous = When(0, 0)
    for event in events:
        hours, minutes, seconds = map(float, event.timestamp.split(":"))
        when = When(event.period, hours * 3600 + minutes * 60 + seconds)
        # The last events of a period are sometimes stamped as if it had just begun. The index is right.
        if (
            when.period == previous.period
            and when.second < previous.second
            and (when.second < 5 or previous.second - when.second < 5)
        ):
            when = previous
        yield event, when
        previous = when


def _actions(event: Event) -> Iterator[ActionName]:
    kind = event.type.name
    yield from PLAIN.get(kind, ())
    if any(each.aerial_won for each in (event.pass_, event.shot, event.clearance, event.miscontrol)):
        yield "duel_won"
    if kind == "Pass":
        if event.pass_.goal_assist:
            yield "assist"
        if event.pass_.goal_assist or event.pass_.shot_assist:
            yield "key_pass"
        if event.pass_.outcome == NOTHING:
            yield "pass"
    elif kind == "Shot":
        outcome = event.shot.outcome.name.lower()
        yield from SHOTS.get(outcome, ("shot_off_target",))
        if event.shot.type.name == "Penalty" and outcome != "goal":
            yield "penalty_missed"
    elif kind == "Goal Keeper":
        yield from SAVES.get(event.goalkeeper.type.name.lower(), ())
    elif kind == "Duel":
        yield from DUELS.get(event.duel.type.name, ())
    elif kind == "Dribble":
        yield from ("dribble", "duel_won") if event.dribble.outcome.name == "Complete" else ("duel_lost",)
    elif kind == "Foul Committed":
        yield "foul"
        if event.foul_committed.penalty:
            yield "penalty_conceded"
