"""One element of API-Football's reply to /fixtures."""

import hashlib
from collections.abc import Iterator
from typing import Any

import msgspec

from rtff_feed_ingest.providers import sheets, snapshots
from rtff_feed_ingest.providers.snapshots import UNTIMED, Counters, Incident, Kind, Phase, Snapshot
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE, LAST_MINUTE
from rtff_shared.match_log import ActionName, Footballer, Position

POSITIONS: dict[str | None, Position] = {"G": "GK", "D": "DF", "M": "MF", "F": "FW"}
PHASES: dict[Phase, tuple[str, ...]] = {
    "scheduled": ("TBD", "NS"),
    "playing": ("1H", "2H", "ET", "LIVE"),
    "interval": ("HT", "BT"),
    "suspended": ("SUSP", "INT"),
    "finished": ("FT", "AET", "P", "PEN"),
    "postponed": ("PST",),
    "abandoned": ("CANC", "ABD", "AWD", "WO"),
}
PERIODS = {"1H": 1, "HT": 1, "2H": 2, "FT": 2, "AET": 4}
KINDS: dict[tuple[str, str], Kind] = {
    ("goal", "normal goal"): "goal",
    ("goal", "penalty"): "goal",
    ("goal", "own goal"): "own_goal",
    ("goal", "missed penalty"): "penalty_missed",
    ("card", "yellow card"): "yellow_card",
    ("card", "second yellow card"): "second_yellow",
    ("card", "red card"): "red_card",
}
COUNTERS: dict[ActionName, str] = {
    "goal": "goals.total",
    "assist": "goals.assists",
    "yellow_card": "cards.yellow",
    "red_card": "cards.red",
    "save": "goals.saves",
    "shot_on_target": "shots.on",
    "key_pass": "passes.key",
    "tackle": "tackles.total",
    "block": "tackles.blocks",
    "interception": "tackles.interceptions",
    "duel_won": "duels.won",
    "dribble": "dribbles.success",
    "dribbled_past": "dribbles.past",
    "fouled": "fouls.drawn",
    "foul": "fouls.committed",
    "offside": "offsides",
    "penalty_saved": "penalty.saved",
    "penalty_missed": "penalty.missed",
    "penalty_conceded": "penalty.commited",
}


class Named(msgspec.Struct, frozen=True):
    id: int | None = None
    name: str | None = None
    number: int | None = None
    pos: str | None = None


class Time(msgspec.Struct):
    elapsed: int | None = None
    extra: int | None = None
    short: str = ""


class Event(msgspec.Struct):
    time: Time
    type: str
    detail: str | None = None
    comments: str | None = None
    team: Named = Named()
    player: Named | None = None
    assist: Named | None = None


class Entry(msgspec.Struct):
    player: Named
    statistics: list[dict[str, Any]] = []


class Squad(msgspec.Struct):
    """A team's line-up, or its footballers' statistics."""

    team: Named
    coach: Named | None = None
    starters: list[Entry] | None = msgspec.field(default=None, name="startXI")
    substitutes: list[Entry] | None = None
    players: list[Entry] | None = None


class Details(msgspec.Struct):
    id: int
    status: Time
    timestamp: int | None = None


class League(msgspec.Struct, frozen=True):
    id: int | None = None
    name: str | None = None
    season: int = 0


class Pair(msgspec.Struct, frozen=True):
    home: int | None = None
    away: int | None = None


class Fixture(msgspec.Struct):
    fixture: Details
    teams: dict[str, Named]
    league: League = League()
    goals: Pair = Pair()
    score: dict[str, Pair] = {}
    events: list[Any] | None = None
    lineups: list[Squad] | None = None
    players: list[Squad] | None = None


def snapshot(content: Any) -> Snapshot:
    raw = msgspec.convert(content, Fixture, strict=False)
    status, goals, teams = raw.fixture.status, raw.goals, (raw.teams["home"], raw.teams["away"])
    phase: Phase = next((each for each, words in PHASES.items() if status.short in words), "unknown")
    extra_time = status.short in ("ET", "BT", "AET") or raw.score.get("extratime", Pair()).home is not None
    now = snapshots.start_of_minute(status.elapsed or None, None, extra_time)
    period = PERIODS.get(status.short) or (0 if now == UNTIMED else now.period)
    if status.short in ("P", "PEN"):
        period = 4 if extra_time else 2
    elif status.short == "ET":
        period = max(period, 3)
    # At the whistle, `extra` is how long was added.
    added = min(max(status.extra or 0, 0), snapshots.LONGEST_STOPPAGE)
    return Snapshot(
        fixture=str(raw.fixture.id),
        sheet=sheets.announced(
            f"api-football-{raw.fixture.id}",
            [(team.name, _footballers(raw, team)) for team in teams],
            snapshots.kickoff(raw.fixture.timestamp),
            raw.league.name,
        ),
        phase=phase,
        status=sheets.tidy(status.short),
        period=period,
        clock=_clock(period, status.elapsed, added),
        lengths={period: 60 * (LAST_MINUTE[period] - FIRST_MINUTE[period] + added)}
        if phase in ("interval", "finished") and period and status.short not in ("P", "PEN")
        else {},
        score=None if goals.home is None or goals.away is None else (goals.home, goals.away),
        incidents=list(_incidents(raw, teams, extra_time)),
        lists_events=bool(raw.events),
        counters=_counters(raw),
        season=str(raw.league.season),
        league=str(raw.league.id or ""),
        teams=(str(teams[0].id), str(teams[1].id)),
    )


