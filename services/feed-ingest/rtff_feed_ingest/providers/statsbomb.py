"""StatsBomb: a match's events, with its line-ups and its entry in a list of matches where those are given."""

from collections.abc import Iterator, Sequence
from typing import Any

import msgspec

from rtff_feed_ingest.providers import sheets
from rtff_feed_ingest.providers.interface import (
    Document,
    Provider,
    UnreadableMatch,
    choose_match,
    has_keys,
    lists,
    without_repeats,
)
from rtff_feed_ingest.providers.statsbomb_events import Event, Named, add_events
from rtff_feed_ingest.providers.timeline import Timeline
from rtff_shared.match_log import Footballer, Position, Recording, Sheet, Team

CREDIT = "Data source: StatsBomb. Its open data may not be passed on or used commercially."
EVENT = ("index", "period", "timestamp", "type")
LINE_UP = ("team_id", "lineup")
MATCH = ("match_id", "home_team", "away_team")


class Listed(msgspec.Struct):
    player_id: int
    player_name: str
    player_nickname: str | None = None
    jersey_number: int | None = None


class LineUp(msgspec.Struct):
    team_id: int
    lineup: list[Listed]


def recognises(document: Document) -> bool:
    content = document.content
    return has_keys(content, *MATCH) or any(lists(content, *keys) for keys in (EVENT, LINE_UP, MATCH))


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    contents = [each.content if isinstance(each.content, list) else [each.content] for each in documents]
    fixtures = [each for content in contents if lists(content, *MATCH) for each in content]
    matches: dict[str, tuple[list[Event], list[Event], Any]] = {}
    for content in (each for each in contents if lists(each, *EVENT)):
        listed = without_repeats(msgspec.convert(content, list[Event], strict=False), lambda each: each.id)
        events = sorted(listed, key=lambda each: each.index)
        elevens = [each for each in events if each.type.name == "Starting XI"]
        if len(elevens) != 2:
            raise UnreadableMatch(f"The StatsBomb events have {len(elevens)} Starting XI events, not two.")
        fixture = _fixture(fixtures, elevens)
        if fixture and fixture["home_team"]["home_team_id"] != elevens[0].team.id:
            elevens.reverse()
        # The events do not say which match they are, but their own ids are unique.
        match_id = str(fixture["match_id"]) if fixture else events[0].id[:8]
        if match_id in matches and matches[match_id][0][0].id != events[0].id:
            match_id = events[0].id[:8]
        matches[match_id] = events, elevens, fixture
    if not matches:
        raise UnreadableMatch("These are StatsBomb's line-ups or matches. The events file is missing.")
    titles = {id: " v ".join(each.team.name for each in match[1]) for id, match in matches.items()}
    match_id = choose_match(titles, wanted)
    line_ups = [
        msgspec.convert(each, list[LineUp], strict=False) for each in contents if lists(each, *LINE_UP)
    ]
    timeline = Timeline(_sheet(match_id, *matches[match_id], line_ups))
    events, _, fixture = matches[match_id]
    add_events(timeline, events)
    if fixture and None not in (fixture.get("home_score"), fixture.get("away_score")):
        timeline.check_score("StatsBomb", int(fixture["home_score"]), int(fixture["away_score"]))
    return timeline.recording()


def _fixture(fixtures: list[Any], elevens: list[Event]) -> Any:
    """The listed match between these teams, if there is just one. The home XI usually comes first."""
    first, second = (each.team.id for each in elevens)
    for pair in ((first, second), (second, first)):
        found = [
            each
            for each in fixtures
            if (each["home_team"]["home_team_id"], each["away_team"]["away_team_id"]) == pair
        ]
        if found:
            return found[0] if len(found) == 1 else None
    return None


def _sheet(
    match_id: str, events: list[Event], elevens: list[Event], fixture: Any, line_ups: list[list[LineUp]]
) -> Sheet:
    teams = {each.team.id for each in elevens}
    fitting = [each for each in line_ups if {side.team_id for side in each} == teams]
    if line_ups and not fitting:
        raise UnreadableMatch("The StatsBomb line-ups are of another match than the events.")
    involved = {each.player.id for each in events if each.player}
    best = max(
        fitting,
        key=lambda each: len(involved & {one.player_id for side in each for one in side.lineup}),
        default=[],
    )
    squads = {side.team_id: side.lineup for side in best}
    home, away = (_team(eleven, events, squads.get(eleven.team.id, [])) for eleven in elevens)
    # StatsBomb's kick-off times have no offset, so none is given.
    competition = (fixture.get("competition") or {}).get("competition_name") if fixture else None
    return sheets.sheet(f"statsbomb-{match_id}", home, away, competition=competition)


def _team(eleven: Event, events: list[Event], squad: list[Listed]) -> Team:
    listed = {each.player_id: each for each in squad}
    own = [each for each in events if each.team.id == eleven.team.id]
    # A substitute plays where his first event says, else where the footballer whom he replaced did.
    places = {each.substitution.replacement.id: each.position for each in own if each.substitution}
    places |= {
        each.player.id: each.position for each in reversed(own) if each.player and _position(each.position)
    }

    def footballer(
        player: Named, place: Named | None, starter: bool, number: int | None = None
    ) -> Footballer:
        entry = listed.get(player.id, Listed(player.id, player.name))
        name = entry.player_nickname or entry.player_name
        return sheets.footballer(
            str(player.id), name, _position(place), starter, number or entry.jersey_number
        )

    starters = eleven.tactics.lineup if eleven.tactics else []
    return sheets.team(
        eleven.team.name,
        [
            *(footballer(each.player, each.position, True, each.jersey_number) for each in starters),
            *(footballer(each, places.get(each.id), False) for each in _others(own, squad)),
        ],
    )


def _others(events: list[Event], squad: list[Listed]) -> Iterator[Named]:
    yield from (Named(each.player_id, each.player_name) for each in squad)
    yield from (on for each in events if each.substitution and (on := each.substitution.replacement).id)
    if not squad:
        yield from (each.player for each in events if each.player and each.bad_behaviour)


def _position(place: Named | None) -> Position | None:
    name = place.name if place else ""
    words: dict[str, Position] = {
        "Goalkeeper": "GK",
        "Back": "DF",
        "Midfield": "MF",
        "Wing": "FW",
        "Forward": "FW",
        "Striker": "FW",
    }
    return words.get(name.rpartition(" ")[2])


provider = Provider("StatsBomb", recognises, read, CREDIT)
