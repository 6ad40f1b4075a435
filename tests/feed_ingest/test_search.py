import uuid

import pytest

from rtff_feed_ingest.search import finds
from tests.feed_ingest.feeds import short_recording
from tests.support.people import Match, refusal, team


@pytest.mark.parametrize(
    ("name", "queries"),
    [
        ("Filip Đorđević", ["djordjevic", "dordevic", "ĐORĐEVIĆ", "vic filip"]),
        ("Thomas Müller", ["mueller", "muller", "Mu\u0308ller", "ｍｕｌｌｅｒ"]),
        ("Thomas Mueller", ["müller"]),
        ("Bodø/Glimt", ["bodo glimt", "bodoe"]),
        ("İstanbul Başakşehir", ["istanbul basaksehir"]),
        ("N'Golo Kanté", ["ngolo", "n’golo"]),
        ("Динамо Київ", ["динамо"]),
    ],
)
def test_a_name_is_found_however_it_is_typed(name, queries):
    assert [query for query in queries if not finds(query, name)] == []
    assert not finds(f"{queries[0]} rovers", name)


def test_matches_are_filtered_by_day_league_team_and_state(api, operator):
    league = uuid.uuid4().hex
    late = Match(operator, competition=league, home=team("h", "Köln"), kickoff="2090-05-30T23:30:00Z")
    early = Match(operator, competition=league, kickoff="2090-05-30T12:00:00Z")
    early.kick_off()

    def found(query):
        return [each["id"] for each in api.get(f"/v1/matches?league={league}&{query}")["items"]]

    assert found("day=2090-05-30") == [early.id, late.id]
    assert (
        found("day=2090-05-31&zone=Europe/London") == found("team=KOELN") == found("q=koln+11") == [late.id]
    )
    assert found("status=live") == [early.id]
    assert found("team=nobody") == []
    assert [each["id"] for each in api.items("/v1/matches", league=league, limit=1)] == [early.id, late.id]
    for bad in ("zone=Mars/Olympus", "zone=../etc", "zone=Europe", "day=30.5.2090"):
        assert refusal(api.get, f"/v1/matches?{bad}") == (422, "malformed")


def test_recordings_are_searched_in_the_same_way(api, operator):
    recording = short_recording()
    recording["match"]["away"]["footballers"][0]["name"] = "Đorđević"
    id = operator.post("/v1/recordings", recording)["id"]
    assert [each["id"] for each in api.get("/v1/recordings?q=alder+djordjevic")["items"]] == [id]
    operator.delete(f"/v1/recordings/{id}")
