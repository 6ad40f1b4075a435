"""Stats Perform, as JSON or XML: MA3 for the events, MA1 (or MA2) for the line-ups."""

from collections.abc import Sequence
from datetime import datetime
from typing import Any
from xml.etree.ElementTree import Element

import msgspec

from rtff_feed_ingest.providers import sheets
from rtff_feed_ingest.providers.interface import (
    Document,
    Provider,
    UnreadableMatch,
    choose_match,
    has_keys,
    lists,
)
from rtff_feed_ingest.providers.opta_events import (
    INVOLVED,
    LINE_UP,
    PLAYER_ON,
    PLAYER_POSITION,
    POSITIONS,
    SHIRT,
    Event,
    add_events,
)
from rtff_feed_ingest.providers.timeline import Timeline
from rtff_shared.match_log import Footballer, Position, Recording

CREDIT = "Data: Stats Perform (Opta)."
NUMBERED_POSITIONS: dict[str, Position] = {"1": "GK", "2": "DF", "3": "MF", "4": "FW"}


class Qualifier(msgspec.Struct, rename="camel"):
    qualifier_id: int
    value: str | int | float | None = None


class RawEvent(msgspec.Struct, rename="camel"):
    type_id: int
    period_id: int
    time_min: int
    time_sec: int = 0
    event_id: int = 0
    contestant_id: str = ""
    player_id: str = ""
    player_name: str = ""
    outcome: int = 0
    assist: int = 0
    key_pass: int = 0
    qualifier: list[Qualifier] = []


class Player(msgspec.Struct, rename="camel"):
    player_id: str
    position: str
    sub_position: str = ""
    match_name: str = ""
    first_name: str = ""
    last_name: str = ""
    shirt_number: int | None = None


class LineUp(msgspec.Struct, rename="camel"):
    contestant_id: str
    player: list[Player] = []


class Contestant(msgspec.Struct):
    id: str
    name: str
    position: str


class Info(msgspec.Struct):
    id: str
    contestant: list[Contestant]
    date: str = ""
    time: str = ""
    competition: dict[str, Any] = {}


class Live(msgspec.Struct, rename="camel"):
    match_details: dict[str, Any] = {}
    line_up: list[LineUp] = []
    event: list[RawEvent] = []


class Feed(msgspec.Struct, rename="camel"):
    match_info: Info
    live_data: Live = msgspec.field(default_factory=Live)


def recognises(document: Document) -> bool:
    return bool(_matches(document.content))


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    raw = [each for document in documents for each in _matches(document.content)]
    feeds = [
        msgspec.convert(_from_xml(each) if isinstance(each, Element) else each, Feed, strict=False)
        for each in raw
    ]
    played = {each.match_info.id: each for each in feeds if each.live_data.event}
    if not played:
        raise UnreadableMatch(
            "This is Stats Perform's MA1, which has the line-ups. The MA3 file of events is missing."
        )
    titles = {id: " v ".join(side.name for side in each.match_info.contestant) for id, each in played.items()}
    feed = played[choose_match(titles, wanted)]
    info = feed.match_info
    if (
        len(played) < len(feeds)
        and all(each is feed or each.match_info.id != info.id for each in feeds)
        and len(played) == 1
    ):
        raise UnreadableMatch(f"The MA3 file is of match {info.id}, but the MA1 file is of another.")
    squads = {
        side.contestant_id: side.player
        for each in feeds
        if each.match_info.id == info.id
        for side in each.live_data.line_up
    }
    sides = {each.position: each for each in info.contestant}
    home, away = (
        sheets.team(side.name, map(_listed, squads[side.id]) if squads.get(side.id) else _set_up(side, feed))
        for side in (sides["home"], sides["away"])
    )
    sheet = sheets.sheet(f"statsperform-{info.id}", home, away, _kickoff(info), info.competition.get("name"))
    timeline = Timeline(sheet)
    add_events(timeline, [_event(each) for each in feed.live_data.event])
    scores = feed.live_data.match_details.get("scores") or {}
    # After a shoot-out the total may have its kicks in it.
    if (total := scores.get("total")) and "pen" not in scores:
        timeline.check_score("Stats Perform", int(total["home"]), int(total["away"]))
    return timeline.recording(
        abandoned=feed.live_data.match_details.get("matchStatus") in ("Abandoned", "Suspended")
    )


