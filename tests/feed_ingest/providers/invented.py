"""One invented match, Harbour 2-1 Moor, written in each archive's format.

Harbour are 101 to 114 and Moor 201 to 214; the first of each keeps goal and the last three are on the bench.
It has a goal with an assist, an own goal, a scored and a saved penalty, a second yellow, a straight red
and two substitutions, and is followed by a shoot-out that must be left out.
"""

import json
from xml.etree.ElementTree import Element, SubElement, tostring

TEAMS = {1: "Harbour", 2: "Moor"}
BIG_MOMENTS = [
    ("107", "assist"),
    ("110", "goal"),
    ("203", "yellow_card"),
    ("204", "own_goal"),
    ("103", "penalty_conceded"),
    ("210", "goal"),
    ("203", "penalty_conceded"),
    ("203", "yellow_card"),
    ("110", "penalty_missed"),
    ("201", "penalty_saved"),
    ("105", "red_card"),
]
SUBSTITUTIONS = [("109", "112"), ("210", "213")]
ACCENTED = "Søren Déjà"


def squad(team):
    return range(team * 100 + 1, team * 100 + 15)


def name(player):
    return ACCENTED if player == 110 else f"Player {player}"


def line(player):
    """0 for a keeper, up to 3 for a forward."""
    return (0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 3, 3, 3, 0)[player % 100 - 1]


def starts(player):
    return player % 100 <= 11


def write(folder, files):
    folder.mkdir(parents=True, exist_ok=True)
    for file, content in files.items():
        text = content if isinstance(content, str) else json.dumps(content, ensure_ascii=False, indent=1)
        (folder / file).write_text(text, encoding="utf-8")
    return folder


def wyscout(match_id=7):
    def event(period, second, player, kind, detail, *tags):
        return {
            "matchId": match_id,
            "matchPeriod": period,
            "eventSec": second,
            "teamId": player // 100,
            "playerId": player,
            "eventId": kind,
            "subEventId": detail,
            "tags": [{"id": each} for each in tags],
            "positions": [{"x": 10, "y": 50}],
        }

    def side(team, off, on, minute):
        named = [{"playerId": each, "goals": "1" if each % 100 == 10 else "null"} for each in squad(team)]
        changes = [{"playerOut": off, "playerIn": on, "minute": minute}]
        formation = {"lineup": named[:11], "bench": named[11:], "substitutions": changes}
        return {"teamId": team, "side": ("home", "away")[team - 1], "score": 3 - team, "formation": formation}

    events = [
        event("1H", 600, 107, 8, 85, 301, 1801),
        event("1H", 602, 110, 10, 100, 101, 1801),
        event("1H", 603, 201, 9, 90, 101, 1802),
        event("1H", 1200, 203, 2, 20, 1702),
        event("1H", 1800, 204, 7, 72, 102),
        event("1H", 2750, 206, 8, 85, 1801),
        event("2H", 300, 103, 2, 20),
        event("2H", 360, 210, 3, 35, 101, 1801),
        event("2H", 1500, 203, 2, 20, 1703),
        event("2H", 1560, 110, 3, 35, 1802),
        event("2H", 1561, 201, 9, 90, 1801),
        event("2H", 2400, 105, 2, 27, 1701),
        event("2H", 2800, 106, 8, 85, 1801),
        event("P", 10, 111, 3, 35, 101, 1801),
    ]
    match = {
        "wyId": match_id,
        "label": "Harbour - Moor, 2 - 1",
        "dateutc": "2030-05-04 14:00:00",
        "competitionId": 364,
        "teamsData": {"2": side(2, 210, 213, 80), "1": side(1, 109, 112, 60)},
    }
    players = [
        {
            "wyId": each,
            "shortName": json.dumps(name(each))[1:-1],
            "role": {"code2": ("GK", "DF", "MD", "FW")[line(each)]},
        }
        for each in (*squad(1), *squad(2))
    ]
    return {"events.json": {"events": events}, "match.json": match, "players.json": players}


