"""The way in: `start` a match, then `play` moves. The match that was passed in is never changed."""

from collections.abc import Callable

from rtff_scoring.engine.chance import Chance
from rtff_scoring.engine.totally_football import legal, phases, shoot_out, squads, windows
from rtff_scoring.engine.totally_football.match import MatchState, Seat, Setup, Side
from rtff_scoring.engine.totally_football.moves import PREFERENCES, Entry, Move, Refusal
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.rulesets import ruleset


def start(setup: Setup, rules: Ruleset | None = None) -> MatchState:
    """Under the released ruleset that the setup names, unless another is handed in."""
    rules = rules or ruleset(setup.rules_version)
    hand = rules.duels
    deck = tuple(Chance(setup.seed, "actions").shuffled(setup.action_deck))
    first, second = (
        Side(manager, setup.squads[manager.id], squads.outfield(setup.squads[manager.id]), cards)
        for manager, cards in zip(setup.sides, (deck[:hand], deck[hand : 2 * hand]), strict=True)
    )
    seats = {
        manager.id: Seat(manager, index if index < 2 else None, setup.chaos_hands[manager.id], index < 2)
        for index, manager in enumerate(setup.sides + setup.onlookers)
    }
    return MatchState(
        setup, (first, second), seats, deck[2 * hand :], setup.first_side, rules.pitch.start, rules
    )


def play(before: MatchState, entry: Entry) -> MatchState | Refusal:
    """The next state, whose `news` says what happened, or the reason why not."""
    if before.stage == "finished":
        return Refusal("match_over")
    seat = before.seats.get(entry.manager)
    if seat is None:
        return Refusal("not_in_match")
    match = before.next_state()
    is_missed = entry.by == "clock" and entry.move.type != "pass"
    if is_missed:
        text = f"Time is up: the clock chooses {_in_words(match, entry)} for {seat.manager.name}."
        match.announce("timed_out", text, manager=entry.manager)
    if refused := _make(match, seat, entry):
        return Refusal(refused)
    if entry.by == "manager" and seat.missed:
        match.change_seat(entry.manager, missed=0)
    elif is_missed:
        match.change_seat(entry.manager, missed=seat.missed + 1)
    phases.advance(match)
    return match


def _in_words(match: MatchState, entry: Entry) -> str:
    """What everybody may know of a move, which has yet to be found legal."""
    move = entry.move
    footballer = squads.find(match.setup.squads.get(entry.manager, ()), move.footballer)
    name = footballer.name if footballer else "nobody"
    words = {
        "keeper": f"{name} in goal",
        "attack": f"a {str(move.action).replace('_', ' ')} by {name}",
        "defend": f"{name} to defend",
        "card": "an action card",
        "order": "the best takers first",
        "roll": "to take the penalty" if match.stage == "penalty" else "to roll the die",
    }
    return words.get(move.type, "a move")


def _make(match: MatchState, seat: Seat, entry: Entry) -> str | None:
    move = entry.move
    if move.type == "spent_elsewhere":
        return _lose_card(match, seat, move) if entry.by == "table" else "not_your_move"
    if move.type in PREFERENCES:
        return _prefer(match, seat, move)
    if move.turn != match.turn:
        return "stale_move"
    if move.type == "chaos":
        return _chaos(match, seat, move)
    owed = "window" if move.type == "pass" else "move"
    if windows.waiting(match).get(entry.manager) != owed:
        return "not_your_move"
    match.passed |= {entry.manager}
    if move.type == "pass":
        return None
    expected, decide = _DECISIONS[match.stage]
    assert seat.side is not None
    return decide(match, match.sides[seat.side], move) if move.type == expected else "not_your_move"


def _lose_card(match: MatchState, seat: Seat, move: Move) -> str | None:
    card = squads.find(seat.hand, move.card)
    if card is None:
        return "card_not_held"
    match.change_seat(seat.manager.id, hand=squads.without(seat.hand, card))
    return None


def _prefer(match: MatchState, seat: Seat, move: Move) -> str | None:
    if seat.changes >= match.rules.preference_changes:
        return "too_many_changes"
    manager, on = seat.manager, bool(move.on)
    if move.type == "auto_pass":
        match.change_seat(manager.id, auto_pass=on, changes=seat.changes + 1)
        return None
    if seat.side is not None:
        return "not_an_onlooker"
    match.change_seat(manager.id, opted_in=on, changes=seat.changes + 1)
    if on != seat.opted_in:
        text = f"{manager.name} {'joins in from' if on else 'leaves'} the touchline."
        match.announce("onlooker", text, manager=manager.id, opted_in=on)
    return None


def _chaos(match: MatchState, seat: Seat, move: Move) -> str | None:
    card = squads.find(seat.hand, move.card)
    if card is None:
        return "card_not_held"
    helped = match.seats.get(move.helps or seat.manager.id)
    if helped is None or helped.side is None or seat.side not in (None, helped.side):
        return "bad_side"
    refused = windows.seat_refusal(match, seat) or windows.card_refusal(match, seat, card, helped.side)
    if not refused:
        windows.play_card(match, seat, card, helped.side)
    return refused


def _keeper(match: MatchState, side: Side, move: Move) -> str | None:
    keeper = squads.find(side.squad, move.footballer)
    if keeper is None or not keeper.is_keeper:
        return "bad_footballer"
    side.keeper = keeper
    text = f"{keeper.name} is in goal for {side.manager.name}."
    match.announce("keeper", text, manager=side.manager.id, footballer=keeper.id)
    return None


def _attack(match: MatchState, side: Side, move: Move) -> str | None:
    footballer = squads.find(legal.attackers(match), move.footballer)
    if footballer is None:
        return "bad_footballer"
    if move.action is None or move.action not in legal.actions(match):
        return "bad_action"
    phases.attack(match, footballer, move.action)
    return None


def _defend(match: MatchState, side: Side, move: Move) -> str | None:
    footballer = squads.find(side.available, move.footballer)
    if footballer is None:
        return "bad_footballer"
    phases.defend(match, footballer)
    return None


def _card(match: MatchState, side: Side, move: Move) -> str | None:
    card = squads.find(side.hand, move.card)
    if card is None:
        return "card_not_held"
    side.card, side.hand = card, squads.without(side.hand, card)
    return None


def _roll(match: MatchState, side: Side, move: Move) -> None:
    side.rolled = True


def _order(match: MatchState, side: Side, move: Move) -> str | None:
    takers = {footballer.id: footballer for footballer in side.available}
    if move.order is None or sorted(move.order) != sorted(takers):
        return "bad_order"
    side.order = tuple(takers[taker] for taker in move.order)
    return None


def _penalty(match: MatchState, side: Side, move: Move) -> None:
    shoot_out.kick(match)


_DECISIONS: dict[str, tuple[str, Callable[[MatchState, Side, Move], str | None]]] = {
    "kick_off": ("keeper", _keeper),
    "attack": ("attack", _attack),
    "defend": ("defend", _defend),
    "cards": ("card", _card),
    "roll": ("roll", _roll),
    "order": ("order", _order),
    "penalty": ("roll", _penalty),
}