def _matches(content: Any) -> list[Any]:
    """One match, or a list of them under `match`."""
    if isinstance(content, Element):
        return [each for each in (content, *content) if each.find("matchInfo") is not None]
    if has_keys(content, "match") and lists(content["match"], "matchInfo"):
        return list(content["match"])
    return [content] if has_keys(content, "matchInfo") else []


def _from_xml(match: Element) -> dict[str, Any]:
    """The same shape as the JSON."""

    def every(parent: Element, path: str, child: str = "") -> list[dict[str, Any]]:
        return [each.attrib | ({child: every(each, child)} if child else {}) for each in parent.findall(path)]

    def one(path: str) -> dict[str, Any]:
        return next(iter(every(match, path)), {})

    return {
        "matchInfo": one("matchInfo")
        | {"contestant": every(match, "matchInfo//contestant"), "competition": one("matchInfo/competition")},
        "liveData": {
            "matchDetails": one("liveData/matchDetails")
            | {"scores": {each.tag: each.attrib for each in match.findall("liveData/matchDetails/scores/*")}},
            "lineUp": every(match, "liveData//lineUp", "player"),
            "event": every(match, "liveData//event", "qualifier"),
        },
    }


def _event(raw: RawEvent) -> Event:
    return Event(
        number=str(raw.event_id),
        type=raw.type_id,
        period=raw.period_id,
        clock=raw.time_min * 60 + raw.time_sec,
        team=raw.contestant_id,
        player=raw.player_id,
        succeeded=raw.outcome == 1,
        qualifiers={each.qualifier_id: str(each.value or "") for each in raw.qualifier},
        assist=bool(raw.assist),
        key_pass=bool(raw.key_pass),
    )


def _listed(player: Player) -> Footballer:
    return sheets.footballer(
        player.player_id,
        player.match_name or f"{player.first_name} {player.last_name}",
        POSITIONS.get(player.position) or POSITIONS.get(player.sub_position),
        player.position != "Substitute",
        player.shirt_number,
    )


def _set_up(side: Contestant, feed: Feed) -> list[Footballer]:
    """Without MA1: the events list each squad, but name only those who took part."""
    own = [each for each in feed.live_data.event if each.contestant_id == side.id]
    names = {each.player_id: each.player_name for each in own}
    marks = [_event(each).qualifiers for each in own if each.type_id == LINE_UP]
    if not marks:
        raise UnreadableMatch("This MA3 file has no line-ups. The MA1 file is missing.")
    came_on = {
        each.player_id: POSITIONS.get(_event(each).qualifiers.get(PLAYER_POSITION, ""))
        for each in own
        if each.type_id == PLAYER_ON
    }
    ids, places, shirts = (
        marks[-1][key].replace(" ", "").split(",") for key in (INVOLVED, PLAYER_POSITION, SHIRT)
    )
    return [
        sheets.footballer(
            id,
            names.get(id),
            NUMBERED_POSITIONS.get(place) or came_on.get(id),
            place in NUMBERED_POSITIONS,
            int(shirt),
        )
        for id, place, shirt in zip(ids, places, shirts, strict=True)
        if place in NUMBERED_POSITIONS or id in names
    ]


def _kickoff(info: Info) -> str | None:
    if not (info.date and info.time.endswith("Z")):
        return None
    return datetime.fromisoformat(f"{info.date.removesuffix('Z')}T{info.time}").isoformat()


provider = Provider("Stats Perform MA1 + MA3", recognises, read, CREDIT)
