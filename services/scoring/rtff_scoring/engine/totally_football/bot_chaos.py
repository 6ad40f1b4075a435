"""When a bot spends a chaos card."""

from rtff_scoring.engine.totally_football import effects
from rtff_scoring.engine.totally_football.match import Sum
from rtff_scoring.engine.totally_football.moves import Move
from rtff_scoring.engine.totally_football.view import View


def choose(view: View) -> Move | None:
    you = view.hand.you
    assert you is not None
    kinds = {card.id: view.rules.chaos.kinds[card.kind] for card in you.chaos_cards}
    for option in view.hand.legal:
        move = option.move
        playable = move.type == "chaos" and move.helps == you.manager
        if playable and _worth_it(kinds[move.card or ""].effect, view, you.manager):
            return move
    return None


def _worth_it(effect: effects.Effect, view: View, me: str) -> bool:
    board = view.board
    pending = board.window.pending if board.window else ()
    if pending and pending[-1].helps == me:
        return False
    if isinstance(effect, effects.Cancel | effects.Steal):
        return True
    duel = board.duel
    if duel is None:
        return not isinstance(effect, effects.WinTies) or board.wins_ties != me
    ours, theirs = (duel.attack, duel.defence) if duel.attack.manager == me else (duel.defence, duel.attack)
    behind = theirs.total - ours.total
    if duel.leader is None:
        if isinstance(effect, effects.Boost | effects.DiceBoost):
            return -1 <= behind <= 3 and (duel.action == "shot" or board.duels_left <= 7)
        return isinstance(effect, effects.MoveBall) or (
            not isinstance(effect, effects.WinTies) and board.duels_left <= 6
        )
    if duel.leader == me:
        return bool(pending) and isinstance(effect, effects.Boost | effects.WinDuel)
    if isinstance(effect, effects.WinDuel):
        return duel.action == "shot"
    if isinstance(effect, effects.WinTies):
        return behind == 0
    wins_ties = board.wins_ties == me if board.wins_ties else ours is duel.defence
    return (
        duel.decided_by != "red_card"
        and _gain(effect, ours, theirs, view.rules.die_sides) + wins_ties > behind
    )


def _gain(effect: effects.Effect, ours: Sum, theirs: Sum, die_sides: int) -> int:
    """How far a card played after the reveal can be hoped to move the totals our way."""
    if isinstance(effect, effects.Boost):
        return abs(effect.value)
    if isinstance(effect, effects.ScaleCard):
        card = (ours if effect.whose == "own" else theirs).card
        if card is None or card.stat not in (ours.stat, theirs.stat):
            return 0
        return card.value * (effect.factor - 1) * (1 if card.stat == ours.stat else -1)
    if isinstance(effect, effects.Reroll):
        rolled = ours if effect.whose == "own" else theirs
        die = next(part.value for part in rolled.parts if part.source == "dice")
        return die_sides - die if effect.whose == "own" else die - 1
    return 0
