"""A manager that sees only its own view. Without its chaos cards, it is also every decision's default."""

from functools import cache

from rtff_scoring.engine.totally_football import bot_chaos
from rtff_scoring.engine.totally_football.cards import ActionCard, Footballer, Stat
from rtff_scoring.engine.totally_football.legal import Option
from rtff_scoring.engine.totally_football.moves import PREFERENCES, Move
from rtff_scoring.engine.totally_football.pitch import Action, Zone
from rtff_scoring.engine.totally_football.ruleset import Ruleset
from rtff_scoring.engine.totally_football.view import View


def choose(view: View) -> Move:
    """The move of a bot that the match is waiting for."""
    return bot_chaos.choose(view) or default(view)


def default(view: View) -> Move:
    """What the clock plays for a manager that the match is waiting for. It never spends a chaos card."""
    options = [option for option in view.hand.legal if option.move.type not in ("chaos", *PREFERENCES)]
    match options[0].move.type:
        case "attack":
            return _attack(view, options)
        case "defend":
            return _defend(view, options)
        case "card":
            return _card(view, options)
        case _:
            return max(options, key=lambda option: option.worth or 0).move


def _chance(rules: Ruleset, lead: float) -> float:
    """Roughly how often the attack wins a duel that it leads by this much before the other side's card."""
    return float(1 / (1 + rules.bots.odds_per_point ** (rules.bots.even_lead - lead)))


@cache
def _ball_worth(rules: Ruleset, zone: Zone, duels_left: int) -> float:
    """The goal difference to expect from having the ball here, between ordinary sides."""
    style, routes = rules.bots, rules.pitch.routes[zone]
    if duels_left == 0:
        return style.last_shot_chance + style.last_shot_chance_per_point * routes["shot"].penalty
    return max(
        _attempt_worth(
            rules, zone, action, _chance(rules, style.usual_lead[action] + route.penalty), duels_left
        )
        for action, route in routes.items()
    )


def _attempt_worth(rules: Ruleset, zone: Zone, action: Action, chance: float, duels_left: int) -> float:
    reached = rules.pitch.routes[zone][action].to
    if reached is None:
        return chance - (_ball_worth(rules, rules.pitch.start, duels_left - 1) if duels_left else 0)
    lost = _ball_worth(rules, rules.pitch.after_turnover[zone], duels_left - 1)
    return chance * _ball_worth(rules, reached, duels_left - 1) - (1 - chance) * lost


def _best_card(cards: tuple[ActionCard, ...], attack_stat: Stat, defence_stat: Stat) -> int:
    signs = {attack_stat: 1, defence_stat: -1}
    return max((card.value * signs.get(card.stat, 0) for card in cards), default=0)


def _squad(view: View, manager: str) -> dict[str | None, Footballer]:
    return {footballer.id: footballer for footballer in view.board.squads[manager]}


def _attack(view: View, options: list[Option]) -> Move:
    board, you, rules = view.board, view.hand.you, view.rules
    assert you is not None
    them = next(side for side in board.sides if side.manager != you.manager)
    ours, theirs = _squad(view, you.manager), _squad(view, them.manager)
    kept, edge = rules.bots.kept_stat_worth, {}
    for action in rules.pitch.routes[board.ball.zone]:
        defenders = [them.keeper] if action == "shot" else [*(them.available or them.discards)]
        best_defence = max(theirs[defender].stats[rules.contests[action][1]] for defender in defenders)
        edge[action] = _best_card(you.action_cards, *rules.contests[action]) - best_defence

    def worth(option: Option) -> float:
        action, footballer = option.move.action, ours[option.move.footballer]
        assert action is not None
        chance = _chance(rules, (option.worth or 0) + edge[action])
        spent = kept * max(footballer.stats.values()) * board.duels_left / rules.duels
        if action in ("pass", "long_pass"):
            spent += kept * footballer.stats["shoot"]
        elif action == "dribble":
            spent -= 4 * kept * (footballer.stats["shoot"] - 4)
        return _attempt_worth(rules, board.ball.zone, action, chance, board.duels_left) - spent

    return max(options, key=worth).move


def _defend(view: View, options: list[Option]) -> Move:
    assert view.hand.you is not None
    ours = _squad(view, view.hand.you.manager)
    return max(options, key=lambda o: (o.worth or 0, -ours[o.move.footballer].stats["shoot"])).move


def _card(view: View, options: list[Option]) -> Move:
    """The card that helps most without waste, or else the one that will be missed least."""
    you, duel, rules = view.hand.you, view.board.duel, view.rules
    assert you is not None
    assert duel is not None
    cards = {card.id: card for card in you.action_cards}
    attacking = duel.attack.manager == you.manager
    margin = duel.attack.total - duel.defence.total

    def worth(option: Option) -> float:
        swing, card = option.worth or 0, cards[option.move.card or ""]
        chance = _chance(rules, margin + swing) if attacking else 1 - _chance(rules, margin - swing + 2)
        later_use = abs(card.value) * (2 if card.stat in rules.contests["shot"] else 1)
        return chance - 0.003 * later_use * view.board.duels_left

    return max(options, key=worth).move
