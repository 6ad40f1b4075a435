"""Each manager's total taken apart, by footballer, card and sub. The parts add up to it exactly."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from math import prod

import msgspec

from .news import Line, News, Notice
from .ruleset import Ruleset


class ActionsPaid(msgspec.Struct):
    """What one kind of action paid, with match effects but before cards. Those retracted are left out."""

    action: str
    count: int = 0
    points: float = 0.0


class CardPaid(msgspec.Struct):
    """What a card added or took away. `play` is the `seq` of its `card_played`."""

    play: int
    points: float = 0.0


class FootballerPaid(msgspec.Struct):
    """All that came through one footballer: `points` is the sum of `actions` and `cards`."""

    footballer: str
    points: float
    actions: list[ActionsPaid]
    cards: list[CardPaid]


class SubPaid(msgspec.Struct):
    seq: int
    minute: str
    off: str | None
    on: str | None
    points: float


class Receipt(msgspec.Struct):
    """`total` is the sum of `footballers`, `lost_gambles` and `subs`."""

    manager: str
    total: float
    footballers: list[FootballerPaid]
    lost_gambles: list[CardPaid]
    subs: list[SubPaid]


class CardEarnings(msgspec.Struct):
    """A card that has been played, and what it has gained or cost each manager so far."""

    play: Notice
    points: dict[str, float]


class Receipts(msgspec.Struct):
    managers: list[Receipt]
    cards: list[CardEarnings]


def receipts(news: Sequence[News], managers: Iterable[str], ruleset: Ruleset) -> Receipts:
    """Of a game's news from its start, up to any `seq`."""
    lines = [each for each in news if isinstance(each, Line)]
    notices = [each for each in news if isinstance(each, Notice)]
    subs = {each.seq: each for each in notices if each.kind == "manager_sub"}
    gains = card_gains(lines, ruleset)
    return Receipts(
        [
            _receipt(each, [line for line in lines if line.manager == each], subs, ruleset)
            for each in managers
        ],
        [CardEarnings(each, gains.get(each.seq, {})) for each in notices if each.kind == "card_played"],
    )


def card_gains(lines: Iterable[Line], ruleset: Ruleset) -> dict[int, dict[str, float]]:
    """By play and manager, leaving out those to whom it made no difference."""
    gains: dict[int, dict[str, float]] = defaultdict(lambda: defaultdict(float))
    for line in lines:
        for play, gain in _card_parts(line, ruleset):
            gains[play][line.manager] += gain
    return {play: {who: gain for who, gain in each.items() if gain} for play, each in gains.items()}


def _cause(line: Line) -> str:
    return line.reversed_kind or line.kind


def _is_borrowed(line: Line, ruleset: Ruleset) -> bool:
    """Whether the action pays this manager only because of their card."""
    return any(card.by == line.manager and ruleset.cards[card.card].player_share for card in line.cards)


def _card_parts(line: Line, ruleset: Ruleset) -> Iterator[tuple[int, float]]:
    """Each play's part of a line. Cards on one action are credited in order, each with what it added."""
    if not line.cards:
        return
    if _cause(line) != "action":
        yield line.cards[-1].play, line.points
        return
    worth = (line.worth or 0) * (-1 if line.reverses else 1)
    factor = prod(each.factor for each in line.effects)
    before = 0.0 if _is_borrowed(line, ruleset) else worth * min(ruleset.max_multiplier, factor)
    for card in line.cards:
        factor *= card.factor
        after = worth * min(ruleset.max_multiplier, factor) * line.share
        yield card.play, after - before
        before = after


def _receipt(manager: str, lines: list[Line], subs: dict[int, Notice], ruleset: Ruleset) -> Receipt:
    by_footballer: dict[str, list[Line]] = defaultdict(list)
    gambles, paid_subs = [], []
    for line in lines:
        if line.kind == "sub":
            paid_subs.append(SubPaid(line.seq, line.minute, subs[line.seq].off, line.footballer, line.points))
        elif _cause(line) == "gamble_lost":
            # Its footballer is whoever proved the call wrong, and he pays this manager nothing.
            gambles.append(line)
        else:
            by_footballer[line.footballer or ""].append(line)
    footballers = [
        FootballerPaid(footballer, _sum(his), _actions(his, ruleset), _cards(his, ruleset))
        for footballer, his in by_footballer.items()
    ]
    return Receipt(manager, _sum(lines), footballers, _cards(gambles, ruleset), paid_subs)


def _sum(lines: list[Line]) -> float:
    return sum((line.points for line in lines), 0.0)


def _actions(lines: list[Line], ruleset: Ruleset) -> list[ActionsPaid]:
    """The largest first."""
    paid: dict[str, ActionsPaid] = {}
    action_of = {line.event: line.action for line in lines if line.kind == "action"}
    for line in lines:
        if line.action and _cause(line) == "action" and not _is_borrowed(line, ruleset):
            row = paid.setdefault(line.action, ActionsPaid(line.action))
            # A chalk-off reverses an action of another name, so it has a row of its own beside the goal's.
            row.count += -1 if line.reverses and action_of[line.reverses] == line.action else 1
            row.points += line.points - sum(gain for _, gain in _card_parts(line, ruleset))
    return sorted((row for row in paid.values() if row.count), key=lambda row: -abs(row.points))


def _cards(lines: list[Line], ruleset: Ruleset) -> list[CardPaid]:
    paid: dict[int, CardPaid] = {}
    for line in lines:
        for play, gain in _card_parts(line, ruleset):
            paid.setdefault(play, CardPaid(play)).points += gain
    return [row for row in paid.values() if row.points]
