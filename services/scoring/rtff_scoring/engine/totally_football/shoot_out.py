"""Penalties: five each, then sudden death."""

from rtff_scoring.engine.totally_football import squads, sums
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.match import Duel, MatchState, Side
from rtff_scoring.engine.totally_football.result import finish, score_line


def begin(match: MatchState) -> None:
    for side in match.sides:
        side.available, side.discards = squads.outfield(side.squad), ()
    match.attacking = match.setup.side_or_coin(match.setup.home, "first-kick")
    match.zone, match.carrier = match.rules.shoot_out.zone, None
    match.announce(
        "shoot_out", f"{score_line(match)}. It goes to penalties.", manager=match.attackers.manager.id
    )
    match.begin("order")


def next_taker(side: Side) -> Footballer:
    return side.order[len(side.kicks) % len(side.order)]


def kick(match: MatchState) -> None:
    kicking, saving = match.attackers, match.defenders
    taker = next_taker(kicking)
    match.duel = Duel("shot", taker, saving.keeper)
    kicking.die, saving.die = match.roll(), match.roll()
    match.last_duel = totals = sums.add_up(match)
    match.duel = kicking.die = saving.die = None
    match.duels_played += 1
    scored = totals.leader == kicking.manager.id
    kicking.kicks += (scored,)
    text = f"{taker.name} {'scores' if scored else 'is denied'} for {kicking.manager.name}."
    match.announce("penalty", text, manager=kicking.manager.id, scored=scored, duel=totals)
    winner = _winner(match)
    if winner is None:
        match.attacking = 1 - match.attacking
        match.begin("penalty")
    else:
        finish(match, winner)


def _winner(match: MatchState) -> int | None:
    taken = [len(side.kicks) for side in match.sides]
    scored = [sum(side.kicks) for side in match.sides]
    rounds = max(match.rules.shoot_out.kicks, *taken)
    for side in (0, 1):
        if scored[side] > scored[1 - side] + rounds - taken[1 - side]:
            return side
    return match.chance("last-word").below(2) if min(taken) == match.rules.shoot_out.most_kicks else None