def _clock(period: int, minute: int | None, added: int) -> tuple[float, float] | None:
    if not period or not minute:
        return None
    due = LAST_MINUTE[period]
    minutes = min(minute + (added if minute == due else 0), due + snapshots.LONGEST_STOPPAGE)
    played = max(minutes - FIRST_MINUTE[period], 1) * 60
    # The minute stays at 45 or 90 through stoppage time, and `extra` is not always given.
    return played - 60, played + (900 if minute == due and not added else 0)


def _id(team: Named, person: Named | None) -> str:
    """A footballer who is new to the provider has no id, or 0, and is known by his team and name."""
    if person is None or not (person.id or person.name):
        return ""
    return str(person.id or f"{team.id}-{hashlib.sha256(ascii(person.name).encode()).hexdigest()[:6]}")


def _footballers(raw: Fixture, team: Named) -> list[Footballer]:
    """The line-up, and anybody whom it has left out and the statistics have."""
    counted = [each for side in raw.players or () if side.team.id == team.id for each in side.players or ()]
    people = {id: each for each in counted if each.statistics and (id := _id(team, each.player))}
    games = {id: each.statistics[0].get("games") or {} for id, each in people.items()}
    played_as = {id: POSITIONS.get(each.get("position")) for id, each in games.items()}
    listed = list(_line_up(raw, team, played_as))
    starters = {each.id for each in listed if each.starter}
    omitted = [id for id in games if games[id].get("substitute") is False and id not in starters]
    if not starters or len(starters) + len(omitted) > sheets.MOST_STARTERS:
        omitted = []

    def from_statistics(id: str, starter: bool) -> Footballer:
        return sheets.footballer(id, people[id].player.name, played_as[id], starter, games[id].get("number"))

    # Of two entries for one footballer the first counts.
    return [
        *(from_statistics(id, True) for id in omitted),
        *listed,
        *(
            from_statistics(id, False)
            for id in games
            if games[id].get("minutes") and games[id].get("substitute")
        ),
    ]


def _line_up(raw: Fixture, team: Named, played_as: dict[str, Position | None]) -> Iterator[Footballer]:
    for squad in (each for each in raw.lineups or () if each.team.id == team.id):
        for entries, starter in ((squad.starters, True), (squad.substitutes, False)):
            for index, person in enumerate(each.player for each in entries or ()):
                if id := _id(team, person):
                    usual: Position | None = "GK" if starter and index == 0 else None
                    position = POSITIONS.get(person.pos) or played_as.get(id) or usual
                    yield sheets.footballer(id, person.name, position, starter, person.number)


def _incidents(raw: Fixture, teams: tuple[Named, Named], extra_time: bool) -> Iterator[Incident]:
    coaches = {(each.team.id, each.coach.id): each.coach.name for each in raw.lineups or () if each.coach}
    for content in snapshots.bounded(raw.events or []):
        try:
            event = msgspec.convert(content, Event, strict=False)
        except msgspec.ValidationError as error:
            yield Incident("unknown", UNTIMED, None, text=f"an event that cannot be read ({error})")
            continue
        group, detail, person = event.type.lower(), (event.detail or "").lower(), event.player or Named()
        kind = "substitution" if group == "subst" else KINDS.get((group, detail), "unknown")
        # Coaches are numbered apart from footballers, so the same id can be both.
        coach = coaches.get((event.team.id, person.id))
        if (event.comments or "").lower() == "penalty shootout" or (
            group == "card" and coach and coach.split()[-1:] == (person.name or "").split()[-1:]
        ):
            continue
        if decided := snapshots.var_decision(detail) if group == "var" else kind:
            yield Incident(
                decided,
                snapshots.start_of_minute(event.time.elapsed, event.time.extra, extra_time),
                next((side for side, team in enumerate(teams) if team.id == event.team.id), None),
                _id(event.team, person),
                _id(event.team, event.assist),
                penalty="penalty" in detail,
                text=sheets.tidy(f"{event.type}, {event.detail}, {person.name}, {event.time.elapsed}'"),
            )


def _counters(raw: Fixture) -> dict[str, Counters]:
    lines = {
        _id(squad.team, each.player): each.statistics[0]
        for squad in raw.players or ()
        for each in squad.players or ()
        if each.statistics
    }
    passers = [each for each in lines.values() if _count(each, "passes.total")]
    # Old replies give the accuracy of passes as a percentage, with or without its sign.
    too_many = sum(_count(each, "passes.accuracy") > _count(each, "passes.total") for each in passers)
    found = {who: _counted(line, too_many > len(passers) / 4) for who, line in lines.items()}
    return {who: each for who, each in found.items() if who and each}


def _counted(line: dict[str, Any], percentages: bool) -> Counters:
    passes = _count(line, "passes.accuracy")
    if percentages or str((line.get("passes") or {}).get("accuracy")).endswith("%"):
        passes = round(passes * _count(line, "passes.total") / 100)
    return snapshots.counters(
        [
            *((action, _count(line, path)) for action, path in COUNTERS.items()),
            ("pass", passes),
            ("shot_off_target", _count(line, "shots.total") - _count(line, "shots.on")),
            ("duel_lost", _count(line, "duels.total") - _count(line, "duels.won")),
        ]
    )


def _count(line: Any, path: str) -> int:
    for key in path.split("."):
        line = (line or {}).get(key)
    return int(str(line or 0).removesuffix("%"))
