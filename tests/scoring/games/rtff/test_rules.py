"""Each game is read, streamed, played and archived by the rules that it was opened with."""

import gc
import weakref
from random import Random

import msgspec
import pytest

from rtff_cli.client import ApiError
from rtff_scoring.engine.rtff import rules_catalogue, ruleset_for
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.games.rtff.folds.cache import FoldCache
from rtff_shared.database import connect
from rtff_shared.match_log import FullTime
from rtff_shared.tokens import Caller
from tests.scoring.games.rtff.table import KICK_OFF, OUTFIELD, RECORDING, Neighbours, goal, play_something

HOUSE_RULES = (
    {},
    {"worth": {"pass": 0, "goal": 100, "foul": 2}, "sub_cost": 20},
    {"cards_out": ["double_down", "multiplier"], "effects_out": ["shift", "knife_edge", "anonymous"]},
)
MOST_FOLDS = 3
# Python runs a `sitecustomize` module before anything else, which makes each process the next release.
NEXT_RELEASE = """
import dataclasses
import msgspec
from rtff_scoring.engine import rtff

old = rtff.ruleset_for(1)
card = msgspec.structs.replace(old.cards["double_down"], id="treble_down", times=3)
rtff.RULESETS[2] = dataclasses.replace(old, version=2, deck=(card, *old.deck))
rtff.RULES_VERSION = rtff.versions.RULES_VERSION = 2
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return tmp_path_factory.mktemp("site")


@pytest.fixture(scope="module")
def scoring(make_module_stack, site):
    env = {"PYTHONPATH": str(site), "RTFF_MATCH_FOLDS": str(MOST_FOLDS)}
    neighbours = Neighbours(make_module_stack(services=["scoring"], env=env))
    yield neighbours
    neighbours.close()


def restart_as(scoring, site, release):
    (site / "sitecustomize.py").write_text(release)
    names = [name for name in scoring.stack.children() if name.startswith("scoring-")]
    for name in names:
        scoring.stack.kill(name, restart=False)
    for name in names:
        scoring.stack.revive(name)
    scoring.stack.wait_ready()


def audited_totals(game):
    summary = audit(read_record(game.ann.get(f"{game.path}/record"))).summary()
    assert (summary["deals_ok"], summary["refused"]) == (True, [])
    return summary["totals"]


def test_games_with_different_house_rules_follow_one_match_side_by_side(scoring, watch):
    match, dice = scoring.match(), Random(2)
    games = [match.game(seed="same", house_rules=each) for each in HOUSE_RULES]
    with_bots = match.game(bots=True, seed="same", house_rules=HOUSE_RULES[2])
    screens = [watch(game.ann, game) for game in games]
    for start in range(0, len(RECORDING.log), 150):
        match.push(*RECORDING.log[start : start + 150])
        with_bots.wait_for_bots()
        for game, screen in zip(games, screens, strict=True):
            play_something(game.ann, game, dice)
            screen.follow_to(game.ann.get(game.path))
    assert len({game.totals()["ben"] for game in games}) == len(games)

    for game, screen, house_rules in zip(games, screens, HOUSE_RULES, strict=True):
        game.wait_for_archive()
        streamed = {each["manager"]: each["total"] for each in screen.view["standings"]}
        assert streamed == game.totals() == audited_totals(game)
        assert game.ledger() == [each for each in screen.news if each["type"] == "line"]
        assert game.ann.get(f"{game.path}/record").get("house_rules", {}) == house_rules
        expected = msgspec.json.decode(msgspec.json.encode(rules_catalogue(ruleset_for(1, house_rules))))
        assert game.spectator.get(f"{game.path}/rules") == expected
    with_bots.wait_for_archive()
    played = {each["card"] for each in with_bots.ann.get(f"{with_bots.path}/record")["log"] if "card" in each}
    assert played
    assert played.isdisjoint(HOUSE_RULES[2]["cards_out"])
    assert with_bots.totals() == audited_totals(with_bots)


def test_only_a_games_readers_may_read_its_rules(scoring):
    game = scoring.match().game()
    with pytest.raises(ApiError) as raised:
        scoring.client(Caller("guest", "stranger")).get(f"{game.path}/rules")
    assert raised.value.code == "not_a_member"


def test_a_preview_prices_each_game_by_its_own_rules(scoring):
    match = scoring.match()
    worths = {match.game(house_rules={"worth": {"goal": each}}).code: each for each in (40, 7, 0)}
    match.push(KICK_OFF)
    events = msgspec.json.encode({"events": [goal(9, OUTFIELD[0])]})
    preview = scoring.stack.operator().post(f"/v1/operator/scoring/matches/{match.id}/preview", events)
    assert (preview["games"], preview["examined"]) == (3, 3)
    new_totals = {each["code"]: each["standings"][0]["new_total"] for each in preview["items"]}
    assert new_totals == {code: worth for code, worth in worths.items() if worth}


def test_more_rulesets_than_a_process_keeps_are_all_read_and_streamed(scoring, watch):
    match = scoring.match()
    games = {each: match.game(house_rules={"worth": {"goal": each}}) for each in range(1, MOST_FOLDS + 3)}
    screens = {worth: watch(game.ann, game) for worth, game in games.items()}
    match.push(KICK_OFF, goal(9, OUTFIELD[0]))
    for worth, game in games.items():
        assert game.totals() == {"ann": worth, "ben": 0}
        screens[worth].follow_to(game.ann.get(game.path))


def test_a_match_is_folded_once_for_each_ruleset_and_forgotten_with_its_games(scoring):
    match, cache = scoring.match(), FoldCache(games_kept=100, matches_kept=2)
    rulesets = ({}, {"sub_cost": 6}, {"sub_cost": 1}, {"sub_cost": 1}, {"sub_cost": 2})
    codes = [match.game(house_rules=each).code for each in rulesets]
    with connect(scoring.stack.database_url("scoring")) as db:

        def fold_of(code):
            return weakref.ref(cache.current(db, code, cache.heads(db, code)).game.match)

        plain, as_plain, cheap, as_cheap = map(fold_of, codes[:4])
        assert plain() is as_plain() is not cheap() is as_cheap()
        fold_of(codes[4])
    gc.collect()
    assert plain() is None
    assert cheap() is not None


def test_a_new_version_changes_no_old_game_and_a_rollback_stops_only_the_new(scoring, site, watch):
    match = scoring.match()
    old = [match.game(seed=str(number)) for number in range(4)]
    match.push(*RECORDING.log[:200])

    def hands_and_totals(games):
        return [([card["card"] for card in each.ann.get(each.path)["hand"]], each.totals()) for each in games]

    before = hands_and_totals(old)
    restart_as(scoring, site, NEXT_RELEASE)
    assert hands_and_totals(old) == before
    new = [match.game(seed=str(number), rules_version=2, bots=number == 0) for number in range(4)]
    assert [hand for hand, _ in hands_and_totals(new)[1:]] != [hand for hand, _ in before[1:]]
    old_cards, new_cards = (each.ann.get(f"{each.path}/rules")["cards"] for each in (old[0], new[0]))
    assert [card["id"] for card in new_cards if card not in old_cards] == ["treble_down"]
    assert scoring.stack.client().get("/v1/rules")["cards"] == new_cards

    restart_as(scoring, site, "")
    for path in (new[0].path, f"{new[0].path}/rules", f"{new[0].path}/ledger"):
        refused = new[0].ann.request("GET", path)
        problem = msgspec.json.decode(refused.data)
        assert (refused.status, problem["code"]) == (503, "unknown_rules_version")
        assert "rules_version 2" in problem["detail"]
    screen = watch(old[0].ann, old[0])
    match.push(*RECORDING.log[200:900])
    match.push(FullTime("end", RECORDING.log[899].at))
    screen.follow_to(old[0].ann.get(old[0].path))
    for game in old:
        game.wait_for_archive()
        assert game.totals() == audited_totals(game)
