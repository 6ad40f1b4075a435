"""Taking a game through the match's events: one by one, or skipping all that no card can touch."""

from bisect import bisect_right
from operator import attrgetter

from msgspec.structs import replace

from .deals import pass_time
from .news import News, Notice
from .payments import pay, reverse
from .state import State
from .timeline import Deed, Step

_POSITION = attrgetter("position")
_NUMBER = attrgetter("number")


def take_step(state: State, step: Step, news: list[News] | None) -> None:
    state.position = step.position
    if step.strikes_hour or step.at >= state.next_expiry:
        pass_time(state, step.at, news)
    for deed in step.deeds:
        if state.gambles or deed.footballer in state.holders or deed.footballer in state.slots:
            pay(state, deed, news)
    if not step.structural:
        return
    if step.retracts:
        reverse(state, step, step.retracts, news)
    elif step.replaces:
        _substitute(state, *step.replaces, news)
    elif step.sends_off in state.slots:
        state.lift(state.slots[step.sends_off], "card_lost", news)
    elif step.ends:
        state.hour_to_come = False
        state.waits.clear()
        for placed in state.in_play():
            state.lift(placed, "card_expired", None)


def _substitute(state: State, off: str, on: str, news: list[News] | None) -> None:
    if on in state.holders:
        # He dropped out of the line-up, or was picked from the bench. Either way he fills another place now.
        former = state.holders[on]
        state.squads[former] = tuple(each for each in state.squads[former] if each != on)
        state.transfer(on, None)
    if (holder := state.holders.get(off)) is not None:
        state.replace_in_squad(holder, off, on)
        if news is not None:
            at = state.at
            news.append(Notice(state.seq, at, state.minute(at), "substitution", holder, off=off, on=on))
    if placed := state.slots.get(off):
        moved = replace(placed, footballer=on, after=state.position)
        state.lift(placed, "card_moved", None)
        state.place(moved)
        if news is not None:
            news.append(state.card_notice("card_moved", moved, state.at))


def skip_to(state: State, position: int) -> None:
    structural = state.match.structural
    first = bisect_right(structural, state.position, key=_POSITION)
    for index in range(first, len(structural)):
        step = structural[index]
        if step.position > position:
            break
        _skip_plain_stretch(state, step.position - 1)
        take_step(state, step, None)
    _skip_plain_stretch(state, position)


def _skip_plain_stretch(state: State, position: int) -> None:
    if position > state.position and (state.slots or state.multipliers):
        for deed in _touched_by_cards(state, position):
            state.position = deed.position
            if deed.at >= state.next_expiry:
                state.expire(deed.at, None)
            pay(state, deed, None)
    state.position = position
    at = state.match.times[position]
    if at >= state.next_expiry:
        state.expire(at, None)


def _touched_by_cards(state: State, upto: int) -> list[Deed]:
    match, after = state.match, state.position
    touched: set[Deed] = set()
    for footballer, placed in state.slots.items():
        track = match.by_action[placed.call] if placed.call else match.by_footballer[footballer]
        for deed in track.between(after, upto):
            if deed.at >= placed.until:
                break
            if placed.covers(deed):
                touched.add(deed)
                if placed.rule.once:
                    break
    for manager, placed in state.multipliers.items():
        for footballer, holder in state.holders.items():
            if holder == manager:
                deeds = match.by_footballer[footballer].between(after, upto)
                touched.update([deed for deed in deeds if deed.at < placed.until])
    return sorted(touched, key=_NUMBER)
