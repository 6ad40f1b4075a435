"""Our decks, an operator's, the deal and the room's chaos pile."""

import json
from collections import Counter

import pytest

from rtff_scoring.engine.totally_football import table
from rtff_scoring.engine.totally_football.cards import STATS
from rtff_scoring.engine.totally_football.decks import DeckError
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_scoring.games.totally_football.deck_files import MOST_BYTES, OUR_DECKS, load_decks
from tests.cli.commands import refusal
from tests.scoring.engine.totally_football.random_play import DECKS
from tests.scoring.engine.totally_football.story import KINDS

KEEPER = {"name": "Zoë Glovely", "position": "GK", "stats": {"save": 5}}


def managers(count):
    return [f"m{number}" for number in range(count)]


def test_our_decks_are_one_copy_of_the_game():
    sizes = [len(deck) for deck in (DECKS.squad, DECKS.stars, DECKS.keepers, DECKS.actions, DECKS.chaos)]
    assert sizes == [45, 35, 10, 50, 40]
    footballers = DECKS.squad + DECKS.stars + DECKS.keepers
    assert len({each.name for each in footballers}) == 90
    assert len({each.trait for each in footballers} - {None}) == 5
    assert 2 <= sum(star.is_keeper for star in DECKS.stars) <= 5
    assert {card.stat for card in DECKS.actions} == set(STATS)
    assert {card.value for card in DECKS.actions} == {-3, -2, -1, 1, 2, 3}
    assert sum(card.value > 0 for card in DECKS.actions) > 25
    assert (set(DECKS.chaos), len(KINDS)) == (set(KINDS), 26)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize("name", ["keepers.json", "Keepers.JSON"])
def test_an_operators_file_replaces_that_deck_alone(tmp_path, name, encoding):
    (tmp_path / name).write_text(json.dumps([KEEPER] * 4, ensure_ascii=False), encoding=encoding)
    (tmp_path / "notes.txt").write_text("Not a deck.")
    decks = load_decks(tmp_path)
    assert ([each.name for each in decks.keepers], decks.stars) == (["Zoë Glovely"] * 4, DECKS.stars)


def problem(folder, deck, content):
    (path := folder / f"{deck}.json").write_bytes(content)
    with pytest.raises(DeckError) as refused:
        load_decks(folder)
    assert refused.value.deck == str(path)
    return refused.value.problem


@pytest.mark.parametrize(
    ("deck", "change", "cause"),
    [
        ("keepers", {"stats": {"save": 7}}, "save is 7, and must be 1 to 6"),
        ("keepers", {"stats": {"save": 0}}, "save is 0"),
        ("keepers", {"stats": {"save": "4"}}, "Expected `int`, got `str`"),
        ("keepers", {"stats": {"save": 4, "pass": 1}}, "needs exactly these stats: save"),
        ("keepers", {"trait": "marksman"}, "a GK cannot have the trait marksman"),
        ("keepers", {"name": " "}, "is blank or has a control character"),
        ("keepers", {"name": "Nul\0"}, "is blank or has a control character"),
        ("keepers", {"name": "x" * 41}, "length <= 40"),
        ("squad", KEEPER | {"trait": None}, "a GK does not belong in this deck"),
        ("squad", {"stats": {"pass": 3}}, "pass, dribble, shoot, intercept, tackle"),
        ("stars", {"trait": "wizard"}, "'wizard' - at `$.trait`; use one of playmaker, marksman"),
        ("stars", {"position": "gk"}, "use one of GK, DF, MF, FW"),
        ("stars", {"stats": {"pace": 3}}, "use one of pass, dribble"),
        ("stars", {"triat": "marksman"}, "unknown field `triat`"),
        ("actions", {"value": 4}, "<= 3"),
        ("actions", {"stat": "header"}, "header"),
        ("chaos", {"count": 0}, ">= 1"),
        ("chaos", {"kind": "streaker"}, "'streaker' is not a kind of chaos card; the kinds are red_card"),
    ],
)
def test_a_bad_card_is_named_with_its_file_and_its_fault(tmp_path, deck, change, cause):
    cards = json.loads((OUR_DECKS / f"{deck}.json").read_bytes())
    cards[2] |= change
    found = problem(tmp_path, deck, json.dumps(cards).encode())
    assert found.startswith("card 3")
    assert cause in found


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        pytest.param(b"", "not JSON", id="empty"),
        pytest.param(b'[\n{"kind": "encore"}\n{', "line 3", id="no comma"),
        pytest.param(b'[\n{"kind": "\xe9"}]', "line 2 is not UTF-8", id="Windows-1252"),
        pytest.param(b'[{"kind": "encore", "count": 9, "count": 20}]', "'count' twice", id="repeated"),
        pytest.param(b"{}", "must be a JSON list", id="no list"),
        pytest.param(b'[{"kind": "encore", "count": 15}]', "needs 16 to 300 cards, and has 15", id="few"),
        pytest.param(b'[{"kind": "encore", "count": 300}, {"kind": "encore"}]', "has 301", id="many"),
        pytest.param(b"[" * 200_000, "nested too deeply", id="deep"),
        pytest.param(b" " * (MOST_BYTES + 1), "larger than 256 KB", id="large"),
    ],
)
def test_a_bad_file_is_refused_with_its_cause(tmp_path, content, cause):
    assert cause in problem(tmp_path, "chaos", content)


