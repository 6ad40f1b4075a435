"""What an action pays, and to whom: worth × min(cap, effects × card × MULTIPLIER) × share + bonus."""

from collections.abc import Mapping

from msgspec.structs import replace

from .cards import Card
from .news import CardFactor, Line, News
from .state import Placed, State
from .timeline import Deed, Step


def _shares(holder: str | None, placed: Placed | None) -> list[tuple[str, float]]:
    if placed is None:
        return [] if holder is None else [(holder, 1)]
    shares = [] if holder is None else [(holder, placed.rule.holder_share)]
    if placed.rule.player_share:
        shares.append((placed.by, placed.rule.player_share))
    return shares


def _receipts(
    seq: int,
    deed: Deed,
    holder: str | None,
    placed: Placed | None,
    multipliers: Mapping[str, Placed],
    cap: int,
) -> list[Line]:
    lines = []
    for manager, share in _shares(holder, placed):
        cards = tuple([each.factor() for each in (placed, multipliers.get(manager)) if each])
        factor = deed.factor
        for card in cards:
            factor *= card.factor
        multiplier = min(cap, factor)
        points = deed.worth * multiplier * share + 0.0  # Adding 0.0 turns a frozen cost's -0.0 into 0.0.
        how = (deed.footballer, deed.action, deed.event, deed.worth, deed.effects, cards, multiplier)
        lines.append(Line(seq, deed.at, deed.minute, manager, points, "action", *how, factor > cap, share))
    if placed and holder is not None and placed.rule.bonus:
        bonus, about = float(placed.rule.bonus), (deed.footballer, deed.action, deed.event)
        lines.append(
            Line(seq, deed.at, deed.minute, holder, bonus, "bonus", *about, cards=(placed.factor(),))
        )
    return lines


def plain_receipt(seq: int, deed: Deed, holder: str, cap: int) -> Line:
    """The line of a deed that no card touches: by far the most common one."""
    return Line(
        seq,
        deed.at,
        deed.minute,
        holder,
        deed.points,
        "action",
        deed.footballer,
        deed.action,
        deed.event,
        deed.worth,
        deed.effects,
        (),
        min(cap, deed.factor),
        deed.factor > cap,
    )


def pay(state: State, deed: Deed, news: list[News] | None) -> None:
    """Bank what cards make of the deed, beyond the plain points that the running sums already hold."""
    holder = state.holders.get(deed.footballer)
    placed = state.slots.get(deed.footballer)
    if placed is not None and not placed.covers(deed):
        placed = None
    if placed is not None or holder in state.multipliers:
        banked, cap = state.banked, state.ruleset.max_multiplier
        if holder is not None:
            banked[holder] += (placed.rule.bonus if placed else 0) - deed.points
        factor = deed.factor * placed.rule.times if placed else deed.factor
        for manager, share in _shares(holder, placed):
            running = state.multipliers.get(manager)
            banked[manager] += (
                deed.worth * min(cap, factor * running.rule.times if running else factor) * share
            )
        if news is not None:
            news += _receipts(state.seq, deed, holder, placed, state.multipliers, cap)
        if placed is not None and placed.rule.once:
            state.lift(placed, "card_spent", news)
    elif holder is not None and news is not None:
        news.append(plain_receipt(state.seq, deed, holder, state.ruleset.max_multiplier))
    for gamble in state.gambles:
        if gamble.call == deed.action:
            _lose_gamble(state, gamble, deed, news)


def _lose_gamble(state: State, gamble: Placed, deed: Deed, news: list[News] | None) -> None:
    line = Line(
        state.seq,
        deed.at,
        deed.minute,
        gamble.by,
        float(gamble.rule.wrong_call),
        "gamble_lost",
        deed.footballer,
        deed.action,
        deed.event,
        cards=(replace(gamble.factor(), factor=1),),
    )
    state.extras += ((deed, line),)
    book(state, line, news)
    state.lift(gamble, "card_spent", news)


def book(state: State, line: Line, news: list[News] | None) -> None:
    state.banked[line.manager] += line.points
    if news is not None:
        news.append(line)


def _lines_of(state: State, deed: Deed) -> list[Line]:
    """Every line that a past deed has caused, worked out again."""
    lines = _receipts(0, deed, state.holder_of(deed), *state.cards_of(deed), state.ruleset.max_multiplier)
    return lines + [line for cause, line in state.extras if cause is deed]


def reverse(state: State, step: Step, deed: Deed, news: list[News] | None) -> None:
    for line in _lines_of(state, deed):
        reversal = replace(
            line,
            seq=state.seq,
            at=step.at,
            minute=state.minute(step.at),
            points=0.0 - line.points,
            kind="reversal",
            action="goal_chalked_off" if step.chalked_off else line.action,
            event=step.event,
            reverses=deed.event,
            reversed_kind=line.kind,
        )
        book(state, reversal, news)


def warped(state: State, card: Card, manager: str, deed: Deed) -> Line:
    """The line that a TIME WARP on this deed would write now."""
    last = next(
        line
        for line in reversed(_lines_of(state, deed))
        if line.manager == manager and line.kind in ("action", "time_warp")
    )
    factor, cap = last.multiplier * card.times, state.ruleset.max_multiplier
    multiplier = min(cap, factor)
    return replace(
        last,
        seq=state.seq,
        at=state.at,
        minute=state.minute(state.at),
        points=deed.worth * (multiplier - last.multiplier) * last.share + 0.0,
        kind="time_warp",
        cards=(*last.cards, CardFactor(card.id, manager, card.times, state.seq)),
        multiplier=multiplier,
        previous_multiplier=last.multiplier,
        capped=factor > cap,
    )
