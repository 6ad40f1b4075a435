"""Carrying out a command that has passed its checks."""

from sys import intern

from rtff_shared.match_log import Seconds

from .cards import Card
from .checks import warp_target
from .clock import later
from .commands import Command, Lock, Play, Sub
from .deals import chaos_draw, deal, drawable, pass_time
from .news import CardFactor, Line, News, Notice
from .payments import book, warped
from .state import PlacedCard, State


def carry_out(state: State, command: Command, at: Seconds, news: list[News] | None) -> None:
    state.accepted += 1
    state.changes += 1
    state.command_at = at
    pass_time(state, at, news)
    if isinstance(command, Play):
        _play(state, command, at, news)
    elif isinstance(command, Sub):
        _sub(state, command, at, news)
    else:
        _lock(state, command, at, news)


def _lock(state: State, lock: Lock, at: Seconds, news: list[News] | None) -> None:
    pitch = state.pitch
    state.locked = True
    state.hour_to_come = at < pitch.hour_at
    for manager in state.managers:
        for pick in lock.squads.get(manager, ()):
            footballer = pitch.fills.get(pick, pick)
            if footballer in state.match.sides and footballer not in state.holders:
                state.squads[manager] += (footballer,)
                state.transfer(footballer, manager)
    if news is not None:
        news.append(Notice(state.seq, at, state.minute(at), "draft_locked"))
    deal(state, at, news)


def _sub(state: State, sub: Sub, at: Seconds, news: list[News] | None) -> None:
    seq, minute = state.seq, state.minute(at)
    if news is not None:
        news.append(Notice(seq, at, minute, "manager_sub", sub.manager, off=sub.off, on=sub.on))
    book(state, Line(seq, at, minute, sub.manager, float(-state.ruleset.sub_cost), "sub", sub.on), news)
    for footballer in (sub.off, sub.on):
        if footballer in state.slots:
            state.lift(state.slots[footballer], "card_lost", news)
    state.transfer(sub.off, None)
    state.replace_in_squad(sub.manager, sub.off, sub.on)


def _play(state: State, play: Play, at: Seconds, news: list[News] | None) -> None:
    card = rule = state.ruleset.cards[play.card]
    # A game keeps every card played, so each must not bring its own copy of the ids.
    manager, hand = intern(play.manager), list(state.hands[play.manager])
    hand.remove(card.id)
    state.hands[manager] = tuple(hand)

    footballer = None if card.target == "none" or play.footballer is None else intern(play.footballer)
    if card.becomes:
        effect = play.effect or ""
        if (seed := state.current_seed) is not None:
            footballer, effect = chaos_draw(seed, state.accepted - 1, card, drawable(state, at))
        rule = state.ruleset.cards[effect]
    if card.family == "sabotage" and footballer is not None:
        state.waits[footballer] = until = later(at, state.ruleset.sabotage_wait)
        state.next_expiry = min(state.next_expiry, until)

    if card.seconds:
        call = play.call if card.calls else None
        until = later(at, card.seconds)
        placed = PlacedCard(card, rule, manager, footballer, call, state.seq, at, until, state.position)
        state.place(placed)
        if news is not None:
            news.append(state.card_notice("card_played", placed, at))
    elif footballer is not None:
        _play_instant(state, card, manager, footballer, at, news)


def _play_instant(
    state: State, card: Card, manager: str, footballer: str, at: Seconds, news: list[News] | None
) -> None:
    seq, minute, holder = state.seq, state.minute(at), state.holders[footballer]
    if news is not None:
        news.append(Notice(seq, at, minute, "card_played", manager, card.id, None, footballer, target=holder))
    if card.holder_gets:
        cards = (CardFactor(card.id, manager, 1, seq),)
        points = float(card.holder_gets)
        book(state, Line(seq, at, minute, holder, points, "penalty_curse", footballer, cards=cards), news)
    if card.warps_back and (scored := warp_target(state, card, manager, footballer, at)):
        line = warped(state, card, manager, scored)
        state.extras += ((scored, line),)
        book(state, line, news)
