"""Recovery codes and devices."""

import time
from contextlib import ExitStack

import jwt
import pytest

from rtff_lobby.identity.recovery import as_made
from rtff_lobby.identity.sessions import label_of
from rtff_shared.database import connect
from rtff_shared.problems import Problem
from rtff_shared.tokens import _key
from tests.feed_ingest.own_matches.rooms import OwnRoom
from tests.support.people import guest, outcome, refusal
from tests.support.waiting import eventually

ME = "/v1/guests/me"
SIGNED_OUT = (401, "token_revoked")


def another_device(api, person):
    code = person.post(f"{ME}/recovery-code")
    return api.as_(api.post("/v1/guests/recoveries", code)["token"])


def is_signed_out(client, path=ME):
    return outcome(client.request("GET", path)) == "token_revoked"


@pytest.mark.parametrize(
    "typed",
    [
        "2346-789C-DFHJ-KMNV",
        "\ufeff 2346\u00a0789c\u2013dfhj\u200b kmnv.\n",
        "“２３４６789CDFHJKMNV”",
        "Z34G 7B9C DFHJ KMNU",
    ],
)
def test_a_code_forgives_how_it_was_typed(typed):
    assert as_made(typed) == "2346789CDFHJKMNV"


@pytest.mark.parametrize(
    ("typed", "cause"), [("2346-789C", "this has 8"), ("2346789CDFHJKMNA", "never has “A”")]
)
def test_what_cannot_be_a_code_is_told_why(typed, cause):
    with pytest.raises(Problem, match=cause):
        as_made(typed)


@pytest.mark.parametrize(
    ("user_agent", "label"),
    [
        (
            "Mozilla/5.0 (iPhone; CPU iPhone OS 18_1 like Mac OS X) Version/18.1 Safari/604.1",
            "Safari on iPhone",
        ),
        ("Mozilla/5.0 (Linux; Android 10; K) Chrome/131.0.0.0 Mobile Safari/537.36", "Chrome on Android"),
        ("Mozilla/5.0 (Windows NT 10.0) Chrome/131.0.0.0 Safari/537.36 Edg/131.0.0.0", "Edge on Windows"),
        ("curl/8.5", "Unknown device"),
    ],
)
def test_a_device_is_named_for_its_browser(user_agent, label):
    assert label_of(user_agent) == label


def test_only_the_latest_code_restores_a_guest_and_it_goes_on_doing_so(api):
    ann = guest(api, "Ann")
    replaced, code = (ann.post(f"{ME}/recovery-code") for _ in range(2))
    assert refusal(api.post, "/v1/guests/recoveries", replaced) == (404, "unknown_code")
    for typed in (code["code"], f" {code['code'].lower().replace('-', ' ')}."):
        session = api.post("/v1/guests/recoveries", {"code": typed})
        assert api.as_(session["token"]).get(ME) == {"id": ann.id, "name": "Ann"}
    assert [each["current"] for each in ann.get(f"{ME}/devices")["items"]] == [False, False, True]


def test_no_cache_and_no_row_keeps_a_token_or_a_code(stack, api):
    key = {"Idempotency-Key": f"secrets-{time.time()}"}
    made = api.request("POST", "/v1/guests", {"name": "Ann"}, key)
    ann = api.as_(made.json()["token"])
    replies = [ann.request("POST", f"{ME}/recovery-code", None, key) for _ in range(2)]
    assert replies[0].data == replies[1].data
    assert {each.headers["Cache-Control"] for each in (made, *replies)} == {"no-store"}
    with connect(stack.database_url()) as db:
        kept = db.execute(
            "SELECT body || sealed FROM lobby.idempotent_replies WHERE guest = %s", (made.json()["id"],)
        ).fetchall()
    assert len(kept) == 2
    for secret in (ann.token, replies[0].json()["code"]):
        assert all(secret.encode() not in stored for (stored,) in kept)


def test_a_signed_out_device_loses_all_four_services_and_its_open_streams(api):
    room = OwnRoom(api).kick_off()
    lost, found = room.ann, another_device(api, room.ann)
    renewed = api.as_(lost.post(f"{ME}/tokens")["token"])
    transfer = lost.post(f"{ME}/transfers")
    paths = [f"/v1/{each}/{room.code}" for each in ("lobbies", "drafts", "games")] + [
        f"/v1/own-matches/{room.id}"
    ]
    with ExitStack() as open_streams:
        streams = [open_streams.enter_context(lost.stream(f"{path}/stream")) for path in paths]
        spared = open_streams.enter_context(found.stream(f"{paths[0]}/stream"))
        assert [next(each).name for each in (*streams, spared)] == ["state"] * 5

        found.delete(f"{ME}/devices")

        assert refusal(lost.post, f"{ME}/tokens") == SIGNED_OUT
        for events in streams:
            *_, last = events
            assert (last.name, last.data["code"]) == ("closed", "token_revoked")
        found.post(f"{paths[0]}/messages", {"text": "Still here"})
        assert next(each for each in spared if each.data["news"]).data["news"][-1]["text"] == "Still here"
    for path in paths:
        eventually(lambda path=path: is_signed_out(lost, path) and is_signed_out(renewed, path))
        assert found.get(path)["you"] == lost.id
    assert refusal(api.post, "/v1/guests/transfers", {"code": transfer["code"]}) == (404, "unknown_code")
    assert [each["current"] for each in found.get(f"{ME}/devices")["items"]] == [True]
    assert another_device(api, found).get(ME)["id"] == lost.id


def test_one_device_is_signed_out_and_nobody_elses(api):
    ann, bo = guest(api, "Ann"), guest(api, "Bo")
    tablet, laptop = another_device(api, ann), another_device(api, ann)
    path = next(
        f"{ME}/devices/{each['id']}" for each in tablet.get(f"{ME}/devices")["items"] if each["current"]
    )
    assert refusal(bo.delete, path) == (404, "not_found")
    ann.delete(path)
    eventually(lambda: is_signed_out(tablet))
    assert refusal(tablet.delete, ME) == SIGNED_OUT
    assert len(laptop.get(f"{ME}/devices")["items"]) == 2


@pytest.mark.parametrize("path", [f"{ME}/devices", f"{ME}/devices/earlier"])
def test_the_first_releases_tokens_work_and_can_be_signed_out(stack, api, path):
    ann = guest(api, "Ann")
    with connect(stack.database_url()) as db:
        db.execute("UPDATE lobby.devices SET id = 'earlier' WHERE guest = %s", (ann.id,))
    mine, lost = (
        api.as_(jwt.encode({"role": "guest", "sub": ann.id, "exp": expires}, _key(stack.signing_key)))
        for expires in (int(time.time()) + 600, int(time.time()) + 900)
    )
    assert [each["current"] for each in lost.get(f"{ME}/devices")["items"]] == [True]
    mine.delete(path)
    eventually(lambda: is_signed_out(lost))
    assert mine.get(ME) == api.as_(mine.post(f"{ME}/tokens")["token"]).get(ME)
    assert len(mine.get(f"{ME}/devices")["items"]) == 1
