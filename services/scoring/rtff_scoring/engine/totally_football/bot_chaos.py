"""When a bot spends a chaos card."""

from collections.abc import Iterable

from rtff_scoring.engine.totally_football import effects
from rtff_scoring.engine.totally_football.match import DuelSums, Sum
from rtff_scoring.engine.totally_football.moves import Move
from rtff_scoring.engine.totally_football.ruleset import ChaosKind
from rtff_scoring.engine.totally_football.view import Board, View


def choose(view: View) -> Move | None:
    you = view.hand.you
    assert you is not None
    kinds = {card.id: view.rules.chaos.kinds[card.kind] for card in you.chaos_cards}
    saving = view.rules.bots.plans_for_added_time and _saves_last_play(
        view.board, you.manager, kinds.values()
    )
    for option in view.hand.legal:
        move = option.move
        if move.type == "chaos" and move.helps == you.manager:
            effect = kinds[move.card or ""].effect
            # A duel won outright is a goal scored or stopped, which beats anything that added time offers.
            if (not saving or isinstance(effect, effects.WinDuel)) and _worth_it(effect, view, you.manager):
                return move
    return None


def _saves_last_play(board: Board, me: str, held: Iterable[ChaosKind]) -> bool:
    plays_left = next(manager.chaos_plays_left for manager in board.managers if manager.id == me)
    return plays_left == 1 and board.period != "added_time" and any(kind.is_for_added_time for kind in held)


def _distance_counts(view: View, duel: DuelSums) -> bool:
    """Not for a shooter whose trait lifts the penalty, unless the keeper's trait answers it."""
    board, traits = view.board, view.rules.traits
    shooter, keeper = (
        next(each for each in board.squads[side.manager] if each.id == side.footballer)
        for side in (duel.attack, duel.defence)
    )
    is_lifted = board.traits and shooter.trait == traits.lifts_penalty["shot"]
    return not is_lifted or keeper.trait == traits.guards_distance["shot"]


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
        if isinstance(effect, effects.MoveBall):
            return not view.rules.bots.plans_for_added_time or _distance_counts(view, duel)
        return not isinstance(effect, effects.WinTies) and board.duels_left <= 6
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
