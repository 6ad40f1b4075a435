"""The addresses here are only labels, in the header that the front door sets."""

import time
from concurrent.futures import ThreadPoolExecutor

from rtff_shared.http.limits import WRONG_CODES_BY_ADDRESS, WRONG_CODES_BY_CALLER


def knock(client, address):
    return client.request("POST", "/knocks", headers={"X-Real-IP": address})


def guess(client, address, path="/tallies/WRONG"):
    return client.request("GET", path, headers={"X-Real-IP": address}).status


def test_a_burst_is_let_through_and_retry_after_is_long_enough(nobody):
    with ThreadPoolExecutor(8) as pool:
        replies = list(pool.map(lambda _: knock(nobody, "192.0.2.1"), range(16)))
    refused = [reply for reply in replies if reply.status == 429]
    assert 3 <= len(replies) - len(refused) < 8
    assert knock(nobody, "192.0.2.2").status == 200
    time.sleep(int(refused[-1].headers["Retry-After"]))
    assert knock(nobody, "192.0.2.1").status == 200


def test_a_household_cannot_escape_by_changing_its_ipv6_address(nobody):
    assert 429 in [knock(nobody, f"2001:db8:0:1::{n}").status for n in range(12)]
    assert knock(nobody, "2001:db8:0:2::1").status == 200


def test_a_guesser_is_stopped_and_the_rest_of_the_pub_is_not(new_guest, guest, path):
    guesser, pub = new_guest(), "192.0.2.3"
    burst = WRONG_CODES_BY_CALLER.burst
    assert [guess(guesser, pub) for _ in range(burst + 2)] == [404] * burst + [429] * 2
    assert guess(guesser, pub, path) == 429, "a right code must look like a wrong one"
    assert guess(guest, pub, path) == 200
    assert guess(guest, pub) == 404


def test_new_tokens_do_not_buy_a_guesser_more_tries(new_guest):
    burst = WRONG_CODES_BY_ADDRESS.burst
    statuses = [guess(new_guest(), "192.0.2.4") for _ in range(burst + 30)]
    assert statuses[:burst] == [404] * burst
    assert 429 in statuses
