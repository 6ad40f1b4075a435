"""Seasons through the API: their terms, their ends, the honours board and the CSV."""

import csv
import io

from tests.support.clubs import finish_round
from tests.support.people import finish_draft, refusal
from tests.support.rounds import add_round
from tests.support.waiting import eventually


def table(club, **query):
    rows = club.cy.get(f"{club.path}/standings", **query)["items"]
    return [(row["name"], row["played"], row["wins"], row["total"], row["place"]) for row in rows]


def honours(club):
    seasons = club.cy.items(f"{club.path}/seasons")
    return [(each["title"], [row["name"] for row in each["champions"]]) for each in seasons]


def test_a_season_is_ranked_as_its_admin_says_until_it_ends(club, db):
    ann, bo, seasons = club.ann, club.bo, f"{club.path}/seasons"
    assert refusal(ann.post, seasons) == (409, "season_empty")
    for totals in ((5, 4), (6.25, 5), (1, 20)):
        finish_round(db, club.code, dict(zip((ann.id, bo.id), totals, strict=True)))
    assert table(club) == [("Bo", 3, 1, 29, 1), ("Ann", 3, 2, 12.25, 2)]
    ann.patch(f"{seasons}/1", {"title": "Autumn", "ranked_by": "wins", "best_rounds": 2})
    assert table(club) == [("Ann", 3, 2, 11.25, 1), ("Bo", 3, 1, 25, 2)]
    assert honours(club) == [("Autumn", [])]

    started = ann.post(seasons, {"best_rounds": None})
    assert (started["title"], started["ranked_by"], started["best_rounds"]) == ("Season 2", "wins", None)
    assert "Ann wins Autumn." in club.told(bo)
    assert refusal(ann.post, seasons) == (409, "season_empty")
    finish_round(db, club.code, {bo.id: 3, club.cy.id: 3})
    assert sorted(table(club)) == [("Bo", 1, 1, 3, 1), ("Cy", 1, 1, 3, 1)]
    assert table(club, season=1) == [("Ann", 3, 2, 11.25, 1), ("Bo", 3, 1, 25, 2)]

    assert refusal(ann.patch, f"{seasons}/1", {"ranked_by": "points"}) == (409, "season_over")
    ann.patch(f"{seasons}/1", {"title": "Autumn Cup"})
    ann.post(seasons)
    ann.delete(f"{club.path}/members/me")
    assert [(title, sorted(names)) for title, names in honours(club)] == [
        ("Season 3", []),
        ("Season 2", ["Bo", "Cy"]),
        ("Autumn Cup", ["Ann"]),
    ]
    for number in (0, 4):
        assert refusal(bo.get, f"{club.path}/standings?season={number}") == (404, "unknown_season")

    def record(**query):
        rows = bo.get(f"{club.path}/members/{bo.id}/head-to-head", **query)["items"]
        return [(row["name"], row["won"], row["drawn"], row["lost"]) for row in rows]

    assert (record(), record(season=2)) == ([("Ann", 1, 0, 2), ("Cy", 0, 1, 0)], [("Cy", 0, 1, 0)])


def test_an_honours_board_longer_than_a_page_is_whole(club, db):
    for _ in range(11):
        finish_round(db, club.code, {club.bo.id: 1})
        club.ann.post(f"{club.path}/seasons")
    assert honours(club) == [("Season 12", []), *((f"Season {n}", ["Bo"]) for n in range(11, 0, -1))]


def test_a_corrected_result_corrects_the_standings_and_the_champion_of_an_ended_season(club, match, operator):
    ann, bo = club.ann, club.bo
    path = add_round(ann, club.code, match_id=match.id)
    for person in (ann, bo):
        person.post(f"{path}/entries")
    ann.post(f"{path}/start")
    [code] = (each["code"] for each in eventually(lambda: ann.get(path)["tables"]))
    eventually(lambda: ann.request("GET", f"/v1/drafts/{code}").status == 200)
    squads = finish_draft([ann, bo], f"/v1/drafts/{code}")
    match.play((squads[ann.id][1], "goal"))
    before = eventually(lambda: table(club))
    assert [row[0] for row in before] == ["Ann", "Bo"]
    ann.post(f"{club.path}/seasons")

    console = f"/v1/operator/matches/{match.id}"
    operator.post(f"{console}/reopen")
    goal = {"type": "action", "footballer": squads[bo.id][1], "action": "goal", "at": 60}
    operator.post(f"{console}/events", {"events": [goal | {"id": f"late-{n}"} for n in range(4)]})
    match.push({"type": "full_time", "at": 60})
    eventually(lambda: honours(club) == [("Season 2", []), ("Season 1", ["Bo"])])
    totals = {row["manager"]: row["total"] for row in ann.get(f"/v1/games/{code}")["standings"]}
    assert table(club, season=1) == [("Bo", 1, 1, totals[bo.id], 1), ("Ann", 1, 0, totals[ann.id], 2)]
    assert table(club) == []


def test_the_csv_keeps_names_as_text_and_numbers_as_numbers(club, db):
    club.bo.patch(f"{club.path}/members/me", {"name": '=HYPERLINK("x"),Ø'})
    finish_round(db, club.code, {club.ann.id: -2.25, club.bo.id: 7})
    reply = club.cy.request("GET", f"{club.path}/standings.csv")
    assert reply.headers["Content-Type"] == "text/csv; charset=utf-8"
    assert reply.data.startswith(b"\xef\xbb\xbf")
    assert list(csv.reader(io.StringIO(reply.data.decode("utf-8-sig")), quoting=csv.QUOTE_NONNUMERIC)) == [
        ["name", "place", "played", "counted", "wins", "total", "best"],
        ['\'=HYPERLINK("x"),Ø', 1, 1, 1, 1, 7, 7],
        ["Ann", 2, 1, 1, 0, -2.25, -2.25],
    ]
