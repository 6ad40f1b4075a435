"""The limits of size and rate, against feed-ingest's API in this process."""

from contextlib import closing
from types import SimpleNamespace

import pytest

from rtff_feed_ingest import store
from rtff_feed_ingest.own_matches import api, bodies, making, scoring_api
from rtff_feed_ingest.wiring import service
from rtff_shared.runtime import Runtime
from rtff_shared.settings import Settings
from rtff_shared.tokens import Caller, issue_token
from tests.feed_ingest.own_matches.rooms import KICK_OFF, TEAMS, tap

EVENTS = "/v1/own-matches/own-1/events"


@pytest.fixture(scope="module")
def maker(module_database):
    database = module_database
    settings = Settings(
        database.url("feed"),
        database.amqp_url,
        database.signing_key,
        database.operator_token,
        database.amqp_prefix,
    )
    headers = {"Authorization": f"Bearer {issue_token(settings, Caller('guest', 'maker'))[0]}"}
    with closing(Runtime.open("feed", settings)) as runtime, runtime.database.connection() as db:
        making.create(db, making.sheet_of("own-1", TEAMS | {"competition": None}), "maker")
        client = service.api_app(runtime).test_client()
        yield SimpleNamespace(db=db, post=lambda path, body: client.post(path, json=body, headers=headers))


def test_the_largest_batch_is_taken_and_a_larger_one_is_refused_whole(maker):
    passes = tap("h2", "pass") * (bodies.MAX_BATCH - 1)
    assert maker.post(EVENTS, {"events": [KICK_OFF, *passes]}).json["accepted"] == bodies.MAX_BATCH
    assert maker.post(EVENTS, {"events": passes + passes[:2]}).status_code == 422
    assert (
        maker.post(EVENTS, {"events": tap("h2", "pass", id="x" * bodies.MAX_BATCH_BYTES)}).status_code == 413
    )
    assert store.find(maker.db, "own-1").position == bodies.MAX_BATCH


def test_a_line_up_past_the_limit_is_refused_unread(maker):
    path, longest = "/v1/own-matches/line-ups", "x" * bodies.MAX_LINE_UP_LENGTH
    assert maker.post(path, {"line_up": longest}).status_code == 200
    refused = maker.post(path, {"line_up": longest + "x"})
    assert refused.status_code == 422
    assert "4000" in refused.json["detail"]


@pytest.mark.parametrize(
    ("limit", "path", "body"),
    [
        (scoring_api.TAPS, EVENTS, {"events": tap("h2", "pass")}),
        (scoring_api.CHECK_INS, "/v1/own-matches/own-1/check-ins", None),
        (scoring_api.CHANGES, "/v1/own-matches/own-1/footballers", {"side": "home", "name": "Young"}),
        (api.READINGS, "/v1/own-matches/line-ups", TEAMS["home"]),
        (api.MATCHES_BY_GUEST, "/v1/own-matches", TEAMS),
    ],
)
def test_a_guest_who_has_used_up_a_rate_is_told_when_to_try_again(maker, limit, path, body):
    maker.db.execute("DELETE FROM rate_limits")
    maker.db.execute(
        "INSERT INTO rate_limits VALUES (%s, now() + interval '1 hour')", (f"{limit.what}/maker",)
    )
    refused = maker.post(path, body)
    maker.db.execute("DELETE FROM rate_limits")
    assert (refused.status_code, refused.json["code"]) == (429, "rate_limited")
    assert limit.what in refused.json["detail"]
    assert int(refused.headers["Retry-After"]) > 0
