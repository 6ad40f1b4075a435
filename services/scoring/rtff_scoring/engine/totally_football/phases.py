"""How one stage leads to the next, from kick-off to full time."""

from rtff_scoring.engine.totally_football import shoot_out, squads, sums, windows
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.match import DUELS, Duel, Match, NewsType
from rtff_scoring.engine.totally_football.pitch import AFTER_TURNOVER, ROUTES, Action
from rtff_scoring.engine.totally_football.result import finish, score_line

_TRIES: dict[Action, str] = {
    "pass": "tries a pass",
    "long_pass": "tries a long pass",
    "dribble": "tries a dribble",
    "shot": "shoots",
}


def carry_on(match: Match) -> None:
    """Close every stage that waits for nobody."""
    while match.stage != "finished" and not windows.waiting(match):
        if match.pending:
            windows.settle(match)
            match.turn += 1
        elif match.stage == "kick_off":
            manager = match.attackers.manager
            match.tell("kick_off", f"{manager.name} kicks off.", manager=manager.id)
            _next_attack(match)
        elif match.stage in ("cards", "roll"):
            _reveal(match)
        elif match.stage == "reveal":
            _decide(match)
        else:
            match.begin("penalty")


def attack(match: Match, footballer: Footballer, action: Action) -> None:
    match.duel = Duel(action, footballer, match.defenders.keeper if action == "shot" else None)
    manager = match.attackers.manager
    text = f"{footballer.name} {_TRIES[action]} for {manager.name}."
    match.tell("attack", text, manager=manager.id, footballer=footballer.id, action=action, zone=match.zone)
    if action == "shot":
        match.begin("roll" if match.in_added_time else "cards")
    else:
        squads.ensure_outfielder(match, match.defenders)
        match.begin("defend")


def defend(match: Match, footballer: Footballer) -> None:
    match.change_duel(defender=footballer)
    manager = match.defenders.manager
    text = f"{footballer.name} steps up for {manager.name}."
    match.tell("defence", text, manager=manager.id, footballer=footballer.id)
    match.begin("cards")


def _next_attack(match: Match) -> None:
    squads.ensure_outfielder(match, match.attackers)
    match.begin("attack")


def _reveal(match: Match) -> None:
    if match.in_added_time:
        match.attackers.die, match.defenders.die = match.roll(), match.roll()
    match.begin("reveal")
    shown = sums.reckon(match)
    attack, defence = shown.attack, shown.defence
    text = f"{attack.stat.capitalize()} {attack.total} against {defence.stat} {defence.total}."
    match.tell("reveal", text, duel=shown)


def _decide(match: Match) -> None:
    duel, reckoning = match.duel, sums.reckon(match)
    assert duel is not None
    won = reckoning.leader == match.attackers.manager.id
    outcome, text = _shot(match, duel, won) if duel.action == "shot" else _advance(match, duel, won)
    match.tell(outcome, text, manager=reckoning.leader, duel=reckoning)
    for side in match.sides:
        match.used_cards += (side.card,) if side.card else ()
        side.card, side.card_scale, side.rolled, side.die, side.boosts = None, 1, False, None, ()
    match.duel, match.last_duel = None, reckoning
    match.duels_played += 1
    if match.duels_played > DUELS:
        _full_time(match)
        return
    if match.in_added_time:
        manager = match.attackers.manager
        match.tell("added_time", f"Added time: one last shot for {manager.name}.", manager=manager.id)
    _next_attack(match)


def _shot(match: Match, duel: Duel, scored: bool) -> tuple[NewsType, str]:
    assert duel.defender is not None
    squads.discard(match.attackers, duel.attacker)
    match.attackers.goals += scored
    distributed = not scored and match.setup.traits and duel.defender.trait == "distributor"
    match.attacking, match.carrier = 1 - match.attacking, None
    match.zone = "progression" if distributed else "build_up"
    if scored:
        return "goal", f"Goal! {duel.attacker.name} scores. {score_line(match)}."
    return "save", f"{duel.defender.name} saves{' and throws it long' if distributed else ''}."


def _advance(match: Match, duel: Duel, won: bool) -> tuple[NewsType, str]:
    assert duel.defender is not None
    if not won:
        squads.discard(match.attackers, duel.attacker)
        match.attacking, match.carrier = 1 - match.attacking, duel.defender
        match.zone = AFTER_TURNOVER[match.zone]
        return "turnover", f"{duel.defender.name} wins the ball."
    reached = ROUTES[match.zone][duel.action].to
    assert reached is not None
    match.zone = reached
    squads.discard(match.defenders, duel.defender)
    if duel.action == "dribble":
        match.carrier = duel.attacker
        return "advance", f"{duel.attacker.name} goes past {duel.defender.name}."
    squads.discard(match.attackers, duel.attacker)
    match.carrier = None
    return "advance", f"{duel.attacker.name}'s pass beats {duel.defender.name}."


def _full_time(match: Match) -> None:
    first, second = match.sides
    if first.goals != second.goals:
        finish(match, int(second.goals > first.goals))
    elif match.setup.shoot_out:
        shoot_out.call(match)
    else:
        finish(match, None)
