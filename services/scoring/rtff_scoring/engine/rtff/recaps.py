"""A game looked back on: the race, what each card and sub did, and where it was won."""

from collections.abc import Iterable, Sequence
from itertools import groupby
from operator import attrgetter

import msgspec

from rtff_shared.match_log import Seconds

from .clock import MINUTE, NEVER
from .commands import Command
from .game import Game
from .match import Match
from .news import Line, News, Notice
from .receipts import card_gains

# A lead taken this early was never really lost; and a late one is often sealed by a mere pass.
_OPENING, _RUN_UP = 10 * MINUTE, 5 * MINUTE


class Race(msgspec.Struct, frozen=True):
    """Every total at each minute of play, and at the end."""

    at: list[Seconds]
    totals: dict[str, list[float]]


class Outcome(msgspec.Struct, frozen=True):
    """What a card, or a sub (no `card`), gained or cost each manager."""

    seq: int
    at: Seconds
    minute: str
    manager: str | None
    card: str | None
    effect: str | None
    footballer: str | None
    off: str | None
    on: str | None
    points: dict[str, float]


class TurningPoint(msgspec.Struct, frozen=True):
    """The line that did most for the winner: as they took the lead `from_behind`, or else in all the game."""

    at: Seconds
    minute: str
    manager: str
    line: Line
    from_behind: bool


class Recap(msgspec.Struct, frozen=True):
    race: Race
    plays: list[Outcome]
    turning_point: TurningPoint | None


def recap(
    match: Match,
    managers: Sequence[str],
    seed: str | None,
    commands: Iterable[Command],
    reserve_seed: str | None = None,
) -> Recap:
    game = Game(match, managers, seed, reserve_seed)
    news: list[News] = []
    positions = {}
    for command in commands:
        if game.apply(command, news) is None:
            positions[game.seq] = game.position
    game.advance(news=news)
    lines = [each for each in news if isinstance(each, Line)]
    notices = [each for each in news if isinstance(each, Notice)]

    by_play = card_gains(lines, match.ruleset)
    outcomes = []
    for each in notices:
        if each.kind == "manager_sub":
            points = {each.manager or "": _sub_gain(match, each, notices, positions)}
        elif each.kind == "card_played":
            points = by_play.get(each.seq, {})
        else:
            continue
        what = (each.card, each.effect, each.footballer, each.off, each.on)
        outcomes.append(Outcome(each.seq, each.at, each.minute, each.manager, *what, points))

    winners = [manager for manager, place in game.places().items() if place == 1]
    # Actions that a house rule makes worthless do not start the race.
    telling = [line for line in lines if line.points or match.ruleset.worth.get(line.action or "") != 0]
    turning = _turning_point(telling, managers, winners[0]) if len(winners) == 1 < len(managers) else None
    return Recap(_race(lines, managers, game.at), outcomes, turning)


def _race(lines: list[Line], managers: Sequence[str], end: Seconds) -> Race:
    stride = MINUTE * (1 + int(end) // (200 * MINUTE))
    race = Race([*range(0, int(end), stride), end], {manager: [] for manager in managers})
    totals, counted = dict.fromkeys(managers, 0.0), 0
    for at in race.at:
        while counted < len(lines) and lines[counted].at <= at:
            totals[lines[counted].manager] += lines[counted].points
            counted += 1
        for manager in managers:
            race.totals[manager].append(totals[manager])
    return race


def _sub_gain(match: Match, sub: Notice, notices: list[Notice], positions: dict[int, int]) -> float:
    """The cost, plus the newcomer's plain points less the leaver's, until that seat is subbed again."""
    start, end, seated = positions[sub.seq], match.position, sub.on
    for each in notices:
        if each.seq > sub.seq and each.manager == sub.manager and each.off == seated:
            if each.kind == "manager_sub":
                end = positions[each.seq]
                break
            seated = each.on
    gained, forgone = (_points_of_place(match, each or "", start, end) for each in (sub.on, sub.off))
    return gained - forgone - match.ruleset.sub_cost


def _points_of_place(match: Match, footballer: str, start: int, end: int) -> float:
    """His standing points between two positions, and those of whoever replaced him."""
    place = [footballer]
    for step in match.structural:
        if step.replaces and start < step.position <= end and step.replaces[0] == place[-1]:
            place.append(step.replaces[1])
    actions = (scored for each in set(place) for scored in match.by_footballer[each].between(start, end))
    return sum(scored.points for scored in actions if scored.retracted == NEVER)


def _turning_point(lines: list[Line], managers: Sequence[str], winner: str) -> TurningPoint | None:
    totals = dict.fromkeys(managers, 0.0)
    ahead_since: Seconds | None = None
    for at, moment in groupby(lines, attrgetter("at")):
        for line in moment:
            totals[line.manager] += line.points
        if any(totals[each] >= totals[winner] for each in managers if each != winner):
            ahead_since = None
        elif ahead_since is None:
            ahead_since = at
    if ahead_since is None:
        return None
    undone = {line.reverses for line in lines}
    standing = [line for line in lines if line.event is None or line.event not in undone]
    from_behind = ahead_since - lines[0].at > _OPENING
    if from_behind:
        standing = [line for line in standing if ahead_since - _RUN_UP <= line.at <= ahead_since]
    helped = max(
        reversed(standing), key=lambda each: each.points * (1 if each.manager == winner else -1), default=None
    )
    return TurningPoint(helped.at, helped.minute, winner, helped, from_behind) if helped else None
