"""What must hold of every game, tried on seeded ones."""

import random
from collections import Counter
from functools import partial

import msgspec
import pytest

from rtff_scoring.engine import rtff
from rtff_scoring.engine.rtff import Command, Line, Play, Sub, board, moves
from rtff_scoring.engine.rtff.audit import audit, read_record
from rtff_scoring.engine.rtff.deals import dealt_cards
from tests.scoring.engine.rtff import naive
from tests.scoring.engine.rtff.live import RESERVE_SEED, LiveGame
from tests.scoring.engine.rtff.nasty import EVERYBODY, any_house_rules, nasty_record
from tests.scoring.engine.rtff.story import CARDS

fold = partial(rtff.fold, reserve_seed=RESERVE_SEED)
recap = partial(rtff.recap, reserve_seed=RESERVE_SEED)


@pytest.fixture(scope="module", params=["plain", "house rules", "corrections"])
def live_game(request):
    house_rules = any_house_rules if request.param == "house rules" else lambda number: None
    corrections = request.param == "corrections"
    return lambda number, *watch: LiveGame(
        number, *watch, house_rules=house_rules(number), corrections=corrections
    )


@pytest.fixture(scope="module")
def games(live_game):
    return [live_game(number) for number in range(120)]


def visible(game):
    return game.seq, game.status, game.standings(), board(game), [moves(game, each) for each in game.managers]


def lines_of(live):
    return [each for each in live.news if isinstance(each, Line)]


def test_the_engine_agrees_with_a_naive_scorer():
    seen = Counter()
    for number in range(400):
        record, news = nasty_record(number), []
        expected = naive.score(record)
        assert audit(read_record(record)).summary() == expected, number
        assert audit(read_record(record), news).summary() == expected, number
        seen.update(each["code"] for each in expected["refused"])
        seen.update(each.card for each in news if each.kind == "card_played")
        seen.update(f"reversed {each.reversed_kind}" for each in news if each.kind == "reversal")
        seen.update(factor.effect for each in news if each.kind == "action" for factor in each.effects)
    # 6 refusals, 15 cards, 4 kinds of line reversed, 6 effects.
    assert len(seen) == 31
    assert min(seen.values()) >= 3


def test_the_engine_agrees_with_a_naive_scorer_under_any_house_rules():
    changed = 0
    for number in range(200):
        record = nasty_record(number, any_house_rules(number))
        expected = naive.score(record)
        assert audit(read_record(record)).summary() == expected, number
        assert audit(read_record(record), []).summary() == expected, number
        changed += expected != naive.score(record | {"house_rules": {}})
    assert changed > 130


def test_the_engine_agrees_with_a_naive_scorer_when_the_feed_corrects_itself():
    seen = Counter()
    for number in range(200):
        record, news = nasty_record(number, any_house_rules(number) if number % 2 else None, True), []
        expected = naive.score(record)
        assert audit(read_record(record)).summary() == expected, number
        assert audit(read_record(record), news).summary() == expected, number
        types = {entry.get("id"): entry["type"] for entry in record["log"]}
        seen.update((types[each.event], each.reversed_kind) for each in news if each.kind == "reversal")
    assert seen["substitution_undone", "action"] > 50
    assert seen["reopened", "action"] > 50


def test_the_same_inputs_give_the_same_game_after_storage(games):
    for live in games:
        stored, news = msgspec.json.decode(msgspec.json.encode(live.commands), type=list[Command]), []
        assert visible(fold(live.match, live.managers, live.seed, stored, news=news)) == visible(live.game)
        assert news == live.news


def test_the_ledger_sums_to_the_totals(games):
    for live in games:
        sums = {
            each: sum(line.points for line in lines_of(live) if line.manager == each)
            for each in live.managers
        }
        assert sums == live.game.totals()


