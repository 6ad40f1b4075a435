"""Nothing that a viewer is sent, and no time at which it is sent, depends on what they may not see.

Each test changes those secrets in a twin of the match, and requires the viewer's bytes to stay the same.
"""

from itertools import pairwise
from random import Random

import msgspec
from msgspec.structs import replace

from rtff_scoring.engine.totally_football import windows
from rtff_scoring.engine.totally_football.cards import STATS
from rtff_scoring.games.totally_football import views
from rtff_shared.tokens import Caller
from tests.scoring.engine.totally_football.random_play import random_match
from tests.scoring.engine.totally_football.story import KINDS

MATCHES = 18


def twin(duel, viewer, dice, spared=None):
    """The others' hands and face-down cards keep only their ids, so that the same move can be made."""

    def other(card):
        return replace(card, name="Other", stat=dice.choice(STATS), value=dice.randint(-3, 3))

    match = replace(duel.match.next_state(), seq=duel.seq)
    for side in match.sides:
        if side.manager.id != viewer:
            side.hand = tuple(map(other, side.hand))
            side.card = other(side.card) if side.card and match.stage == "cards" else side.card
    for manager, seat in duel.match.seats.items():
        if manager != viewer:
            hand = (
                card if card.id == spared else replace(card, kind=dice.choice(list(KINDS)))
                for card in seat.hand
            )
            match.change_seat(manager, hand=tuple(hand))
    return replace(duel, match=match, waiting=windows.waiting(match))


def view_of(duel, viewer):
    return views.live_views(duel)(Caller("guest", id=viewer), duel.seq - 1)


def sent(duel, viewer):
    return msgspec.json.encode([view_of(duel, viewer), duel.due_at])


def viewers(duel):
    return ["", *duel.match.seats]


def test_no_view_or_deadline_depends_on_another_hand_a_face_down_card_the_deck_or_the_seed():
    dice = Random(1)
    for duel in (duel for seed in range(MATCHES) for duel in random_match(seed)):
        for viewer in viewers(duel):
            changed = twin(duel, viewer, dice)
            changed.match.deck = changed.match.deck[::-1]
            changed.match.setup = replace(changed.match.setup, seed="other", chaos_hands={}, action_deck=())
            changed = replace(changed, opening=replace(duel.opening, setup=changed.match.setup))
            assert sent(changed, viewer) == sent(duel, viewer)


def test_until_a_reveal_no_move_has_news_or_a_timing_that_depends_on_them():
    dice, compared = Random(2), set()
    for before, after in (pair for seed in range(MATCHES) for pair in pairwise(random_match(seed))):
        step, news = after.steps[-1], after.match.news
        if any(each.type == "reveal" and each.duel.attack.card for each in news):
            continue
        for viewer in viewers(before):
            changed = twin(before, viewer, dice, spared=step.entry.move.card).after(step)
            # After a reshuffle, a viewer may fairly draw what the other side has just thrown away.
            if changed.match.deck == after.match.deck and len(before.match.setup.action_deck) > 20:
                assert sent(changed, viewer) == sent(after, viewer)
                compared.add(step.entry.move.type)
    assert compared >= {"keeper", "attack", "defend", "card", "chaos", "pass", "roll"}


def test_no_view_names_a_secret_card_or_the_seed():
    for duel in (duel for seed in range(MATCHES) for duel in random_match(seed)):
        match = duel.match
        shown = {side.card.id for news in duel.news if news.duel for side in sums_of(news) if side.card}
        for viewer in viewers(duel):
            secrets = [*match.deck]
            secrets += [
                card for manager, seat in match.seats.items() if manager != viewer for card in seat.hand
            ]
            for side in match.sides:
                secrets += [*side.hand, side.card] if side.manager.id != viewer else []
            text = msgspec.json.encode(view_of(duel, viewer)).decode()
            assert not [card for card in secrets if card and card.id not in shown and f'"{card.id}"' in text]
            assert match.setup.seed not in text


def sums_of(news):
    return news.duel.attack, news.duel.defence


def test_a_bot_takes_as_long_whether_or_not_it_plays_a_card():
    for duel in random_match(0)[:-1]:
        match = duel.match.next_state()
        for manager, seat in duel.match.seats.items():
            match.seats[manager] = replace(seat, manager=replace(seat.manager, bot=True))
        assert replace(duel, match=match).due_at == duel.turn_began_at + 1.5
