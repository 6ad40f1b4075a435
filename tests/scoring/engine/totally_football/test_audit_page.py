"""Draws and seals worked out from docs/totally-football-audit.md alone, beside the engine's own."""

import json
from hashlib import sha256
from itertools import count

import msgspec
import pytest
from msgspec.structs import replace

from rtff_scoring.engine.totally_football import table
from rtff_scoring.engine.totally_football.record import write_record
from rtff_scoring.engine.totally_football.rulesets import NEWEST
from rtff_scoring.games.totally_football.deck_files import OUR_DECKS
from tests.scoring.engine.totally_football.random_play import DECKS, random_match
from tests.scoring.engine.totally_football.story import BLANKS, Story

SEED = "story"


def seal(text):
    return sha256(text.encode()).hexdigest()


def picks(seed, label, items, how_many=None):
    left = list(items)
    return [left.pop(int(seal(f"{seed}/{label}/{n}"), 16) % len(left)) for n in range(how_many or len(left))]


def die(k):
    return picks(SEED, f"dice/{k}", range(1, 7), 1)[0]


def dice_of(duel):
    return [next(t.value for t in side.parts if t.source == "dice") for side in (duel.attack, duel.defence)]


@pytest.mark.parametrize("number", range(20))
def test_the_seals_the_hands_and_the_coins_of_a_record(number):
    first, *_, last = random_match(number)
    record = json.loads(msgspec.json.encode(write_record(last.match, [step.entry for step in last.steps])))
    seed, hands, sides = record["seed"], record["chaos_hands"], [side["id"] for side in record["sides"]]
    assert record["seed_hash"] == seal(seed)
    for held in (held for hand in hands.values() for held in hand if "card" in held):
        assert held["seal"] == seal(f"{held['card']['id']}/{held['card']['kind']}")
    listed = [f"{each}:{','.join(held['seal'] for held in hands[each])}" for each in sorted(hands)]
    assert record["hands_hash"] == seal(";".join(listed))
    deck = picks(seed, "actions", [card["id"] for card in record["action_deck"]])
    dealt = [*(side.hand for side in first.match.sides), first.match.deck]
    assert [[card.id for card in cards] for cards in dealt] == [deck[:10], deck[10:20], deck[20:]]
    assert first.match.attackers.manager.id == (record["home"] or picks(seed, "coin", sides, 1)[0])
    for news in (news for news in last.news if news.type == "shoot_out"):
        assert news.manager == (record["home"] or picks(seed, "first-kick", sides, 1)[0])


def test_one_counter_runs_through_swaps_reshuffles_and_dice():
    story = Story(ann=["crossed_wires", "molehill"], action_deck=BLANKS[:20]).line_up("pass")
    hand = list(story.side("bob").hand)
    story.chaos("ann", "crossed_wires").everybody_passes()
    swapped = picks(SEED, "exchange/1", hand)[:2]
    # The deck is empty, so each card is reshuffled alone, as draws 2 and 3, and comes straight back.
    assert list(story.side("bob").hand) == [card for card in hand if card not in swapped] + swapped
    story.chaos("ann", "molehill").everybody_passes()
    assert story.side("ann").boosts[0].value == die(4) - 2


def test_the_smallest_cards_are_nearest_to_zero_and_used_cards_are_reshuffled_oldest_first():
    story = Story(ann=["back_to_the_whiteboard"], action_deck=BLANKS[:20])
    ann, bob = (story.side(manager).hand for manager in ("ann", "bob"))
    story.duels_until(2).line_up("shot")
    values = [-3, 2, -1, 2, 1, -2, 3, 3]
    hand = [replace(card, value=value) for card, value in zip(ann[2:], values, strict=True)]
    story.side("ann").hand = tuple(hand)
    story.chaos("ann", "back_to_the_whiteboard").everybody_passes()
    smallest = [hand[2], hand[4], hand[1]]
    deck = picks(SEED, "reshuffle/1", [ann[0], bob[0], ann[1], bob[1], smallest[0]])
    assert list(story.side("ann").hand) == [card for card in hand if card not in smallest] + deck[:3]