def test_every_receipt_adds_up_and_nothing_passes_four_times(games):
    lines = [line for live in games for line in lines_of(live) if line.kind in ("action", "time_warp")]
    for line in lines:
        assert 1 <= line.multiplier <= 4
        assert line.points == line.worth * (line.multiplier - (line.previous_multiplier or 0)) * line.share
        assert (line.points * 4).is_integer()
    assert any(line.capped for line in lines)


def test_refused_commands_change_nothing(games):
    for live in games:
        accepted, news = (
            [c for c, refusal in zip(live.commands, live.refusals, strict=True) if not refusal],
            [],
        )
        assert visible(fold(live.match, live.managers, live.seed, accepted, news=news)) == visible(live.game)
        assert news == live.news
    assert sum(refusal is not None for live in games for refusal in live.refusals) > 500


def test_skipping_over_a_finished_match_equals_stepping_with_it(live_game):
    for number in range(40):
        seen = {}
        live = live_game(number, lambda game, seen=seen: seen.update({game.position: visible(game)}))
        for position in random.Random(number).sample(sorted(seen), 12):
            assert visible(fold(*live.inputs, to=position)) == seen[position], (number, position)


def test_the_record_audits_to_the_live_result(games):
    struck_by_a_command = 0
    for live in games:
        record = live.record
        summary = audit(read_record(record)).summary()
        assert (summary["totals"], summary["places"]) == (live.game.totals(), live.game.places())
        assert (summary["refused"], summary["deals_ok"]) == ([], True)
        assert naive.score(record)["totals"] == summary["totals"]
        log = record["log"]
        deals = [index for index, entry in enumerate(log[:-1]) if entry["type"] == "cards_dealt"]
        struck_by_a_command += len(deals) > len(live.managers) and "id" not in log[deals[-1] + 1]
    assert struck_by_a_command > 10


def test_the_listed_moves_are_exactly_the_legal_ones(live_game):
    def watch(game):
        if game.position % 9:
            return
        manager = game.managers[0]
        where, legal = {"after": game.position, "at": game.at, "manager": manager}, moves(game, manager)
        for option in legal.hand:
            verdicts = {
                f: game.check(Play(**where, card=option.card, footballer=f, call="goal")) for f in EVERYBODY
            }
            allowed = [each for each in EVERYBODY if verdicts[each] is None]
            assert option.playable == bool(allowed) == (option.refusal is None)
            assert option.targets == (allowed if option.needs_target else [])
            assert all(verdicts[each].code == why.code for why in option.blocked for each in why.footballers)
        for off in game.squads[manager]:
            assert legal.sub.on == [on for on in EVERYBODY if not game.check(Sub(**where, off=off, on=on))]

    for number in range(30):
        live_game(number, watch)


def test_the_recap_explains_all_that_cards_did(games):
    for live in games:
        told = recap(*live.inputs)
        assert {each: series[-1] for each, series in told.race.totals.items()} == live.game.totals()
        cardless = fold(
            live.match, live.managers, live.seed, [c for c in live.commands if not isinstance(c, Play)]
        )
        for manager, total in live.game.totals().items():
            from_cards = sum(each.points.get(manager, 0) for each in told.plays if each.card)
            assert from_cards == total - cardless.totals()[manager]


@pytest.mark.parametrize(
    ("managers", "left_out"),
    [(1, {"ice_block", "mirror", "penalty_curse", "jinx", "player_swap"}), (2, set()), (11, {"extra_pick"})],
)
def test_a_deal_is_a_boost_and_two_different_others_drawn_evenly(managers, left_out):
    hands = [dealt_cards(f"seed-{number}", 1, "A", managers) for number in range(3000)]
    assert all([CARDS[card].family == "boost" for card in hand] == [True, False, False] for hand in hands)
    assert all(hand[1] != hand[2] for hand in hands)
    counts = Counter(card for hand in hands for card in hand)
    assert set(counts) == set(CARDS) - left_out
    for card, count in counts.items():
        assert count == pytest.approx(
            600 if CARDS[card].family == "boost" else 6000 / (10 - len(left_out)), rel=0.15
        )
