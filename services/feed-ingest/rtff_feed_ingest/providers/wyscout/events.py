"""Wyscout's events, in the codes of format v2. Format v3 is translated into those."""

from dataclasses import dataclass
from typing import Any

import msgspec

from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, When

PERIODS = {"1H": 1, "2H": 2, "E1": 3, "E2": 4, "1E": 3, "2E": 4}
SHOOT_OUT = "P"

# Kinds of event, then the finer kinds whose numbers begin with theirs.
DUEL, FOUL, SET_PIECE, OFFSIDE, OTHER, PASS, SAVE_ATTEMPT, SHOT = 1, 2, 3, 6, 7, 8, 9, 10
AIR_DUEL, ATTACKING_DUEL, DEFENDING_DUEL, LOOSE_BALL = 10, 11, 12, 13
PLAIN_FOUL, HANDBALL, LATE_CARD, OUT_OF_PLAY, PROTEST, DIVE, TIME_WASTING, VIOLENT_FOUL = range(20, 28)
CORNER, FREE_KICK, FREE_KICK_CROSS, FREE_KICK_SHOT, GOAL_KICK, PENALTY, THROW_IN = range(30, 37)

# Tags.
GOAL, OWN_GOAL, ASSIST, KEY_PASS = 101, 102, 301, 302
TAKE_ON_LEFT, TAKE_ON_RIGHT, LOST, WON = 503, 504, 701, 703
INTERCEPTION, RED, YELLOW, SECOND_YELLOW, ACCURATE, BLOCKED = 1401, 1701, 1702, 1703, 1801, 2101


@dataclass(eq=False)
class Event:
    when: When
    team: int
    player: str
    """Empty when Wyscout could not tell who it was."""
    kind: int
    detail: int
    tags: set[int]
    x: float
    """From 0 at the team's own goal line to 100 at the other."""

    @property
    def is_goal(self) -> bool:
        """The beaten keeper carries the goal's tag too."""
        return GOAL in self.tags and OWN_GOAL not in self.tags and self.kind in (SHOT, SET_PIECE, PASS)

    @property
    def is_misconduct(self) -> bool:
        """A card without a foul, which somebody on the bench can earn too."""
        return self.detail in (OUT_OF_PLAY, PROTEST, TIME_WASTING)


class _Reference(msgspec.Struct):
    id: int


class _Spot(msgspec.Struct):
    x: float = 50


class _V2(msgspec.Struct, rename="camel"):
    match_period: str
    event_sec: float
    team_id: int
    player_id: int
    tags: list[_Reference]
    positions: list[_Spot] = []
    # Some exports put the numbers under the names.
    event_id: int | None = None
    event_name: int | str = ""
    sub_event_id: int | str | None = None
    sub_event_name: int | str = ""


class _Type(msgspec.Struct):
    primary: str
    secondary: list[str] = []


class _V3(msgspec.Struct, rename="camel"):
    match_period: str
    match_timestamp: str
    type: _Type
    team: _Reference | None = None
    player: _Reference | None = None
    location: _Spot | None = None
    pass_: dict[str, Any] | None = msgspec.field(default=None, name="pass")
    shot: dict[str, Any] | None = None
    ground_duel: dict[str, Any] | None = None
    aerial_duel: dict[str, Any] | None = None
    infraction: dict[str, Any] | None = None


V3_FOULS = {
    "hand_foul": HANDBALL,
    "late_card_foul": LATE_CARD,
    "out_of_play_foul": OUT_OF_PLAY,
    "protest_foul": PROTEST,
    "simulation_foul": DIVE,
    "time_lost_foul": TIME_WASTING,
}
V3_TAGS = {
    "assist": ASSIST,
    "shot_assist": KEY_PASS,
    "conceded_goal": GOAL,
    "penalty_conceded_goal": GOAL,
    "own_goal": OWN_GOAL,
    "interception": INTERCEPTION,
    "save": ACCURATE,
    "penalty_save": ACCURATE,
    "yellow_card": YELLOW,
    "red_card": RED,
}


def read_events(records: list[Any]) -> list[Event]:
    """In order of time, without the shoot-out."""
    if "matchTimestamp" in records[0]:
        third = msgspec.convert(records, list[_V3], strict=False)
        events = [_from_v3(each) for each in third if each.match_period != SHOOT_OUT]
    else:
        second = msgspec.convert(records, list[_V2], strict=False)
        events = [_from_v2(each) for each in second if each.match_period != SHOOT_OUT]
    return sorted(events, key=lambda each: (each.when.period, each.when.second))


def _period(name: str) -> int:
    if name not in PERIODS:
        raise ValueError(f"{name!r} is not a period")
    return PERIODS[name]


def _from_v2(raw: _V2) -> Event:
    detail = raw.sub_event_name if raw.sub_event_id is None else raw.sub_event_id
    return Event(
        When(_period(raw.match_period), raw.event_sec),
        raw.team_id,
        str(raw.player_id or ""),
        raw.event_id or int(raw.event_name),
        int(detail or 0),
        {tag.id for tag in raw.tags},
        raw.positions[0].x if raw.positions else 50,
    )


def _from_v3(raw: _V3) -> Event:
    period = _period(raw.match_period)
    hours, minutes, seconds = map(float, raw.match_timestamp.split(":"))
    kind, detail, flags = _v3_codes(raw)
    tags = {V3_TAGS[name] for name in (raw.type.primary, *raw.type.secondary) if name in V3_TAGS}
    tags |= {tag for tag, is_set in flags.items() if is_set}
    if {YELLOW, RED} <= tags:
        tags = tags - {YELLOW, RED} | {SECOND_YELLOW}
    return Event(
        When(period, (hours * 60 + minutes - FIRST_MINUTE[period]) * 60 + seconds),
        raw.team.id if raw.team else 0,
        str(raw.player.id or "") if raw.player else "",
        kind,
        detail,
        tags,
        raw.location.x if raw.location else 50,
    )


def _v3_codes(raw: _V3) -> tuple[int, int, dict[int, Any]]:
    primary = raw.type.primary
    if primary in ("own_goal", "offside", "shot_against"):
        return {"offside": OFFSIDE, "shot_against": SAVE_ATTEMPT}.get(primary, OTHER), 0, {}
    if shot := raw.shot:
        flags = {
            GOAL: shot.get("isGoal"),
            ACCURATE: shot.get("onTarget"),
            BLOCKED: shot.get("goalZone") == "bc",
        }
        return (SET_PIECE, PENALTY, flags) if primary == "penalty" else (SHOT, 0, flags)
    if foul := raw.infraction:
        cards = {YELLOW: foul.get("yellowCard"), RED: foul.get("redCard")}
        return FOUL, V3_FOULS.get(foul.get("type", ""), PLAIN_FOUL), cards
    if raw.aerial_duel:
        return DUEL, AIR_DUEL, {WON if raw.aerial_duel.get("firstTouch") else LOST: True}
    if duel := raw.ground_duel:
        if duel.get("duelType") == "defensive_duel":
            detail, won, lost = (
                DEFENDING_DUEL,
                duel.get("recoveredPossession"),
                not duel.get("stoppedProgress"),
            )
        else:
            detail, won, lost = ATTACKING_DUEL, duel.get("progressedWithBall"), not duel.get("keptPossession")
        return DUEL, detail, {WON: won, LOST: lost and not won, TAKE_ON_LEFT: duel.get("takeOn")}
    if raw.pass_:
        return PASS, 0, {ACCURATE: raw.pass_.get("accurate"), GOAL: "goal" in raw.type.secondary}
    return OTHER, 0, {}
