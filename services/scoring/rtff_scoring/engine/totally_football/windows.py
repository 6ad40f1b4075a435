"""Who the match is waiting for, and the chaos windows.

Whether a window opens, and who it waits for, depends on public facts alone. Three windows are folded into
a decision, which counts as passing: the choice of keeper, the action card and the roll in added time.
"""

from typing import Literal

from msgspec.structs import replace

from rtff_scoring.engine.totally_football import effects, squads
from rtff_scoring.engine.totally_football.cards import ChaosCard
from rtff_scoring.engine.totally_football.match import ChaosPlay, MatchState, Seat
from rtff_scoring.engine.totally_football.ruleset import Moment

Wait = Literal["move", "window"]

_MOMENTS: dict[str, Moment] = {"kick_off": "before_match", "cards": "before_duel", "roll": "added_time"}


def deciders(match: MatchState) -> list[str]:
    """Those who owe the present stage a decision."""
    if match.pending:
        return []
    match match.stage:
        case "kick_off":
            sides = [side for side in match.sides if side.keeper is None]
        case "attack" | "penalty":
            sides = [match.attackers]
        case "defend":
            sides = [match.defenders]
        case "cards":
            sides = [side for side in match.sides if side.card is None]
        case "roll":
            sides = [side for side in match.sides if not side.rolled]
        case "order":
            sides = [side for side in match.sides if not side.order]
        case _:
            sides = []
    return [side.manager.id for side in sides]


def _duel_is_full(match: MatchState) -> bool:
    return match.duel is not None and len(match.duel.chaos) + len(match.pending) >= match.rules.chaos.per_duel


def moments(match: MatchState) -> tuple[Moment, ...]:
    """Whose cards can be played now. A reaction window is also the rest of the window that it broke into."""
    if _duel_is_full(match):
        return ()
    if match.stage == "reveal":
        moment: Moment = "after_dice" if match.in_added_time else "after_reveal"
    elif match.stage in _MOMENTS:
        moment = _MOMENTS[match.stage]
    else:
        return ()
    return ("reaction", moment) if match.pending else (moment,)


def waiting(match: MatchState) -> dict[str, Wait]:
    waits: dict[str, Wait] = dict.fromkeys(deciders(match), "move")
    if moments(match):
        for manager, seat in match.seats.items():
            could_play = seat.opted_in and seat.hand and seat.played < match.rules.chaos.per_match
            if could_play and not seat.auto_pass and manager not in match.passed:
                waits.setdefault(manager, "window")
    return waits


def seat_refusal(match: MatchState, seat: Seat) -> str | None:
    """Why this seat can play no chaos card at all just now."""
    if not seat.opted_in:
        return "not_opted_in"
    if seat.played >= match.rules.chaos.per_match:
        return "match_limit"
    if _duel_is_full(match):
        return "duel_limit"
    if not moments(match) or (seat.manager.id in match.passed and seat.manager.id not in deciders(match)):
        return "no_window"
    return None


def card_refusal(match: MatchState, seat: Seat, card: ChaosCard, side: int) -> str | None:
    kind = match.rules.chaos.kinds[card.kind]
    open_now = moments(match)
    if match.pending and match.pending[-1].manager == seat.manager.id:
        open_now = open_now[1:]  # Nobody reacts to their own card.
    if not any(moment in kind.moments for moment in open_now):
        return "wrong_moment"
    if match.pending and "reaction" not in kind.moments:
        # It lets the cards before it stand, so it must suit the match as they will leave it.
        match = match.next_state()
        resolve_pending(match)
    return None if kind.effect.possible(match, side) else "no_effect"


def play_card(match: MatchState, seat: Seat, card: ChaosCard, side: int) -> None:
    kind, helped = match.rules.chaos.kinds[card.kind], match.sides[side].manager
    if "reaction" not in kind.moments:
        resolve_pending(match)
    match.change_seat(seat.manager.id, hand=squads.without(seat.hand, card), played=seat.played + 1)
    match.pending += (ChaosPlay(seat.manager.id, card.kind, helped.id),)
    match.begin(match.stage)
    for_whom = "" if seat.side is not None else f" for {helped.name}"
    text = f"{seat.manager.name} plays {kind.name}{for_whom}: {kind.text}"
    match.announce("chaos_played", text, manager=seat.manager.id, kind=card.kind, helps=helped.id)


def resolve_pending(match: MatchState) -> None:
    """Let the reactions act, latest first, and then whatever survives them, earliest first."""
    plays = list(match.pending)
    match.pending = ()
    for index in range(len(plays) - 1, 0, -1):
        reaction, effect = plays[index], match.rules.chaos.kinds[plays[index].kind].effect
        if not reaction.cancelled and isinstance(effect, effects.Cancel):
            plays[index - 1] = replace(plays[index - 1], cancelled=True)
        elif not reaction.cancelled and isinstance(effect, effects.Steal):
            plays[index - 1] = replace(plays[index - 1], helps=reaction.helps)
    resolved = tuple([_take_effect(match, play) for play in plays])
    if match.duel is not None:
        match.change_duel(chaos=match.duel.chaos + resolved)


def _take_effect(match: MatchState, play: ChaosPlay) -> ChaosPlay:
    kind, helped = match.rules.chaos.kinds[play.kind], match.seats[play.helps]
    assert helped.side is not None
    if play.cancelled:
        text = f"{kind.name} is cancelled."
    elif isinstance(kind.effect, effects.Cancel | effects.Steal):
        return play
    elif kind.effect.possible(match, helped.side):
        kind.effect.apply(match, helped.side, kind.name)
        return play
    else:
        text = f"{kind.name} can do nothing for {helped.manager.name}."
    match.announce("chaos_cancelled", text, manager=play.manager, kind=play.kind)
    return replace(play, cancelled=True)