def statsbomb():
    events = []

    def named(text):
        return {"name": text}

    def person(player):
        return {"id": player, "name": name(player)}

    def add(period, second, player, kind, **details):
        events.append(
            {
                "id": f"event-{len(events)}",
                "index": len(events) + 1,
                "period": period,
                "timestamp": f"00:{second // 60:02}:{second % 60:02}.000",
                "type": named(kind),
                "team": {"id": player // 100, "name": TEAMS[player // 100]},
                **({"player": person(player)} if player % 100 else {}),
                **details,
            }
        )

    def shot(kind, outcome):
        return {"type": named(kind), "outcome": named(outcome)}

    places = ("Goalkeeper", "Left Back", "Center Midfield", "Center Forward")
    for team in TEAMS:
        eleven = [
            {"player": person(each), "position": named(places[line(each)])} for each in squad(team)[:11]
        ]
        add(1, 0, team * 100, "Starting XI", tactics={"lineup": eleven})
    add(1, 600, 107, "Pass", **{"pass": {"goal_assist": True}})
    add(1, 602, 110, "Shot", shot=shot("Open Play", "Goal"))
    add(1, 1200, 203, "Bad Behaviour", bad_behaviour={"card": named("Yellow Card")})
    add(1, 1800, 204, "Own Goal Against")
    add(1, 1800, 100, "Own Goal For")
    add(1, 2750, 100, "Half End")
    add(2, 300, 103, "Foul Committed", foul_committed={"penalty": True})
    add(2, 360, 210, "Shot", shot=shot("Penalty", "Goal"))
    add(2, 361, 101, "Goal Keeper", goalkeeper={"type": named("Penalty Conceded")})
    add(2, 870, 109, "Substitution", substitution={"replacement": person(112)})
    add(2, 1500, 203, "Foul Committed", foul_committed={"penalty": True, "card": named("Second Yellow")})
    add(2, 1560, 110, "Shot", shot=shot("Penalty", "Saved"))
    add(2, 1561, 201, "Goal Keeper", goalkeeper={"type": named("Penalty Saved")})
    add(2, 2070, 210, "Substitution", substitution={"replacement": person(213)})
    add(2, 2400, 105, "Foul Committed", foul_committed={"card": named("Red Card")})
    add(2, 2800, 100, "Half End")
    add(5, 10, 111, "Shot", shot=shot("Penalty", "Goal"))
    line_ups = [
        {"team_id": team, "lineup": [{"player_id": each, "player_name": name(each)} for each in squad(team)]}
        for team in TEAMS
    ]
    match = {
        "match_id": 7,
        "match_date": "2030-05-04",
        "home_team": {"home_team_id": 1, "home_team_name": "Harbour"},
        "away_team": {"away_team_id": 2, "away_team_name": "Moor"},
    }
    return {"events.json": events, "lineups.json": line_ups, "match.json": match}


# Period, minute, second, footballer, type, outcome, qualifiers.
OPTA_EVENTS = [
    (1, 10, 0, 107, 1, 1, [210]),
    (1, 10, 2, 110, 16, 1, []),
    (1, 12, 0, 206, 1, 1, []),
    (1, 15, 0, 111, 43, 1, []),
    (1, 20, 0, 203, 17, 1, [31]),
    (1, 30, 0, 204, 16, 1, [28]),
    (1, 45, 50, 100, 30, 1, []),
    (2, 50, 0, 103, 4, 0, [9]),
    (2, 50, 0, 209, 4, 1, [9]),
    (2, 51, 0, 210, 16, 1, [9]),
    (2, 59, 30, 109, 18, 1, []),
    (2, 59, 30, 112, 19, 1, []),
    (2, 70, 0, 203, 4, 0, [9]),
    (2, 70, 5, 203, 17, 1, [32]),
    (2, 71, 0, 110, 15, 1, [9]),
    (2, 71, 1, 201, 10, 1, []),
    (2, 79, 30, 210, 18, 1, []),
    (2, 79, 30, 213, 19, 1, []),
    (2, 85, 0, 105, 17, 1, [33]),
    (2, 86, 0, 200, 17, 1, [31]),
    (2, 91, 40, 100, 30, 1, []),
    (5, 120, 10, 111, 16, 1, [9]),
]
OPTA_POSITIONS = ("Goalkeeper", "Defender", "Midfielder", "Striker")


def opta():
    def add(parent, tag, **attributes):
        return SubElement(parent, tag, {key: str(value) for key, value in attributes.items()})

    games = Element("Games")
    game = add(games, "Game", id=7)
    for period, minute, second, player, kind, outcome, marks in OPTA_EVENTS:
        who = {"team_id": player // 100} | ({"player_id": player} if player % 100 else {})
        event = add(
            game, "Event", type_id=kind, period_id=period, min=minute, sec=second, outcome=outcome, **who
        )
        for mark in marks:
            add(event, "Q", qualifier_id=mark)
    feed = Element("SoccerFeed")
    report = add(feed, "SoccerDocument", uID="f7")
    data = add(report, "MatchData")
    for team, side in zip(TEAMS, ("Home", "Away"), strict=True):
        line_up = add(add(data, "TeamData", Side=side, TeamRef=f"t{team}"), "PlayerLineUp")
        club = add(report, "Team", uID=f"t{team}")
        add(club, "Name").text = TEAMS[team]
        for each in squad(team):
            status = "Start" if starts(each) else "Sub"
            add(
                line_up,
                "MatchPlayer",
                PlayerRef=f"p{each}",
                Position=OPTA_POSITIONS[line(each)],
                Status=status,
            )
            add(add(add(club, "Player", uID=f"p{each}"), "PersonName"), "Known").text = name(each)
    return {"f24.xml": tostring(games, "unicode"), "f7.xml": tostring(feed, "unicode")}


def stats_perform():
    sides = zip(TEAMS, ("home", "away"), strict=True)
    info = {"id": "7", "contestant": [{"id": str(id), "name": TEAMS[id], "position": at} for id, at in sides]}
    events = [
        {
            "typeId": kind,
            "periodId": period,
            "timeMin": minute,
            "timeSec": second,
            "contestantId": str(player // 100),
            "outcome": outcome,
            "qualifier": [{"qualifierId": each} for each in marks],
        }
        | ({"playerId": str(player)} if player % 100 else {})
        for period, minute, second, player, kind, outcome, marks in OPTA_EVENTS
    ]
    line_ups = [
        {
            "contestantId": str(team),
            "player": [
                {
                    "playerId": str(each),
                    "matchName": name(each),
                    "position": OPTA_POSITIONS[line(each)] if starts(each) else "Substitute",
                }
                for each in squad(team)
            ],
        }
        for team in TEAMS
    ]
    return {
        "ma1.json": {"matchInfo": info, "liveData": {"lineUp": line_ups}},
        "ma3.json": {"matchInfo": info, "liveData": {"event": events}},
    }
