"""The running stack keeps the promises of its OpenAPI document."""

import json
from urllib.parse import urlsplit

import pytest

from tests.api import tour, tour_clubs, tour_identity, tour_order, tour_reminders, tour_rounds
from tests.api.contract import Contract, JudgedClient
from tests.api.fuzz import schemathesis

ORIGIN = "https://app.example"


@pytest.fixture(scope="module")
def stack(make_module_stack):
    """Its own, since these tests leave dead letters and strange matches behind."""
    return make_module_stack(env={"RTFF_CORS_ORIGINS": ORIGIN, "RTFF_FEED_SILENCE_SECONDS": "60"})


@pytest.fixture
def contract(api):
    return Contract(api.get("/v1/openapi.json"))


def test_every_operation_answers_as_documented_and_every_write_acts_once(stack, contract):
    api = JudgedClient(stack.url, contract)
    operator = api.as_(stack.operator_token)
    try:
        for part in (tour.guests, tour.room, tour.game, tour.duel, tour.replay, tour.own_match):
            part(api, operator)
        tour_clubs.club(api, operator)
        tour_clubs.season(api, operator, stack)
        tour_rounds.club_round(api, operator)
        tour_identity.identity(api, operator)
        tour_order.order(api, operator)
        tour_reminders.reminders(api, operator)
        tour.console(api, operator, stack)
        tour.dead_letters(operator, stack)
    finally:
        api.close()

    assert contract.operations.keys() - contract.succeeded == set(), "add these to tests/api/tour.py"
    streams = [name for name, each in contract.operations.items() if each["path"].endswith("/stream")]
    assert contract.events >= {(name, kind) for name in streams for kind in ("state", "update")}


def test_a_listed_origin_may_call_every_route_through_the_front_door(api, contract):
    for operation in contract.operations.values():
        asked = {"Origin": ORIGIN, "Access-Control-Request-Method": operation["method"]}
        response = api.request(
            "OPTIONS",
            operation["path"].format(code="X", id="x", number=1, tap="x", scorer="x"),
            headers=asked,
        )
        assert response.status < 300, operation["path"]
        assert response.headers["Access-Control-Allow-Origin"] == ORIGIN
        assert operation["method"] in response.headers["Access-Control-Allow-Methods"]


def test_schemathesis_finds_no_failure_and_no_mismatch(stack, contract, tmp_path):
    options = ("--seed=1", "--phases=fuzzing", "--max-examples=8", "--no-shrink", "--report-har-path=run.har")
    done = schemathesis(stack, tmp_path, *options, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr

    let_in = {
        contract.find(each["request"]["method"], urlsplit(each["request"]["url"]).path)["operationId"]
        for each in json.loads((tmp_path / "run.har").read_text())["log"]["entries"]
        if each["response"]["status"] not in (400, 401, 403, 404, 405)
    }
    # No scene has a dead letter, a parked event, a seat on offer or a calendar's key.
    assert {name for name in contract.operations.keys() - let_in if "Dead" not in name} <= {
        "dismissParkedEvent",
        "takeTransfer",
        "recoverGuest",
        "readCalendar",
    }
