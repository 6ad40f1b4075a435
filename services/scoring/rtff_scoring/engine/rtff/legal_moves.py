"""One manager's hand, and all that they may do now, so that no client has to know the rules."""

import msgspec

from . import refusals
from .cards import CARDS, SUB_COST, Card
from .checks import check_aim, check_live, check_moment, check_untargeted, warp_target
from .payments import warped
from .refusals import Refusal
from .state import State


class Blocked(msgspec.Struct, frozen=True):
    code: str
    reason: str
    footballers: list[str]


class Warp(msgspec.Struct, frozen=True):
    footballer: str
    action: str
    points: float


class CardMoves(msgspec.Struct, frozen=True):
    card: str
    playable: bool
    needs_target: bool
    targets: list[str]
    calls: tuple[str, ...]
    refusal: Refusal | None
    blocked: list[Blocked]
    warps: list[Warp]


class SubOff(msgspec.Struct, frozen=True):
    footballer: str
    loses: str | None


class SubMoves(msgspec.Struct, frozen=True):
    playable: bool
    refusal: Refusal | None
    cost: int
    off: list[SubOff]
    on: list[str]


class Moves(msgspec.Struct, frozen=True):
    hand: list[CardMoves]
    sub: SubMoves


def moves(game: State, manager: str) -> Moves:
    not_live, pitch, squad, holders = check_live(game), game.pitch, game.squads[manager], game.holders
    free = [each for each in pitch.line_up if each not in holders]
    groups = (
        [each for each in pitch.line_up if each in squad],
        [each for each in pitch.line_up if each in holders and each not in squad],
        free,
        [each for each in squad if each not in pitch.on],
    )
    cards = [CARDS[card] for card in game.hands[manager] if card in CARDS]
    hand = [_card_moves(game, manager, card, groups, not_live) for card in cards]

    refusal = not_live or (None if free and squad else refusals.NOBODY_TO_BRING_IN)
    if refusal:
        return Moves(hand, SubMoves(False, refusal, SUB_COST, [], []))
    off = [SubOff(each, game.slots[each].card.id if each in game.slots else None) for each in squad]
    return Moves(hand, SubMoves(True, None, SUB_COST, off, free))


def _card_moves(
    game: State, manager: str, card: Card, groups: tuple[list[str], ...], not_live: Refusal | None
) -> CardMoves:
    at, needs_target = game.at, card.target not in ("none", "drawn")
    if not_live or not needs_target:
        refusal = not_live or check_untargeted(game, card, manager, at)
        return CardMoves(card.id, refusal is None, needs_target, [], card.calls, refusal, [], [])

    verdicts: dict[Refusal, list[str]] = {}
    targets = []
    for group in filter(None, groups):
        if why := check_aim(game, card, manager, group[0]):
            verdicts.setdefault(why, []).extend(group)
            continue
        for each in group:
            in_doubt = card.warps_back or each in game.slots or each in game.waits
            if in_doubt and (why := check_moment(game, card, manager, each, at)):
                verdicts.setdefault(why, []).append(each)
            else:
                targets.append(each)
    blocked = [Blocked(why.code, why.reason, whom) for why, whom in verdicts.items()]
    refusal = None
    if not targets:
        # The most telling reason is one that stops a footballer at whom the card may be aimed.
        telling = (why for why in verdicts if why.code != "bad_target")
        refusal = next(telling, refusals.NOBODY_TO_TARGET)
    warps = [
        Warp(footballer, deed.action, warped(game, card, manager, deed).points)
        for footballer in (targets if card.warps_back else ())
        if (deed := warp_target(game, card, manager, footballer, at))
    ]
    return CardMoves(card.id, bool(targets), True, targets, card.calls, refusal, blocked, warps)
