import uuid
from concurrent.futures import ThreadPoolExecutor

import pytest


def post(client, path, key, body=None, **headers):
    response = client.request("POST", path, body, headers={"Idempotency-Key": key, **headers})
    return response.status, response.json()


@pytest.mark.parametrize("amount", [1, 100], ids=["could happen twice", "would be refused the second time"])
def test_racing_retries_act_once_and_all_get_the_same_reply(guest, path, amount):
    body = {"amount": amount, "pause": 0.03}
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: post(guest, f"{path}/entries", "k", body), range(6)))
    assert replies == [(200, {"seq": 1, "total": amount})] * 6
    assert guest.get(path)["total"] == amount


def test_racing_retries_that_share_no_lock_create_one_thing(guest):
    with ThreadPoolExecutor(6) as pool:
        replies = list(pool.map(lambda _: post(guest, "/tallies", "k"), range(6)))
    assert replies == [(201, replies[0][1])] * 6


@pytest.mark.parametrize(("suffix", "amount"), [("", 2), ("?preview=1", 1)])
def test_a_key_cannot_be_used_for_another_request(guest, path, suffix, amount):
    post(guest, f"{path}/entries", "k", {"amount": 1})
    status, problem = post(guest, f"{path}/entries{suffix}", "k", {"amount": amount})
    assert (status, problem["code"]) == (422, "idempotency_key_reused")
    assert guest.get(path)["total"] == 1


def test_a_refusal_does_not_use_the_key_up(guest, path):
    assert post(guest, f"{path}/entries", "k", {"amount": 101})[0] == 409
    assert post(guest, f"{path}/entries", "k", {"amount": 2}) == (200, {"seq": 1, "total": 2})


def test_each_guest_has_keys_of_their_own(new_guest):
    assert post(new_guest(), "/tallies", "1") != post(new_guest(), "/tallies", "1")


def test_without_a_token_only_a_long_key_follows_a_phone_to_another_network(nobody):
    def from_two_networks(key):
        return [post(nobody, "/knocks", key, **{"X-Real-IP": f"192.0.2.{n}"}) for n in (101, 102)]

    on_wifi, on_mobile = from_two_networks(str(uuid.uuid4()))
    assert on_wifi == on_mobile
    one_stranger, another = from_two_networks("1")
    assert one_stranger != another


def test_an_overlong_key_is_refused(guest):
    status, problem = post(guest, "/tallies", "k" * 201)
    assert (status, problem["detail"]) == (422, "Idempotency-Key may be 200 characters at most.")