def test_the_best_footballer_has_the_best_three_stats_then_a_trait_then_comes_first():
    good = {"pass": 4, "dribble": 4, "shoot": 5, "tackle": 1, "intercept": 1}
    gifted = good | {"trait": "playmaker"}
    story = Story(ann=["overslept"], traits=False, b1={"shoot": 6}, b2=good, b3=gifted, b4=gifted)
    assert story.chaos("ann", "overslept").everybody_passes().discards("bob") == ["b3"]


def test_a_footballer_is_taken_back_from_the_discards_oldest_first():
    story = Story().kick_off().everybody_passes()
    bob = story.side("bob")
    bob.available, bob.discards = (), bob.available[::-1]
    story.move("ann", "attack", footballer="a1", action="pass")
    assert list(story.side("bob").available) == picks(SEED, "take-back/1", bob.discards, 1)


def test_the_dice_of_added_time_and_of_penalties_and_the_last_coin():
    story = Story(
        shoot_out=True, **{f"{s}{n}": {"shoot": 1} if n else {"save": 6} for s in "ab" for n in range(11)}
    )
    story.duels_until(10).line_up("shot").roll().everybody_passes()
    for manager in ("ann", "bob"):
        story.move(manager, "order", order=tuple(each.id for each in story.side(manager).available))
    while story.match.stage != "finished":
        story.move(story.match.attackers.manager.id, "roll")
    counter = count(1)
    for duel in (story.told("save")[-1].duel, *(news.duel for news in story.told("penalty"))):
        assert dice_of(duel) == [die(next(counter)), die(next(counter))]
    assert [story.match.winner] == picks(SEED, f"last-word/{next(counter)}", [0, 1], 1)


@pytest.mark.parametrize("size", [2, 3, 6])
def test_the_rooms_deal(size):
    managers, copies = [f"m{number}" for number in range(size)], (size + 3) // 4
    lines = {path.stem: json.loads(path.read_bytes()) for path in OUR_DECKS.glob("*.json")}

    def dealt(deck, prefix, each):
        ids = [f"{prefix}-{n + 1}{copy}" for copy in ("", ".2")[:copies] for n in range(len(lines[deck]))]
        return picks(SEED, deck, ids, each * size)

    deal = table.deal(SEED, DECKS, managers, NEWEST)
    squad, keepers = dealt("squad", "squad", 6), dealt("keepers", "keeper", 1)
    for seat, manager in enumerate(managers):
        assert [card.id for card in deal.starters[manager]] == [keepers[seat], *squad[seat::size]]
    assert [star.id for board in deal.boards for star in board.stars] == dealt("stars", "star", 4)
    assert list(deal.boards[0].order[:size]) == picks(SEED, "order", managers)

    kinds = [line["kind"] for line in lines["chaos"] for _ in range(line.get("count", 1))]
    deck, played, pile = (
        picks(SEED, "chaos", kinds * copies),
        [],
        table.new_pile(SEED, DECKS, managers, NEWEST),
    )
    counter = count()
    for _ in range(8):
        for manager, card in [(each, held) for each in managers for held in pile.hands[each]]:
            number = next(counter)
            if not deck:
                # This round's cards were all dealt before any of them was played.
                earlier = number - number % (4 * size)
                deck = picks(SEED, f"reshuffle/{number}", played[: len(played) - (number - earlier)])
                played = played[len(deck) :]
            card_id = int(seal(f"{SEED}/card/{number}/0"), 16) % 2**96
            assert (card.id, card.kind) == (f"{card_id:024x}", deck.pop(0))
            played.append(card.kind)
            pile = table.spend(pile, manager, card.id)
        pile = table.top_up(pile, managers, NEWEST)
