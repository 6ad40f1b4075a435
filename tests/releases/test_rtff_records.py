"""RTFF games as release 0.1.0 scored them. If a test fails, mend the code, not the file."""

from collections import Counter

import pytest

from tests.releases import kept, outcomes

KEPT = kept.read(kept.FORMAT_1 / "rtff.json.xz")
GAMES = KEPT["games"]


def all_of(part):
    return [each for game in GAMES.values() for each in game["outcome"][part]]


def ids_of(part):
    return {each["id"] for each in KEPT["rules"][part]}


@pytest.mark.parametrize("name", GAMES)
def test_a_game_has_the_same_hands_refusals_ledger_standings_and_record(name):
    kept.assert_same(GAMES[name]["outcome"], outcomes.rtff_game(**GAMES[name]["inputs"]))


@pytest.mark.parametrize("name", GAMES)
def test_a_record_audits_the_same(name):
    for each in GAMES[name]["audits"]:
        kept.assert_same(each["audit"], outcomes.audit(each["record"]))


def test_the_games_use_every_card_effect_and_refusal():
    played = [each for each in all_of("notices") if each["kind"] == "card_played"]
    assert {each["card"] for each in played} == ids_of("cards")
    drawn = {each["effect"] for each in played if each["card"] == "chaos_card"}
    assert drawn == {"double_down", "hot_streak", "ice_block", "jinx"}
    ledger = all_of("ledger")
    assert {each["effect"] for line in ledger for each in line.get("effects", ())} == ids_of("effects")
    paid_by = {each["card"] for line in ledger for each in line.get("cards", ())}
    assert paid_by == ids_of("cards")
    kinds = {"action", "bonus", "time_warp", "gamble_lost", "penalty_curse", "sub", "reversal"}
    assert {line["kind"] for line in ledger} == kinds
    assert {line["action"] for line in ledger if "action" in line} == ids_of("actions") - {"own_goal"}
    refused = {each["refused"] for each in all_of("after_each_command")} - {None}
    assert refused == {each["code"] for each in KEPT["rules"]["refusals"]}


def test_the_games_cover_every_size_of_room_and_the_awkward_matches():
    assert {len(game["inputs"]["managers"]) for game in GAMES.values()} == set(range(1, 12))
    deals = Counter(each["deal"] for each in all_of("notices") if each["kind"] == "cards_dealt")
    assert deals[1] > deals[2] > 0
    assert any(
        each["kind"] == "draft_locked" and int(each["minute"][:2].strip("'+")) > 60
        for each in all_of("notices")
    )
    assert {"manager_sub", "substitution"} <= {each["kind"] for each in all_of("notices")}
    logs = [game["inputs"]["recording"]["log"] for game in GAMES.values()]
    assert any(event.get("period") == 4 for log in logs for event in log)
    assert any(log[-1]["type"] == "abandoned" for log in logs)
    bookings = [
        Counter(each["footballer"] for each in log if each.get("action") == "yellow_card") for log in logs
    ]
    assert any(2 in each.values() for each in bookings)
    honest, spoilt = zip(*(game["audits"] for game in GAMES.values()), strict=True)
    assert all(each["audit"]["deals_ok"] and not each["audit"]["refused"] for each in honest)
    assert all(each["audit"]["refused"] for each in spoilt)
