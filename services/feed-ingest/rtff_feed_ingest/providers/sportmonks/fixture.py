"""One Sportmonks fixture, with its participants, scores, periods, events and line-ups' details."""

from collections.abc import Iterator
from typing import Any

import msgspec

from rtff_feed_ingest.providers import sheets, snapshots
from rtff_feed_ingest.providers.snapshots import UNTIMED, Counters, Incident, Kind, Phase, Snapshot
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE
from rtff_shared.match_log import ActionName, Footballer, Position

POSITIONS: dict[int | None, Position] = {24: "GK", 25: "DF", 26: "MF", 27: "FW"}
STARTS, ON_THE_BENCH = 11, 12
LINE_UPS_CONFIRMED = 572
EXTRA_TIME, SHOOT_OUT = 3, 5
# Each state's name, its phase, and its period where the state alone gives that.
STATES: dict[int, tuple[str, Phase, int]] = {
    1: ("not started", "scheduled", 0),
    2: ("first half", "playing", 1),
    3: ("half time", "interval", 1),
    4: ("break", "interval", 2),
    5: ("full time", "finished", 2),
    6: ("extra time", "playing", 3),
    7: ("after extra time", "finished", 4),
    8: ("after penalties", "finished", 0),
    9: ("shoot-out", "finished", 0),
    10: ("postponed", "postponed", 0),
    11: ("suspended", "suspended", 0),
    12: ("cancelled", "abandoned", 0),
    13: ("to be announced", "scheduled", 0),
    14: ("walkover", "abandoned", 0),
    15: ("abandoned", "abandoned", 0),
    16: ("delayed", "scheduled", 0),
    17: ("awarded", "abandoned", 0),
    18: ("interrupted", "suspended", 0),
    19: ("awaiting updates", "unknown", 0),
    20: ("deleted", "abandoned", 0),
    21: ("extra time break", "interval", 3),
    22: ("second half", "playing", 2),
    23: ("extra time, second half", "playing", 4),
    25: ("before the shoot-out", "finished", 0),
    26: ("pending", "scheduled", 0),
}
REVIEWS, PENALTIES, SHOOT_OUT_KICKS = (10, 1697), (16, 17), (22, 23)
KINDS: dict[int, Kind] = {
    14: "goal",
    15: "own_goal",
    16: "goal",
    17: "penalty_missed",
    18: "substitution",
    19: "yellow_card",
    20: "red_card",
    21: "second_yellow",
}
DUELS, DUELS_WON = 105, 106
COUNTERS: dict[int, ActionName] = {
    41: "shot_off_target",
    51: "offside",
    52: "goal",
    56: "foul",
    57: "save",
    78: "tackle",
    79: "assist",
    83: "red_card",
    84: "yellow_card",
    86: "shot_on_target",
    96: "fouled",
    97: "block",
    100: "interception",
    DUELS_WON: "duel_won",
    109: "dribble",
    110: "dribbled_past",
    112: "penalty_missed",
    113: "penalty_saved",
    114: "penalty_conceded",
    116: "pass",
    117: "key_pass",
}


class Participant(msgspec.Struct):
    id: int
    name: str | None = None
    meta: dict[str, Any] = {}


class Detail(msgspec.Struct):
    type_id: int
    data: dict[str, Any]


class Place(msgspec.Struct):
    team_id: int
    type_id: int
    player_id: int | None = None
    player_name: str | None = None
    position_id: int | None = None
    jersey_number: int | None = None
    formation_position: int | None = None
    details: list[Detail] | None = None

    @property
    def id(self) -> str:
        return str(self.player_id or f"{self.team_id}-{self.jersey_number}")


class Period(msgspec.Struct):
    id: int
    type_id: int
    minutes: int | None = None
    seconds: int | None = None


class Score(msgspec.Struct):
    description: str
    score: dict[str, Any]


class Event(msgspec.Struct):
    type_id: int
    period_id: int | None = None
    participant_id: int | None = None
    player_id: int | None = None
    related_player_id: int | None = None
    player_name: str | None = None
    related_player_name: str | None = None
    coach_id: int | None = None
    minute: int | None = None
    extra_minute: int | None = None
    addition: str | None = None
    rescinded: bool | None = None


class Fixture(msgspec.Struct):
    id: int
    state_id: int
    participants: list[Participant]
    season_id: int = 0
    league_id: int | None = None
    starting_at_timestamp: int | None = None
    league: dict[str, Any] | None = None
    scores: list[Score] | None = None
    periods: list[Period] | None = None
    events: list[Any] | None = None
    lineups: list[Place] | None = None
    metadata: list[dict[str, Any]] | None = None


