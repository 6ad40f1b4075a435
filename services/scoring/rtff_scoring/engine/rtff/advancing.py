"""Taking a game through the match's events: one by one, or skipping all that no card can touch."""

from bisect import bisect_right
from operator import attrgetter

from msgspec.structs import replace

from .clock import NEVER
from .deals import pass_time
from .news import News, Notice, NoticeKind
from .payments import pay, reverse
from .state import State
from .timeline import ScoredAction, Step

_POSITION = attrgetter("position")
_NUMBER = attrgetter("number")


def take_step(state: State, step: Step, news: list[News] | None) -> None:
    state.position = step.position
    if step.reaches_hour or step.at >= state.next_expiry:
        pass_time(state, step.at, news)
    for scored in step.actions:
        if state.gambles or scored.footballer in state.holders or scored.footballer in state.slots:
            pay(state, scored, news)
    if not step.unskippable:
        return
    for scored in step.unpays:
        reverse(state, step, scored, news)
    if step.replaces and step.undoes is not None:
        _substitute(state, *step.replaces, "substitution_undone", news)
        # He was never on, so not even a late action of his pays anybody.
        state.transfer(step.replaces[0], None)
    elif step.replaces:
        _substitute(state, *step.replaces, "substitution", news)
    elif step.sends_off in state.slots:
        state.lift(state.slots[step.sends_off], "card_lost", news)
    elif step.ends:
        state.cut_short = (tuple(state.in_play()), tuple(state.waits.items()))
        state.waits.clear()
        for placed in state.in_play():
            state.lift(placed, "card_expired", None)
    elif step.reopens:
        _reopen(state, news)


def _reopen(state: State, news: list[News] | None) -> None:
    cards, waits = state.cut_short
    for placed in cards:
        state.place(replace(placed, after=state.position, upto=NEVER))
    state.waits.update(waits)
    state.next_expiry = min((state.next_expiry, *state.waits.values()))
    if news is not None and state.deals:
        news.append(Notice(state.seq, state.at, state.minute(state.at), "reopened"))


def _substitute(state: State, off: str, on: str, kind: NoticeKind, news: list[News] | None) -> None:
    if on in state.holders:
        # He dropped out of the line-up, or was picked from the bench. Either way he fills another place now.
        former = state.holders[on]
        state.squads[former] = tuple(each for each in state.squads[former] if each != on)
        state.transfer(on, None)
    if (holder := state.holders.get(off)) is not None:
        state.replace_in_squad(holder, off, on)
        if news is not None:
            at = state.at
            news.append(Notice(state.seq, at, state.minute(at), kind, holder, off=off, on=on))
    if placed := state.slots.get(off):
        moved = replace(placed, footballer=on, after=state.position)
        state.lift(placed, "card_moved", None)
        state.place(moved)
        if news is not None:
            news.append(state.card_notice("card_moved", moved, state.at))


def skip_to(state: State, position: int) -> None:
    steps = state.match.structural
    first = bisect_right(steps, state.position, key=_POSITION)
    for index in range(first, len(steps)):
        step = steps[index]
        if step.position > position:
            break
        _skip_plain_steps(state, step.position - 1)
        take_step(state, step, None)
    _skip_plain_steps(state, position)


def _skip_plain_steps(state: State, position: int) -> None:
    if position > state.position and (state.slots or state.multipliers):
        for scored in _touched_by_cards(state, position):
            state.position = scored.position
            if scored.at >= state.next_expiry:
                state.expire(scored.at, None)
            pay(state, scored, None)
    state.position = position
    at = state.match.times[position]
    if at >= state.next_expiry:
        state.expire(at, None)


def _touched_by_cards(state: State, upto: int) -> list[ScoredAction]:
    match, after = state.match, state.position
    touched: set[ScoredAction] = set()
    for footballer, placed in state.slots.items():
        history = match.by_action[placed.call] if placed.call else match.by_footballer[footballer]
        for scored in history.between(after, upto):
            if scored.at >= placed.until:
                break
            if placed.covers(scored):
                touched.add(scored)
                if placed.rule.once:
                    break
    for manager, placed in state.multipliers.items():
        for footballer, holder in state.holders.items():
            if holder == manager:
                actions = match.by_footballer[footballer].between(after, upto)
                touched.update([scored for scored in actions if scored.at < placed.until])
    return sorted(touched, key=_NUMBER)
