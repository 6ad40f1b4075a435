"""One manager's hand, and all that they may do now, so that no client has to know the rules."""

import msgspec

from rtff_shared.match_log import Seconds

from . import refusals
from .cards import Card
from .checks import check_aim, check_live, check_moment, check_untargeted, warp_target
from .payments import warped
from .refusals import Refusal
from .state import State


class Blocked(msgspec.Struct, frozen=True, gc=False):
    code: str
    reason: str
    footballers: list[str]


class Warp(msgspec.Struct, frozen=True, gc=False):
    footballer: str
    action: str
    points: float


class CardMoves(msgspec.Struct, frozen=True, gc=False):
    card: str
    playable: bool
    needs_target: bool
    targets: list[str]
    calls: tuple[str, ...]
    refusal: Refusal | None
    blocked: list[Blocked]
    warps: list[Warp]


class SubOff(msgspec.Struct, frozen=True, gc=False):
    footballer: str
    loses: str | None


class SubMoves(msgspec.Struct, frozen=True, gc=False):
    playable: bool
    refusal: Refusal | None
    cost: int
    off: list[SubOff]
    on: list[str]


class Moves(msgspec.Struct, frozen=True, gc=False):
    hand: list[CardMoves]
    sub: SubMoves


_Aim = tuple[list[str], list[Blocked]]
"""Whom a kind of card may be aimed at, and why not at the rest."""


def moves(game: State, manager: str) -> Moves:
    not_live, pitch, squad, holders = check_live(game), game.pitch, game.squads[manager], game.holders
    own, rivals, free = [], [], []
    for each in pitch.line_up:
        if each not in holders:
            free.append(each)
        elif each in squad:
            own.append(each)
        else:
            rivals.append(each)
    gone = [each for each in squad if each not in own] if len(own) < len(squad) else []

    hand, at = [], game.at
    aims: dict[str, _Aim] = {}
    for card in filter(None, map(game.ruleset.cards.get, game.hands[manager])):
        needs_target = card.target not in ("none", "drawn")
        if not_live or not needs_target:
            why = not_live or check_untargeted(game, card, manager, at)
            hand.append(CardMoves(card.id, why is None, needs_target, [], card.calls, why, [], []))
            continue
        if card.target not in aims:
            aims[card.target] = _aim(game, manager, card, (own, rivals, free, gone))
        hand.append(_targeted_moves(game, manager, card, aims[card.target], at))

    cost = -game.ruleset.sub_cost
    refusal = not_live or (None if free and squad else refusals.NOBODY_TO_BRING_IN)
    if refusal:
        return Moves(hand, SubMoves(False, refusal, cost, [], []))
    off = [SubOff(each, game.slots[each].card.id if each in game.slots else None) for each in squad]
    return Moves(hand, SubMoves(True, None, cost, off, free))


def _aim(game: State, manager: str, card: Card, groups: tuple[list[str], ...]) -> _Aim:
    allowed: list[str] = []
    blocked: list[Blocked] = []
    for group in groups:
        if not group:
            continue
        why = check_aim(game, card, manager, group[0])
        if why is None:
            allowed += group
        elif same := [each for each in blocked if each.reason is why.reason]:
            same[0].footballers.extend(group)
        else:
            blocked.append(Blocked(why.code, why.reason, group.copy()))
    return allowed, blocked


def _targeted_moves(game: State, manager: str, card: Card, aim: _Aim, at: Seconds) -> CardMoves:
    allowed, blocked = aim
    slots, waits = game.slots, game.waits
    stopped: dict[str, Blocked] = {}
    targets = []
    for each in allowed:
        in_doubt = each in slots or each in waits or card.warps_back
        if not (in_doubt and (why := check_moment(game, card, manager, each, at))):
            targets.append(each)
        elif why.code in stopped:
            stopped[why.code].footballers.append(each)
        else:
            stopped[why.code] = Blocked(why.code, why.reason, [each])
    if stopped:
        blocked = [*stopped.values(), *blocked]
    refusal = None
    if not targets:
        # The most telling reason is one that stops a footballer at whom the card may be aimed.
        refusal = Refusal(blocked[0].code, blocked[0].reason) if stopped else refusals.NOBODY_TO_TARGET
    warps = _warps(game, manager, card, targets) if card.warps_back else []
    return CardMoves(card.id, bool(targets), True, targets, card.calls, refusal, blocked, warps)


def _warps(game: State, manager: str, card: Card, targets: list[str]) -> list[Warp]:
    return [
        Warp(footballer, scored.action, warped(game, card, manager, scored).points)
        for footballer in targets
        if (scored := warp_target(game, card, manager, footballer, game.at))
    ]