def snapshot(content: Any) -> Snapshot:
    raw = msgspec.convert(content, Fixture, strict=False)
    located = {each.meta.get("location"): each for each in raw.participants}
    teams = (located["home"], located["away"])
    status, phase, period = STATES.get(raw.state_id, (f"state {raw.state_id}", "unknown", 0))
    clocks = {
        each.type_id: (each.minutes or 0) * 60 + (each.seconds or 0)
        for each in raw.periods or ()
        if each.type_id in FIRST_MINUTE
    }
    extra_time = (
        period > 2 or EXTRA_TIME in clocks or any(each.description == "ET" for each in raw.scores or ())
    )
    incidents = list(_incidents(raw, teams, extra_time))
    if not period:
        period = (4 if extra_time else 2) if phase == "finished" else max(clocks, default=0)
    # Both halves of extra time can be one period, and one state.
    if raw.state_id == 6 and (4 in clocks or any(each.when.period == 4 for each in incidents)):
        period = 4
    played = {each: _into(each, seconds) for each, seconds in clocks.items() if seconds}
    if period == 4 and 4 not in clocks and clocks.get(EXTRA_TIME):
        played[4] = _into(4, clocks[EXTRA_TIME])
    goals = {
        each.score["participant"]: int(each.score["goals"])
        for each in raw.scores or ()
        if each.description == "CURRENT"
    }
    is_predicted = not period and _has_predicted_line_ups(raw)
    return Snapshot(
        fixture=str(raw.id),
        sheet=sheets.announced(
            f"sportmonks-{raw.id}",
            [(team.name, [] if is_predicted else list(_footballers(raw, team))) for team in teams],
            snapshots.kickoff(raw.starting_at_timestamp),
            (raw.league or {}).get("name"),
        ),
        phase=phase,
        status=status,
        period=period,
        clock=(played[period], played[period]) if period in played else None,
        lengths={each: played[each] for each in (1, 2) if each in played},
        score=(goals["home"], goals["away"]) if goals.keys() == {"home", "away"} else None,
        incidents=incidents,
        lists_events=bool(raw.events),
        counters={each.id: counted for each in raw.lineups or () if (counted := _counters(each))},
        season=str(raw.season_id),
        league=str(raw.league_id or ""),
        teams=(str(teams[0].id), str(teams[1].id)),
    )


def _into(period: int, stadium_clock: int) -> int:
    latest = 60 * (LAST_MINUTE[period] + snapshots.LONGEST_STOPPAGE)
    return max(min(stadium_clock, latest) - 60 * FIRST_MINUTE[period], 0)


def _has_predicted_line_ups(raw: Fixture) -> bool:
    """Until the teams are announced, `lineups` holds a guess."""
    flags = (each.get("values") for each in raw.metadata or () if each.get("type_id") == LINE_UPS_CONFIRMED)
    return not all(each.get("confirmed") if isinstance(each, dict) else each for each in flags)


def _footballers(raw: Fixture, team: Participant) -> Iterator[Footballer]:
    for each in raw.lineups or ():
        if each.team_id == team.id and each.type_id in (STARTS, ON_THE_BENCH):
            position = POSITIONS.get(each.position_id, "GK" if each.formation_position == 1 else None)
            starter = each.type_id == STARTS
            yield sheets.footballer(each.id, each.player_name, position, starter, each.jersey_number)


def _incidents(raw: Fixture, teams: tuple[Participant, Participant], extra_time: bool) -> Iterator[Incident]:
    shoot_out = {each.id for each in raw.periods or () if each.type_id == SHOOT_OUT}
    by_name = {(each.team_id, sheets.tidy(each.player_name)): each.id for each in raw.lineups or ()}

    def who(team: int | None, id: int | None, name: str | None) -> str:
        return str(id or (by_name.get((team or 0, sheets.tidy(name)), "") if name else ""))

    for content in snapshots.bounded(raw.events or []):
        try:
            event = msgspec.convert(content, Event, strict=False)
        except msgspec.ValidationError as error:
            yield Incident("unknown", UNTIMED, None, text=f"an event that cannot be read ({error})")
            continue
        if (
            event.rescinded
            or event.coach_id
            or event.type_id in SHOOT_OUT_KICKS
            or event.period_id in shoot_out
        ):
            continue
        is_review, team = event.type_id in REVIEWS, event.participant_id
        kind = (
            snapshots.var_decision(event.addition or "") if is_review else KINDS.get(event.type_id, "unknown")
        )
        what = f"VAR, {event.addition}" if is_review else f"type {event.type_id}"
        if kind:
            yield Incident(
                kind,
                snapshots.start_of_minute(event.minute, event.extra_minute, extra_time),
                next((side for side, each in enumerate(teams) if each.id == team), None),
                who(team, event.player_id, event.player_name),
                who(team, event.related_player_id, event.related_player_name),
                penalty=event.type_id in PENALTIES,
                text=sheets.tidy(f"{what}, {event.player_name}, {event.minute}'"),
            )


def _counters(place: Place) -> Counters:
    values = {
        each.type_id: int(each.data["value"] or 0)
        for each in place.details or ()
        if each.type_id in COUNTERS or each.type_id == DUELS
    }
    lost = values.pop(DUELS, 0) - values.get(DUELS_WON, 0)
    return snapshots.counters(
        [*((COUNTERS[key], count) for key, count in values.items()), ("duel_lost", lost)]
    )
