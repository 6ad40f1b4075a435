"""Form and forecasts, through the whole stack."""

import json
import uuid

import pytest

from rtff_scoring.engine.rtff.audit import read_record
from rtff_scoring.forecast.form import Form
from rtff_scoring.forecast.records import forecast_then_learn
from rtff_shared.database import connect
from tests.cli.commands import rtff
from tests.support.people import Match, finish_draft, gather, refusal, sheet, started
from tests.support.waiting import eventually

PRIORS = {"GK": 6.4, "DF": 6.8, "MF": 6.9, "FW": 6.6}


@pytest.fixture
def teams():
    """Two that no other test has, rated only by position."""
    tag, usual = uuid.uuid4().hex[:8], sheet()
    return {
        side: {
            "name": f"{side} {tag}",
            "footballers": [
                each | {"name": each["name"] + tag, "rating": PRIORS[each["position"]]}
                for each in usual[side]["footballers"]
            ],
        }
        for side in ("home", "away")
    }


def played(teams, day, passes):
    """A match in which the forward h10 makes so many passes."""
    log = [
        {"id": "start", "type": "period_started", "period": 1, "at": 0},
        *(
            {"id": f"p{n}", "type": "action", "footballer": "h10", "action": "pass", "at": 1}
            for n in range(passes)
        ),
        {"id": "end", "type": "full_time", "at": 2},
    ]
    return {"format": 1, "match": sheet(**teams, kickoff=f"2020-01-{day:02}T15:00:00Z"), "log": log}


def draft_of(api, **options):
    code, (ann,) = started(api, 1, pick_seconds=120, **options)
    eventually(lambda: ann.get(f"/v1/drafts/{code}")["footballers"][0]["expected"] is not None)
    return ann.get(f"/v1/drafts/{code}")


def h10(draft):
    return next(each for each in draft["footballers"] if each["id"] == "h10")


def scoring_sql(stack, statement, *values):
    with connect(stack.database_url("scoring")) as db:
        cursor = db.execute(statement, values)
        return cursor.fetchall() if cursor.description else None


def finish(stack, operator, record, **changes):
    match_id = operator.post("/v1/matches", record["match"] | changes)["id"]
    operator.post(f"/v1/matches/{match_id}/events", {"events": record["log"]})
    seen = (
        "SELECT id FROM matches WHERE id = %s AND over AND sheet IS NOT NULL AND (learnt > 0 OR NOT is_real)"
    )
    eventually(lambda: scoring_sql(stack, seen, match_id))
    return match_id


def test_a_loaded_season_gives_the_draft_its_figures_and_its_order(api, operator, stack, teams, tmp_path):
    season = [played(teams, day, 100 + day) for day in range(1, 8)]
    unfinished = played(teams, 9, 5) | {"log": []}
    file = tmp_path / "season.jsonl"
    file.write_text("\n".join(map(json.dumps, [*season, season[0], unfinished])))
    done = rtff("form", file, "--url", operator.url, "--token", stack.operator_token, expect=1)
    assert "line 9: Only a match whose log ends with `full_time`" in done.stderr

    match = Match(operator, **teams)
    draft = draft_of(api, match_id=match.id)
    form = Form()
    for record in [*season, played(teams, 9, 0)]:
        offline = forecast_then_learn(form, read_record(record))
    assert h10(draft)["expected"] == pytest.approx(offline.expected["h10"], abs=0.06)
    assert (h10(draft)["form"], h10(draft)["rating"]) == ([103, 104, 105, 106, 107], 6.6)
    assert draft["available"][0]["id"] == draft["next_automatic"] == "h10"
    doubled = draft_of(api, match_id=match.id, house_rules={"worth": {"pass": 2}})
    assert h10(doubled)["form"] == [206, 208, 210, 212, 214]
    assert h10(doubled)["expected"] > 1.5 * h10(draft)["expected"]


def test_a_real_match_counts_once_and_outlives_its_log_and_an_invented_one_never(api, operator, stack, teams):
    record = played(teams, 1, 30)
    real = finish(stack, operator, record)
    finish(stack, operator, record, id=uuid.uuid4().hex, replay_of={"id": real})
    finish(stack, operator, played(teams, 2, 40), competition="Simulated League")
    scoring_sql(stack, "DELETE FROM matches WHERE id = %s", real)
    assert h10(draft_of(api, match_id=Match(operator, **teams).id))["form"] == [30]


def test_a_replay_knows_only_the_matches_before_its_own(api, operator, teams):
    season = [played(teams, day, day) for day in (1, 5, 9)]
    for record in season:
        operator.post("/v1/operator/scoring/form", record)
    undated = played(teams, 20, 1)
    del undated["match"]["kickoff"]
    for record, form in ((season[1], [1]), (undated, [])):
        recording = operator.post("/v1/recordings", record)["id"]
        replay = operator.post("/v1/replays", {"recording": recording})["id"]
        operator.delete(f"/v1/recordings/{recording}")
        assert h10(draft_of(api, match_id=replay))["form"] == form


def test_form_refuses_what_it_cannot_use(operator, teams):
    record = played(teams, 1, 1)
    for change in ({"kickoff": "Saturday"}, {"competition": "Simulated League"}, {"id": "x" * 201}):
        body = record | {"match": record["match"] | change}
        assert refusal(operator.post, "/v1/operator/scoring/form", body)[0] == 422


def test_a_bot_picks_by_the_forecast_even_a_keeper(api, operator):
    match = Match(operator)
    code, (ann,) = gather(api, 1, match_id=match.id, house_rules={"worth": {"save": 100}}, pick_seconds=120)
    ann.post(f"/v1/lobbies/{code}/bots")
    ann.post(f"/v1/lobbies/{code}/start")
    path = f"/v1/drafts/{code}"
    while (draft := ann.get(path))["status"] == "open":
        eventually(
            lambda: (now := ann.get(path))["on_clock"] in (ann.id, None) and now["footballers"][0]["expected"]
        )
        if (draft := ann.get(path))["status"] == "open":
            ann.post(f"{path}/picks", {"pick": draft["pick"], "footballer": draft["available"][-1]["id"]})
    assert {"h1", "a1"} & {each["footballer"] for each in draft["picks"] if each["by"] == "bot"}


def test_the_chances_follow_the_game_and_end_as_its_history(api, operator, teams):
    match = Match(operator, **teams)
    code, people = started(api, 2, match_id=match.id, pick_seconds=120)
    (ann, bo), path = people, f"/v1/games/{code}"
    assert ann.get(f"{path}/forecast")["chances"] == {}
    squads = finish_draft(people, f"/v1/drafts/{code}")
    before = ann.get(f"{path}/forecast")
    assert before["chances"] == {ann.id: 0.5, bo.id: 0.5}

    match.kick_off()
    match.push({"type": "action", "footballer": squads[ann.id][0], "action": "goal", "at": 2000})
    eventually(lambda: ann.get(path)["at"] == 2000)
    live = bo.get(f"{path}/forecast")
    assert (live["seq"], live["history"]) == (ann.get(path)["seq"], [])
    assert 0.7 < live["chances"][ann.id] < 1
    assert 0 < live["expected"]["h2"] < before["expected"]["h2"]

    match.push({"type": "full_time", "at": 5400})
    eventually(lambda: ann.get(path)["status"] == "finished")
    history = ann.get(f"{path}/forecast")["history"]
    assert history[0] == {"at": 0, "managers": before["chances"]}
    assert {each["managers"][ann.id] for each in history if each["at"] < 2000} == {0.5}
    assert history[-1] == {"at": 5400, "managers": {ann.id: 1, bo.id: 0}}
