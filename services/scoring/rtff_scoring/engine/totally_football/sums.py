"""The arithmetic of a duel, term by term."""

from rtff_scoring.engine.totally_football.cards import ActionCard, Footballer
from rtff_scoring.engine.totally_football.match import DuelSums, MatchState, Sum, Term
from rtff_scoring.engine.totally_football.pitch import Action


def own_terms(match: MatchState, side: int, footballer: Footballer, action: Action) -> list[Term]:
    """What a footballer brings to a duel before any card is played on it."""
    defending = side != match.attacking
    stat = match.rules.contests[action][defending]
    parts = [Term("stat", footballer.name, footballer.stats[stat])]
    if penalty := match.rules.pitch.routes[match.zone][action].penalty:
        if not defending:
            parts.append(Term("distance", "Long shot" if action == "shot" else "Long pass", penalty))
        traits = match.rules.traits
        trait = (traits.guards_distance if defending else traits.lifts_penalty)[action]
        if match.setup.traits and footballer.trait == trait:
            parts.append(Term("trait", trait.capitalize(), traits.guard_bonus if defending else -penalty))
    for lasting in match.sides[side].lasting:
        if lasting.stat == stat:
            parts.append(Term("chaos", lasting.label, lasting.value))
    return parts


def strength(match: MatchState, side: int, footballer: Footballer, action: Action) -> int:
    return sum([part.value for part in own_terms(match, side, footballer, action)])


def side_changed_by(match: MatchState, card: ActionCard) -> int | None:
    """Whose total an action card changes in the present duel, whoever plays it."""
    assert match.duel is not None
    attack_stat, defence_stat = match.rules.contests[match.duel.action]
    if card.stat == attack_stat:
        return match.attacking
    return 1 - match.attacking if card.stat == defence_stat else None


def swing(match: MatchState, side: int, card: ActionCard) -> int:
    """How far an action card moves the present duel in a side's favour."""
    changed = side_changed_by(match, card)
    if changed is None:
        return 0
    return card.value if changed == side else -card.value


def add_up(match: MatchState) -> DuelSums:
    duel = match.duel
    assert duel is not None
    shown = match.stage in ("reveal", "penalty")
    attack = _sum(match, match.attacking, duel.attacker, duel.action, shown)
    defence = _sum(match, 1 - match.attacking, duel.defender, duel.action, shown)
    facts = (match.duels_played + 1, match.zone, duel.action, attack, defence, duel.chaos)
    if not shown:
        return DuelSums(*facts, None, None)
    if duel.awarded is not None:
        return DuelSums(*facts, match.sides[duel.awarded].manager.id, "red_card")
    if attack.total != defence.total:
        return DuelSums(*facts, (attack if attack.total > defence.total else defence).manager, "total")
    if match.wins_ties is not None:
        return DuelSums(*facts, match.sides[match.wins_ties].manager.id, "home_advantage")
    return DuelSums(*facts, defence.manager, "tie")


def _sum(match: MatchState, index: int, footballer: Footballer | None, action: Action, shown: bool) -> Sum:
    side = match.sides[index]
    stat = match.rules.contests[action][index != match.attacking]
    parts = own_terms(match, index, footballer, action) if footballer else []
    if shown:
        for card in (match.attackers.card, match.defenders.card):
            if card and card.stat == stat:
                parts.append(Term("action_card", card.name, card.value))
        if side.die is not None:
            parts.append(Term("dice", "Dice", side.die))
    parts += side.boosts
    return Sum(
        side.manager.id,
        footballer.id if footballer else None,
        stat,
        side.card if shown else None,
        tuple(parts),
        sum([part.value for part in parts]),
    )
