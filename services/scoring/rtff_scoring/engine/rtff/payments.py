"""What an action pays, and to whom: worth × min(cap, effects × card × MULTIPLIER) × share + bonus."""

from collections.abc import Mapping

from msgspec.structs import replace

from .cards import Card
from .news import CardFactor, Line, News
from .state import PlacedCard, State
from .timeline import ScoredAction, Step


def _shares(holder: str | None, placed: PlacedCard | None) -> list[tuple[str, float]]:
    if placed is None:
        return [] if holder is None else [(holder, 1)]
    shares = [] if holder is None else [(holder, placed.rule.holder_share)]
    if placed.rule.player_share:
        shares.append((placed.by, placed.rule.player_share))
    return shares


def _receipts(
    seq: int,
    scored: ScoredAction,
    holder: str | None,
    placed: PlacedCard | None,
    multipliers: Mapping[str, PlacedCard],
    cap: int,
) -> list[Line]:
    lines = []
    for manager, share in _shares(holder, placed):
        cards = tuple([each.factor() for each in (placed, multipliers.get(manager)) if each])
        factor = scored.factor
        for card in cards:
            factor *= card.factor
        multiplier = min(cap, factor)
        points = scored.worth * multiplier * share + 0.0  # Adding 0.0 turns a frozen cost's -0.0 into 0.0.
        how = (
            scored.footballer,
            scored.action,
            scored.event,
            scored.worth,
            scored.effects,
            cards,
            multiplier,
        )
        lines.append(
            Line(seq, scored.at, scored.minute, manager, points, "action", *how, factor > cap, share)
        )
    if placed and holder is not None and placed.rule.bonus:
        bonus, about = float(placed.rule.bonus), (scored.footballer, scored.action, scored.event)
        lines.append(
            Line(seq, scored.at, scored.minute, holder, bonus, "bonus", *about, cards=(placed.factor(),))
        )
    return lines


def plain_receipt(seq: int, scored: ScoredAction, holder: str, cap: int) -> Line:
    """The line of an action that no card touches: by far the most common one."""
    return Line(
        seq,
        scored.at,
        scored.minute,
        holder,
        scored.points,
        "action",
        scored.footballer,
        scored.action,
        scored.event,
        scored.worth,
        scored.effects,
        (),
        min(cap, scored.factor),
        scored.factor > cap,
    )


def pay(state: State, scored: ScoredAction, news: list[News] | None) -> None:
    """Add what cards make of the action, beyond the plain points that the running sums already hold."""
    holder = state.holders.get(scored.footballer)
    placed = state.slots.get(scored.footballer)
    if placed is not None and not placed.covers(scored):
        placed = None
    if placed is not None or holder in state.multipliers:
        banked, cap = state.banked, state.ruleset.max_multiplier
        if holder is not None:
            banked[holder] += (placed.rule.bonus if placed else 0) - scored.points
        factor = scored.factor * placed.rule.times if placed else scored.factor
        for manager, share in _shares(holder, placed):
            running = state.multipliers.get(manager)
            banked[manager] += (
                scored.worth * min(cap, factor * running.rule.times if running else factor) * share
            )
        if news is not None:
            news += _receipts(state.seq, scored, holder, placed, state.multipliers, cap)
        if placed is not None and placed.rule.once:
            state.lift(placed, "card_spent", news)
    elif holder is not None and news is not None:
        news.append(plain_receipt(state.seq, scored, holder, state.ruleset.max_multiplier))
    for gamble in state.gambles:
        if gamble.call == scored.action:
            _lose_gamble(state, gamble, scored, news)


def _lose_gamble(state: State, gamble: PlacedCard, scored: ScoredAction, news: list[News] | None) -> None:
    line = Line(
        state.seq,
        scored.at,
        scored.minute,
        gamble.by,
        float(gamble.rule.wrong_call),
        "gamble_lost",
        scored.footballer,
        scored.action,
        scored.event,
        cards=(replace(gamble.factor(), factor=1),),
    )
    state.extras += ((scored, line),)
    book(state, line, news)
    state.lift(gamble, "card_spent", news)


def book(state: State, line: Line, news: list[News] | None) -> None:
    state.banked[line.manager] += line.points
    if news is not None:
        news.append(line)


def _lines_of(state: State, scored: ScoredAction) -> list[Line]:
    """Every line that a past action has caused, worked out again."""
    lines = _receipts(
        0, scored, state.holder_of(scored), *state.cards_of(scored), state.ruleset.max_multiplier
    )
    return lines + [line for cause, line in state.extras if cause is scored]


def reverse(state: State, step: Step, scored: ScoredAction, news: list[News] | None) -> None:
    for line in _lines_of(state, scored):
        reversal = replace(
            line,
            seq=state.seq,
            at=step.at,
            minute=state.minute(step.at),
            points=0.0 - line.points,
            kind="reversal",
            action="goal_chalked_off" if step.chalked_off else line.action,
            event=step.event,
            reverses=scored.event,
            reversed_kind=line.kind,
        )
        book(state, reversal, news)


def warped(state: State, card: Card, manager: str, scored: ScoredAction) -> Line:
    """The line that a TIME WARP on this action would write now."""
    last = next(
        line
        for line in reversed(_lines_of(state, scored))
        if line.manager == manager and line.kind in ("action", "time_warp")
    )
    factor, cap = last.multiplier * card.times, state.ruleset.max_multiplier
    multiplier = min(cap, factor)
    return replace(
        last,
        seq=state.seq,
        at=state.at,
        minute=state.minute(state.at),
        points=scored.worth * (multiplier - last.multiplier) * last.share + 0.0,
        kind="time_warp",
        cards=(*last.cards, CardFactor(card.id, manager, card.times, state.seq)),
        multiplier=multiplier,
        previous_multiplier=last.multiplier,
        capped=factor > cap,
    )
