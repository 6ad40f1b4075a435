"""The arithmetic of a duel, term by term."""

from rtff_scoring.engine.totally_football.cards import ActionCard, Footballer
from rtff_scoring.engine.totally_football.match import Match, Part, Reckoning, Sum
from rtff_scoring.engine.totally_football.pitch import CONTESTS, DISTANCE_TRAITS, ROUTES, Action


def own_parts(match: Match, side: int, footballer: Footballer, action: Action) -> list[Part]:
    """What a footballer brings to a duel before any card is played on it."""
    defending = side != match.attacking
    stat = CONTESTS[action][defending]
    parts = [Part("stat", footballer.name, footballer.stats[stat])]
    if penalty := ROUTES[match.zone][action].penalty:
        if not defending:
            parts.append(Part("distance", "Long shot" if action == "shot" else "Long pass", penalty))
        trait = DISTANCE_TRAITS[action][defending]
        if match.setup.traits and footballer.trait == trait:
            parts.append(Part("trait", trait.capitalize(), 1 if defending else -penalty))
    for lasting in match.sides[side].lasting:
        if lasting.stat == stat:
            parts.append(Part("chaos", lasting.label, lasting.value))
    return parts


def strength(match: Match, side: int, footballer: Footballer, action: Action) -> int:
    return sum([part.value for part in own_parts(match, side, footballer, action)])


def side_changed_by(match: Match, card: ActionCard) -> int | None:
    """Whose total an action card changes in the present duel, whoever plays it."""
    assert match.duel is not None
    attack_stat, defence_stat = CONTESTS[match.duel.action]
    if card.stat == attack_stat:
        return match.attacking
    return 1 - match.attacking if card.stat == defence_stat else None


def swing(match: Match, side: int, card: ActionCard) -> int:
    """How far an action card moves the present duel in a side's favour."""
    changed = side_changed_by(match, card)
    if changed is None:
        return 0
    return card.value if changed == side else -card.value


def reckon(match: Match) -> Reckoning:
    duel = match.duel
    assert duel is not None
    shown = match.stage in ("reveal", "penalty")
    attack = _sum(match, match.attacking, duel.attacker, duel.action, shown)
    defence = _sum(match, 1 - match.attacking, duel.defender, duel.action, shown)
    facts = (match.duels_played + 1, match.zone, duel.action, attack, defence, duel.chaos)
    if not shown:
        return Reckoning(*facts, None, None)
    if duel.awarded is not None:
        return Reckoning(*facts, match.sides[duel.awarded].manager.id, "red_card")
    if attack.total != defence.total:
        return Reckoning(*facts, (attack if attack.total > defence.total else defence).manager, "total")
    if match.wins_ties is not None:
        return Reckoning(*facts, match.sides[match.wins_ties].manager.id, "home_advantage")
    return Reckoning(*facts, defence.manager, "tie")


def _sum(match: Match, index: int, footballer: Footballer | None, action: Action, shown: bool) -> Sum:
    side = match.sides[index]
    stat = CONTESTS[action][index != match.attacking]
    parts = own_parts(match, index, footballer, action) if footballer else []
    if shown:
        for card in (match.attackers.card, match.defenders.card):
            if card and card.stat == stat:
                parts.append(Part("action_card", card.name, card.value))
        if side.die is not None:
            parts.append(Part("dice", "Dice", side.die))
    parts += side.boosts
    return Sum(
        side.manager.id,
        footballer.id if footballer else None,
        stat,
        side.card if shown else None,
        tuple(parts),
        sum([part.value for part in parts]),
    )
