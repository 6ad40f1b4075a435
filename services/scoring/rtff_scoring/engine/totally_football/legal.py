"""The moves that one manager could make now."""

from collections.abc import Iterator

import msgspec

from rtff_scoring.engine.totally_football import sums, windows
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.match import MatchState, Seat
from rtff_scoring.engine.totally_football.moves import Move
from rtff_scoring.engine.totally_football.pitch import Action


class Option(msgspec.Struct, frozen=True):
    move: Move
    worth: int | None = None
    """A footballer's total before cards, or how far an action card moves the duel the holder's way."""


def attackers(match: MatchState) -> tuple[Footballer, ...]:
    return (match.carrier,) if match.carrier else match.attackers.available


def actions(match: MatchState) -> tuple[Action, ...]:
    return ("shot",) if match.in_added_time else tuple(match.rules.pitch.routes[match.zone])


def options(match: MatchState, seat: Seat, wait: windows.Wait | None) -> list[Option]:
    if match.stage == "finished":
        return []
    found = list(_decisions(match, seat.side)) if wait == "move" and seat.side is not None else []
    if wait == "window":
        found.append(Option(Move("pass", match.turn)))
    if not windows.seat_refusal(match, seat):
        found += [
            Option(Move("chaos", match.turn, card=card.id, helps=match.sides[side].manager.id))
            for card in seat.hand
            for side in _helpable(seat)
            if not windows.card_refusal(match, seat, card, side)
        ]
    if seat.changes < match.rules.preference_changes:
        found.append(Option(Move("auto_pass", on=not seat.auto_pass)))
        if seat.side is None:
            found.append(Option(Move("opt_in", on=not seat.opted_in)))
    return found


def unplayable(match: MatchState, seat: Seat) -> dict[str, str]:
    """The refusal that each chaos card would meet, for those that can be played for neither side."""
    if refused := "match_over" if match.stage == "finished" else windows.seat_refusal(match, seat):
        return {card.id: refused for card in seat.hand}
    found = {}
    for card in seat.hand:
        refusals = [windows.card_refusal(match, seat, card, side) for side in _helpable(seat)]
        if refusals[0] and all(refusals):
            found[card.id] = refusals[0]
    return found


def _helpable(seat: Seat) -> tuple[int, ...]:
    return (0, 1) if seat.side is None else (seat.side,)


def _decisions(match: MatchState, index: int) -> Iterator[Option]:
    side, turn = match.sides[index], match.turn
    if match.stage == "kick_off":
        for keeper in side.squad:
            if keeper.is_keeper:
                yield Option(Move("keeper", turn, keeper.id), keeper.stats["save"])
    elif match.stage == "attack":
        for action in actions(match):
            for footballer in attackers(match):
                worth = sums.strength(match, index, footballer, action)
                yield Option(Move("attack", turn, footballer.id, action), worth)
    elif match.stage == "defend":
        assert match.duel is not None
        for footballer in side.available:
            worth = sums.strength(match, index, footballer, match.duel.action)
            yield Option(Move("defend", turn, footballer.id), worth)
    elif match.stage == "cards":
        for card in side.hand:
            yield Option(Move("card", turn, card=card.id), sums.swing(match, index, card))
    elif match.stage == "order":
        # Any order is legal; this one has the best takers first.
        takers = sorted(side.available, key=lambda footballer: -footballer.stats["shoot"])
        yield Option(Move("order", turn, order=tuple(taker.id for taker in takers)))
    else:
        yield Option(Move("roll", turn))
