"""Opta's XML feeds: F24 for the events, F7 for the line-ups and names."""

from collections.abc import Sequence
from datetime import datetime
from xml.etree.ElementTree import Element

from rtff_feed_ingest.providers import sheets
from rtff_feed_ingest.providers.interface import Document, Provider, UnreadableMatch, choose_match
from rtff_feed_ingest.providers.opta_events import POSITIONS, Event, add_events
from rtff_feed_ingest.providers.timeline import Timeline
from rtff_shared.match_log import Recording, Sheet, Team

CREDIT = "Data: Opta."


def recognises(document: Document) -> bool:
    root = document.content
    return isinstance(root, Element) and (
        (root.tag == "Games" and root.find("Game") is not None)
        or (
            root.tag == "SoccerFeed"
            and root.find("SoccerDocument/MatchData/TeamData/PlayerLineUp") is not None
        )
    )


def read(documents: Sequence[Document], wanted: str | None) -> Recording:
    games = {game.get("id", ""): game for each in documents for game in each.content.findall("Game")}
    reports = [report for each in documents for report in each.content.findall("SoccerDocument")]
    if not games:
        raise UnreadableMatch("This is Opta's F7, which has the line-ups. The F24 file of events is missing.")
    titles = {
        id: f"{game.get('home_team_name', '')} v {game.get('away_team_name', '')}"
        for id, game in games.items()
    }
    game_id = choose_match(titles, wanted)
    if not reports:
        raise UnreadableMatch("This is Opta's F24, which names nobody. The F7 file of line-ups is missing.")
    # The F7 of a second leg holds the first leg too.
    report = next(
        (each for each in reports if not game_id or _number(each.get("uID")) in (game_id, "")), None
    )
    if report is None:
        raise UnreadableMatch(f"The F24 file is of match {game_id}, but the F7 file is of another.")
    timeline = Timeline(_sheet(game_id or _number(report.get("uID")), report))
    add_events(timeline, [_event(each) for each in games[game_id].findall("Event")])
    scores = {each.get("Side"): each.get("Score") for each in report.findall("MatchData/TeamData")}
    if (home := scores["Home"]) and (away := scores["Away"]):
        timeline.check_score("Opta", int(home), int(away))
    return timeline.recording(
        abandoned=report.find("MatchData/MatchInfo/Result[@Type='Abandoned']") is not None
    )


def _number(reference: str | None) -> str:
    """F7 puts a letter before the ids that F24 gives bare."""
    return (reference or "").lstrip("fpt")


def _event(element: Element) -> Event:
    values = element.attrib
    return Event(
        number=values.get("event_id", ""),
        type=int(values["type_id"]),
        period=int(values["period_id"]),
        clock=int(values["min"]) * 60 + int(values["sec"]),
        team=values.get("team_id", ""),
        player=values.get("player_id", ""),
        succeeded=values.get("outcome") == "1",
        qualifiers={int(each.attrib["qualifier_id"]): each.get("value", "") for each in element.findall("Q")},
        assist=values.get("assist") == "1",
        key_pass=values.get("keypass") == "1",
    )


def _sheet(game_id: str, report: Element) -> Sheet:
    sides = {each.get("Side"): each for each in report.findall("MatchData/TeamData")}
    home, away = (_team(sides[side], report) for side in ("Home", "Away"))
    date = (report.findtext("MatchData/MatchInfo/Date") or "").strip()
    kickoff = datetime.fromisoformat(date) if date else None
    return sheets.sheet(
        f"opta-{game_id}".rstrip("-"),
        home,
        away,
        kickoff.isoformat() if kickoff and kickoff.tzinfo else None,
        report.findtext("Competition/Name"),
    )


def _team(side: Element, report: Element) -> Team:
    club = {each.get("uID"): each for each in report.findall("Team")}[side.attrib["TeamRef"]]
    names = {each.get("uID"): _name(each) for each in club.findall("Player")}
    footballers = [
        sheets.footballer(
            _number(each.get("PlayerRef")),
            names.get(each.get("PlayerRef")),
            POSITIONS.get(each.get("Position", "")) or POSITIONS.get(each.get("SubPosition", "")),
            each.get("Status") == "Start",
            int(each.get("ShirtNumber") or 0),
        )
        for each in side.findall("PlayerLineUp/MatchPlayer")
    ]
    return sheets.team(club.findtext("Name"), footballers)


def _name(player: Element) -> str:
    known, first, last = (player.findtext(f"PersonName/{part}", "") for part in ("Known", "First", "Last"))
    return known.strip() or f"{first} {last}"


provider = Provider("Opta F24 + F7", recognises, read, CREDIT)
