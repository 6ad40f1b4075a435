"""Whether a command is legal at a time. Nothing here changes the game, and the order of checks is a rule."""

from rtff_shared.match_log import Seconds

from . import refusals
from .cards import Card
from .clock import later
from .commands import Command, Lock, Play, Sub
from .deals import drawable, hand_at
from .refusals import Refusal
from .state import State
from .timeline import ScoredAction


def check(state: State, command: Command, at: Seconds) -> Refusal | None:
    if isinstance(command, Lock):
        return refusals.ALREADY_LOCKED if state.locked else None
    if refusal := check_live(state):
        return refusal
    return _check_play(state, command, at) if isinstance(command, Play) else _check_sub(state, command)


def check_live(state: State) -> Refusal | None:
    pitch = state.pitch
    if pitch.over:
        return refusals.OVER
    if not state.locked:
        return refusals.NOT_LOCKED
    return None if pitch.period else refusals.NOT_STARTED


def _check_sub(state: State, sub: Sub) -> Refusal | None:
    if sub.off not in state.squads.get(sub.manager, ()):
        return refusals.NOT_YOURS
    if sub.on not in state.pitch.on:
        return refusals.OFF_THE_PITCH
    return refusals.HELD if sub.on in state.holders else None


def _check_play(state: State, play: Play, at: Seconds) -> Refusal | None:
    card = state.ruleset.cards.get(play.card)
    if card is None or card.id not in hand_at(state, play.manager, at):
        return refusals.CARD_NOT_HELD
    if card.target == "none" or (card.target == "drawn" and state.seed is not None):
        return check_untargeted(state, card, play.manager, at)
    if card.calls and play.call not in card.calls:
        return refusals.bad_call(card.calls)
    if card.becomes and play.effect not in card.becomes:
        return refusals.BAD_EFFECT
    if play.footballer is None:
        return refusals.NO_TARGET
    return check_target(state, card, play.manager, play.footballer, at)


def check_untargeted(state: State, card: Card, manager: str, at: Seconds) -> Refusal | None:
    """For a card whose player chooses no footballer."""
    if card.target == "none":
        running = state.multipliers.get(manager)
        return refusals.STILL_MULTIPLIED if running and at < running.until else None
    if drawable(state, at):
        return None
    return refusals.NOBODY_TO_TARGET if state.pitch.on.isdisjoint(state.holders) else refusals.ALL_SLOTS_TAKEN


def check_target(state: State, card: Card, manager: str, footballer: str, at: Seconds) -> Refusal | None:
    return check_aim(state, card, manager, footballer) or check_moment(state, card, manager, footballer, at)


def check_aim(state: State, card: Card, manager: str, footballer: str) -> Refusal | None:
    """Alike for all who are off the pitch, all of the manager's, all of the rivals' and all the unheld."""
    if footballer not in state.pitch.on:
        return refusals.OFF_THE_PITCH
    holder = state.holders.get(footballer)
    match card.target:
        case "own" if holder != manager:
            return refusals.NOT_YOURS
        case "opponent" if holder is None or holder == manager:
            return refusals.NOT_A_RIVALS
        case "unheld" if holder is not None:
            return refusals.HELD
        case "drawn" if holder is None:
            return refusals.NOT_HELD
    return None


def check_moment(state: State, card: Card, manager: str, footballer: str, at: Seconds) -> Refusal | None:
    """Only a wait, a card in his slot, or a card that warps can stand in the way."""
    if card.family == "sabotage" and at < state.waits.get(footballer, 0):
        return refusals.sabotage_wait(state.ruleset.sabotage_wait)
    if card.seconds and footballer in state.slots and at < state.slots[footballer].until:
        return refusals.SLOT_TAKEN
    if card.warps_back and warp_target(state, card, manager, footballer, at) is None:
        return refusals.nothing_to_warp(card.warps_back)
    return None


def warp_target(state: State, card: Card, manager: str, footballer: str, at: Seconds) -> ScoredAction | None:
    """Of his latest standing actions for this manager, the first with the highest worth."""
    history = state.match.by_footballer[footballer]
    best = None
    for index in reversed(range(history.count_at(state.position))):
        scored = history.actions[index]
        if scored.at < best.at if best else at > later(scored.at, card.warps_back):
            break
        counts = scored.retracted > state.position and state.holder_of(scored) == manager
        if counts and (best is None or scored.worth >= best.worth):
            best = scored
    return best
