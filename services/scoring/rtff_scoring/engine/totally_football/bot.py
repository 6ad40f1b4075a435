"""A manager that sees only its own view. Without its chaos cards, it is also every decision's default."""

from functools import cache

from rtff_scoring.engine.totally_football import bot_chaos
from rtff_scoring.engine.totally_football.cards import ActionCard, Footballer
from rtff_scoring.engine.totally_football.legal import Option
from rtff_scoring.engine.totally_football.moves import PREFERENCES, Move
from rtff_scoring.engine.totally_football.pitch import AFTER_TURNOVER, CONTESTS, ROUTES, Action, Zone
from rtff_scoring.engine.totally_football.view import View

# What a footballer's best stat, kept for later, is worth in goals for each point.
_THRIFT = 0.012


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


def _chance(margin: float) -> float:
    """Roughly how often the attack wins a duel that it leads by this much before the other side's card."""
    return float(1 / (1 + 2.5 ** (1.5 - margin)))


@cache
def _ball_worth(zone: Zone, duels_left: int) -> float:
    """The goal difference to expect from having the ball here, between ordinary sides."""
    if duels_left == 0:
        return 0.6 + 0.14 * ROUTES[zone]["shot"].penalty
    return max(
        _attempt_worth(zone, action, _chance(2 + route.penalty), duels_left)
        for action, route in ROUTES[zone].items()
    )


def _attempt_worth(zone: Zone, action: Action, chance: float, duels_left: int) -> float:
    reached = ROUTES[zone][action].to
    if reached is None:
        return chance - (_ball_worth("build_up", duels_left - 1) if duels_left else 0)
    lost = _ball_worth(AFTER_TURNOVER[zone], duels_left - 1)
    return chance * _ball_worth(reached, duels_left - 1) - (1 - chance) * lost


def _best_card(cards: tuple[ActionCard, ...], action: Action) -> int:
    attack_stat, defence_stat = CONTESTS[action]
    signs = {attack_stat: 1, defence_stat: -1}
    return max((card.value * signs.get(card.stat, 0) for card in cards), default=0)


def _squad(view: View, manager: str) -> dict[str | None, Footballer]:
    return {footballer.id: footballer for footballer in view.board.squads[manager]}


def _attack(view: View, options: list[Option]) -> Move:
    board, you = view.board, view.hand.you
    assert you is not None
    them = next(side for side in board.sides if side.manager != you.manager)
    ours, theirs = _squad(view, you.manager), _squad(view, them.manager)
    edge = {}
    for action in ROUTES[board.ball.zone]:
        defenders = [them.keeper] if action == "shot" else [*(them.available or them.discards)]
        best_defence = max(theirs[defender].stats[CONTESTS[action][1]] for defender in defenders)
        edge[action] = _best_card(you.action_cards, action) - best_defence

    def worth(option: Option) -> float:
        action, footballer = option.move.action, ours[option.move.footballer]
        assert action is not None
        chance = _chance((option.worth or 0) + edge[action])
        spent = _THRIFT * max(footballer.stats.values()) * board.duels_left / 10
        if action in ("pass", "long_pass"):
            spent += _THRIFT * footballer.stats["shoot"]
        elif action == "dribble":
            spent -= 4 * _THRIFT * (footballer.stats["shoot"] - 4)
        return _attempt_worth(board.ball.zone, action, chance, board.duels_left) - spent

    return max(options, key=worth).move


def _defend(view: View, options: list[Option]) -> Move:
    assert view.hand.you is not None
    ours = _squad(view, view.hand.you.manager)
    return max(options, key=lambda o: (o.worth or 0, -ours[o.move.footballer].stats["shoot"])).move


def _card(view: View, options: list[Option]) -> Move:
    """The card that helps most without waste, or else the one that will be missed least."""
    you, duel = view.hand.you, view.board.duel
    assert you is not None
    assert duel is not None
    cards = {card.id: card for card in you.action_cards}
    attacking = duel.attack.manager == you.manager
    margin = duel.attack.total - duel.defence.total

    def worth(option: Option) -> float:
        swing, card = option.worth or 0, cards[option.move.card or ""]
        chance = _chance(margin + swing) if attacking else 1 - _chance(margin - swing + 2)
        later_use = abs(card.value) * (2 if card.stat in CONTESTS["shot"] else 1)
        return chance - 0.003 * later_use * view.board.duels_left

    return max(options, key=worth).move
