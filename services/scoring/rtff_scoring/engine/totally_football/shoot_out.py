"""Penalties: five each, then sudden death."""

from rtff_scoring.engine.chance import Chance
from rtff_scoring.engine.totally_football import squads, sums
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.match import Duel, Match, Setup, Side
from rtff_scoring.engine.totally_football.result import finish, score_line

KICKS = 5
# With some decks neither side can score at all (shoot 1 against save 6), so a coin has the last word.
MOST_ROUNDS = 50


def first_side(setup: Setup, purpose: str) -> int:
    if setup.home is not None:
        return int(setup.sides[1].id == setup.home)
    return Chance(setup.seed, purpose).below(2)


def call(match: Match) -> None:
    for side in match.sides:
        side.available, side.discards = squads.outfield(side.squad), ()
    match.attacking = first_side(match.setup, "first-kick")
    match.zone, match.carrier = "final_third", None
    match.tell("shoot_out", f"{score_line(match)}. It goes to penalties.", manager=match.attackers.manager.id)
    match.begin("order")


def next_taker(side: Side) -> Footballer:
    return side.order[len(side.kicks) % len(side.order)]


def kick(match: Match) -> None:
    kicking, saving = match.attackers, match.defenders
    taker = next_taker(kicking)
    match.duel = Duel("shot", taker, saving.keeper)
    kicking.die, saving.die = match.roll(), match.roll()
    match.last_duel = reckoning = sums.reckon(match)
    match.duel = kicking.die = saving.die = None
    match.duels_played += 1
    scored = reckoning.leader == kicking.manager.id
    kicking.kicks += (scored,)
    text = f"{taker.name} {'scores' if scored else 'is denied'} for {kicking.manager.name}."
    match.tell("penalty", text, manager=kicking.manager.id, scored=scored, duel=reckoning)
    winner = _winner(match)
    if winner is None:
        match.attacking = 1 - match.attacking
        match.begin("penalty")
    else:
        finish(match, winner)


def _winner(match: Match) -> int | None:
    taken = [len(side.kicks) for side in match.sides]
    scored = [sum(side.kicks) for side in match.sides]
    rounds = max(KICKS, *taken)
    for side in (0, 1):
        if scored[side] > scored[1 - side] + rounds - taken[1 - side]:
            return side
    return match.chance("last-word").below(2) if min(taken) == MOST_ROUNDS else None
