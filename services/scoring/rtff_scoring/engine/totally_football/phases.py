"""How one stage leads to the next, from kick-off to full time."""

from rtff_scoring.engine.totally_football import shoot_out, squads, sums, windows
from rtff_scoring.engine.totally_football.cards import Footballer
from rtff_scoring.engine.totally_football.match import Duel, MatchState, NewsType
from rtff_scoring.engine.totally_football.pitch import Action
from rtff_scoring.engine.totally_football.result import finish, score_line

_TRIES: dict[Action, str] = {
    "pass": "tries a pass",
    "long_pass": "tries a long pass",
    "dribble": "tries a dribble",
    "shot": "shoots",
}


def advance(match: MatchState) -> None:
    """Close every stage that waits for nobody."""
    while match.stage != "finished" and not windows.waiting(match):
        if match.pending:
            windows.resolve_pending(match)
            match.turn += 1
        elif match.stage == "kick_off":
            manager = match.attackers.manager
            match.announce("kick_off", f"{manager.name} kicks off.", manager=manager.id)
            _next_attack(match)
        elif match.stage in ("cards", "roll"):
            _reveal(match)
        elif match.stage == "reveal":
            _decide(match)
        else:
            match.begin("penalty")


def attack(match: MatchState, footballer: Footballer, action: Action) -> None:
    match.duel = Duel(action, footballer, match.defenders.keeper if action == "shot" else None)
    manager = match.attackers.manager
    text = f"{footballer.name} {_TRIES[action]} for {manager.name}."
    match.announce(
        "attack", text, manager=manager.id, footballer=footballer.id, action=action, zone=match.zone
    )
    if action == "shot":
        match.begin("roll" if match.in_added_time else "cards")
    else:
        squads.ensure_outfielder(match, match.defenders)
        match.begin("defend")


def defend(match: MatchState, footballer: Footballer) -> None:
    match.change_duel(defender=footballer)
    manager = match.defenders.manager
    text = f"{footballer.name} steps up for {manager.name}."
    match.announce("defence", text, manager=manager.id, footballer=footballer.id)
    match.begin("cards")


def _next_attack(match: MatchState) -> None:
    squads.ensure_outfielder(match, match.attackers)
    match.begin("attack")


def _reveal(match: MatchState) -> None:
    if match.in_added_time:
        match.attackers.die, match.defenders.die = match.roll(), match.roll()
    match.begin("reveal")
    shown = sums.add_up(match)
    attack, defence = shown.attack, shown.defence
    text = f"{attack.stat.capitalize()} {attack.total} against {defence.stat} {defence.total}."
    match.announce("reveal", text, duel=shown)


def _decide(match: MatchState) -> None:
    duel, totals = match.duel, sums.add_up(match)
    assert duel is not None
    won = totals.leader == match.attackers.manager.id
    outcome, text = _shot(match, duel, won) if duel.action == "shot" else _pass_or_dribble(match, duel, won)
    match.announce(outcome, text, manager=totals.leader, duel=totals)
    for side in match.sides:
        match.used_cards += (side.card,) if side.card else ()
        side.card, side.card_scale, side.rolled, side.die, side.boosts = None, 1, False, None, ()
    match.duel, match.last_duel = None, totals
    match.duels_played += 1
    if match.duels_played > match.rules.duels:
        _full_time(match)
        return
    if match.in_added_time:
        manager = match.attackers.manager
        match.announce("added_time", f"Added time: one last shot for {manager.name}.", manager=manager.id)
    _next_attack(match)


def _shot(match: MatchState, duel: Duel, scored: bool) -> tuple[NewsType, str]:
    assert duel.defender is not None
    squads.discard(match.attackers, duel.attacker)
    match.attackers.goals += scored
    restarts = match.rules.traits.restarts_after_save
    distributed = not scored and match.setup.traits and duel.defender.trait in restarts
    match.attacking, match.carrier = 1 - match.attacking, None
    match.zone = restarts[duel.defender.trait] if distributed else match.rules.pitch.start
    if scored:
        return "goal", f"Goal! {duel.attacker.name} scores. {score_line(match)}."
    return "save", f"{duel.defender.name} saves{' and throws it long' if distributed else ''}."


def _pass_or_dribble(match: MatchState, duel: Duel, won: bool) -> tuple[NewsType, str]:
    assert duel.defender is not None
    if not won:
        squads.discard(match.attackers, duel.attacker)
        match.attacking, match.carrier = 1 - match.attacking, duel.defender
        match.zone = match.rules.pitch.after_turnover[match.zone]
        return "turnover", f"{duel.defender.name} wins the ball."
    reached = match.rules.pitch.routes[match.zone][duel.action].to
    assert reached is not None
    match.zone = reached
    squads.discard(match.defenders, duel.defender)
    if duel.action == "dribble":
        match.carrier = duel.attacker
        return "advance", f"{duel.attacker.name} goes past {duel.defender.name}."
    squads.discard(match.attackers, duel.attacker)
    match.carrier = None
    return "advance", f"{duel.attacker.name}'s pass beats {duel.defender.name}."


def _full_time(match: MatchState) -> None:
    first, second = match.sides
    if first.goals != second.goals:
        finish(match, int(second.goals > first.goals))
    elif match.setup.shoot_out:
        shoot_out.begin(match)
    else:
        finish(match, None)
