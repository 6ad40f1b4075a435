"""Restarts, expiry, retention and limits, with the lobby in this process."""

from contextlib import closing
from dataclasses import replace

import pytest

from rtff_lobby.identity import exports
from rtff_lobby.store import devices
from rtff_shared.messages.identity import ExportRequested
from rtff_shared.tokens import identify
from tests.support.lone_service import LoneService

ME = "/v1/guests/me"
RECOVERIES = "/v1/guests/recoveries"


@pytest.fixture
def lobby(module_database):
    with closing(LoneService(module_database, "lobby")) as lobby:
        lobby.http = lobby.service.api_app(lobby.runtime).test_client()
        yield lobby


def bearer(session):
    return {"Authorization": f"Bearer {session['token']}"}


def guest_with_code(lobby):
    session = lobby.http.post("/v1/guests", json={"name": "Ann"}).json
    return session, lobby.http.post(f"{ME}/recovery-code", headers=bearer(session)).json


def test_a_process_that_starts_later_knows_of_a_sign_out_and_then_needs_no_database(lobby, module_database):
    lost, code = guest_with_code(lobby)
    found = lobby.http.post(RECOVERIES, json=code).json
    lobby.http.delete(f"{ME}/devices", headers=bearer(found))
    lobby.sql("UPDATE revocations SET noted_at = noted_at - interval '20 days'")
    callers = [identify(lobby.runtime.settings, f"Bearer {each['token']}") for each in (lost, found)]
    with closing(LoneService(module_database, "lobby")) as restarted:
        assert restarted.runtime.revocations.has_ended(callers[0])
    assert [restarted.runtime.revocations.has_ended(each) for each in callers] == [True, False]


def test_a_recovery_code_outlasts_every_token_and_the_retention_period(lobby):
    kept, code = guest_with_code(lobby)
    idle = lobby.http.post("/v1/guests", json={"name": "Bo"}).json
    both = [kept["id"], idle["id"]]
    lobby.sql("UPDATE guests SET expires_at = now() - interval '2 years' WHERE id = ANY(%s)", both)
    lobby.sql("UPDATE devices SET expires_at = now() - interval '2 years' WHERE guest = ANY(%s)", both)
    lobby.run_timer("retention")
    assert lobby.sql("SELECT id FROM guests WHERE id = ANY(%s)", both) == [(kept["id"],)]
    back = lobby.http.post(RECOVERIES, json=code).json
    assert lobby.http.get(ME, headers=bearer(back)).json == {"id": kept["id"], "name": "Ann"}
    assert len(lobby.sql("SELECT id FROM devices WHERE guest = %s", kept["id"])) == 1


def test_a_guesser_is_stopped_and_does_not_learn_that_a_code_was_right(lobby):
    _, code = guest_with_code(lobby)
    guesser = {"X-Real-IP": "192.0.2.1"}
    tries = [{"code": "2" * 16}] * 21 + [code]
    statuses = [lobby.http.post(RECOVERIES, json=each, headers=guesser).status_code for each in tries]
    assert statuses == [404] * 20 + [429] * 2
    assert lobby.http.post(RECOVERIES, json=code).status_code == 201


def test_one_device_too_many_signs_out_the_one_seen_longest_ago(lobby):
    first, code = guest_with_code(lobby)
    lobby.runtime.settings = replace(lobby.runtime.settings, rate_limits=0)
    second, *_ = [lobby.http.post(RECOVERIES, json=code).json for _ in range(devices.MOST_DEVICES)]
    assert lobby.http.post(f"{ME}/tokens", headers=bearer(first)).json["code"] == "token_revoked"
    assert len(lobby.http.get(f"{ME}/devices", headers=bearer(second)).json["items"]) == devices.MOST_DEVICES


def test_an_export_is_never_given_in_part_and_a_retry_does_not_ask_again(lobby, monkeypatch):
    monkeypatch.setattr(exports, "WAIT_SECONDS", 0)
    session, _ = guest_with_code(lobby)
    for _ in range(2):
        reply = lobby.http.get(f"{ME}/export", headers=bearer(session))
        assert (reply.status_code, "draft and scoring and feed" in reply.json["detail"]) == (503, True)
    assert len(lobby.sent(ExportRequested)) == 1
