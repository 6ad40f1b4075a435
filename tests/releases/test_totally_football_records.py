"""Totally Football as release 0.1.0 played it. If a test fails, mend the code, not the file."""

import pytest

from rtff_scoring.engine.totally_football.rulesets import ruleset
from tests.releases import kept, outcomes

KEPT = kept.read(kept.FORMAT_1 / "totally-football.json.xz")
MATCHES = KEPT["matches"]


@pytest.mark.parametrize("number", range(len(MATCHES)))
def test_a_match_has_the_same_duels_and_audits_the_same(number):
    match = MATCHES[number]
    for each in match["audits"]:
        kept.assert_same(each["audit"], outcomes.audit(each["record"]))
    log = match["audits"][0]["record"]["log"]
    kept.assert_same(match["news"], outcomes.totally_football_news(match["setup"], log))


@pytest.mark.parametrize("table", KEPT["tables"], ids=lambda table: table["inputs"]["seed"])
def test_a_table_is_dealt_the_same_squads_stars_and_chaos_cards(table):
    seed, managers = table["inputs"]["seed"], table["inputs"]["managers"]
    dealt = outcomes.totally_football_table(seed, KEPT["decks"], managers, ruleset(1))
    kept.assert_same(table["outcome"], dealt)


def a_distributor_saves(match):
    setup = match["setup"]
    keepers = {
        each["id"] for squad in setup["squads"].values() for each in squad if each["trait"] == "distributor"
    }
    return setup["traits"] and any(
        each["type"] == "save" and each["duel"]["defence"]["footballer"] in keepers for each in match["news"]
    )


def test_the_matches_use_every_chaos_card_trait_and_ending():
    news = [each for match in MATCHES for each in match["news"]]
    duels = [each["duel"] for each in news if "duel" in each]
    played = [each for each in news if each["type"] == "chaos_played"]
    assert {each["kind"] for each in played} == set(KEPT["chaos_kinds"])
    assert any(each["manager"] not in ("m1", "m2") for each in played)
    parts = [part for duel in duels for side in ("attack", "defence") for part in duel[side]["parts"]]
    traits = {part["label"].lower() for part in parts if part["source"] == "trait"}
    assert traits == {"playmaker", "marksman", "interceptor", "acrobat"}
    assert any(map(a_distributor_saves, MATCHES))
    assert {"total", "tie", "home_advantage", "red_card"} <= {duel["decided_by"] for duel in duels}
    assert {"added_time", "shoot_out", "chaos_cancelled", "timed_out"} <= {each["type"] for each in news}
    honest, spoilt = zip(*(match["audits"] for match in MATCHES), strict=True)
    assert all(each["audit"]["result_ok"] and not each["audit"]["refused"] for each in honest)
    assert any(each["audit"]["winner"] is None for each in honest)
    assert any(each["audit"]["refused"] for each in spoilt)