def test_a_folder_without_decks_or_with_a_misnamed_one_is_refused(tmp_path):
    for folder, cause in ((tmp_path / "nowhere", "not a folder"), (tmp_path, "has none of squad.json")):
        with pytest.raises(DeckError, match=cause):
            load_decks(folder)
    assert "a deck's file is one of" in problem(tmp_path, "star", b"[]")


@pytest.mark.parametrize("command", [("up", "--port", 0), ("serve", "scoring-worker")])
def test_nothing_starts_with_bad_decks(tmp_path, command):
    (tmp_path / "keepers.json").write_text(json.dumps([KEEPER]))
    env = dict.fromkeys(("RTFF_SIGNING_KEY", "RTFF_OPERATOR_TOKEN"), "unused" * 6)
    if "serve" in command:
        env |= dict.fromkeys(("RTFF_DATABASE_URL", "RTFF_AMQP_URL"), "unused")
    line = refusal(*command, env=env | {"RTFF_DECKS": str(tmp_path)}, cwd=tmp_path)
    assert line == f"Error: RTFF_DECKS: {tmp_path}/keepers.json: it needs 4 to 300 cards, and has 1."


@pytest.mark.parametrize("count", range(2, 17))
def test_everybody_is_dealt_seven_and_drafts_four_from_the_boards_of_the_rulings(count):
    deal = table.deal("seed", DECKS, managers(count), NEWEST)
    assert [len(board.stars) for board in deal.boards] == ([8] if count == 2 else [2 * count] * 2)
    assert Counter(each for board in deal.boards for each in board.order) == dict.fromkeys(managers(count), 4)
    first = deal.boards[0].order[:count]
    assert [board.order for board in deal.boards] == (
        [first * 4] if count == 2 else [first * 2, first[::-1] * 2]
    )
    for cards in deal.starters.values():
        assert [(card.is_keeper, card.star) for card in cards] == [(True, False)] + [(False, False)] * 6
    dealt = [
        card for cards in (*deal.starters.values(), *(each.stars for each in deal.boards)) for card in cards
    ]
    assert len({card.id for card in dealt}) == 11 * count
    assert max(Counter(card.name for card in dealt).values()) <= (count + 3) // 4
    pile = table.new_pile("seed", DECKS, managers(count), NEWEST)
    assert len(pile.deck) + 4 * count == 40 * ((count + 3) // 4)


def test_the_draft_order_is_random_and_a_room_is_for_two_to_sixteen():
    assert {
        table.deal(str(seed), DECKS, managers(3), NEWEST).boards[0].order[0] for seed in range(30)
    } == set(managers(3))
    for count in (1, 17):
        with pytest.raises(ValueError, match="2 to 16"):
            table.deal("seed", DECKS, managers(count), NEWEST)


def test_chaos_hands_are_topped_up_to_four_and_an_empty_pile_is_reshuffled():
    pile, ids = table.new_pile("seed", DECKS, managers(4), NEWEST), set()
    for _ in range(12):
        kept = {manager: hand[3] for manager, hand in pile.hands.items()}
        for manager, hand in pile.hands.items():
            for card in hand[:3]:
                pile = table.spend(pile, manager, card.id)
                assert table.spend(pile, manager, card.id) is None
                ids.add(card.id)
        pile = table.top_up(pile, managers(4), NEWEST)
        assert {manager: (hand[0], len(hand)) for manager, hand in pile.hands.items()} == {
            manager: (card, 4) for manager, card in kept.items()
        }
        held = [card.kind for hand in pile.hands.values() for card in hand]
        assert Counter([*held, *pile.deck, *pile.discards]) == Counter(DECKS.chaos)
    assert len(ids) == 12 * 12
