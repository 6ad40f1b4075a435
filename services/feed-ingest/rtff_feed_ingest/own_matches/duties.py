"""Who scores for whom. Nothing is remembered, so a duty that was passed on returns with its scorer."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

Role = Literal["host", "manager", "spectator"]


@dataclass(frozen=True)
class Scorer:
    id: str
    name: str
    role: Role
    admitted: bool = True
    on_duty: bool = True
    away: bool = False


@dataclass(frozen=True)
class Duties:
    scorer_of: dict[str, str]
    """By footballer."""
    referee: str | None

    def footballers_of(self, scorer: str) -> list[str]:
        return [footballer for footballer, each in self.scorer_of.items() if each == scorer]


def share_out(
    scorers: Sequence[Scorer],
    holders: Mapping[str, Sequence[str]],
    chosen_referee: str | None = None,
    sole_scorer: str | None = None,
) -> Duties:
    """`holders` has the managers who hold each footballer: more than one if several rooms share the match."""
    willing = [each for each in scorers if each.admitted and each.on_duty]
    here = [each for each in willing if not each.away] or willing
    here_ids = [each.id for each in here]
    if not here:
        return Duties({}, None)
    if sole_scorer in here_ids:
        return Duties(dict.fromkeys(holders, sole_scorer), sole_scorer)

    squads: dict[tuple[str, ...], list[str]] = {}
    for footballer, managers in holders.items():
        squads.setdefault(tuple(managers), []).append(footballer)
    # Shared out first as though nobody were away, so that an absence moves only the absentee's duties.
    usual = _assign(squads, willing, {})
    kept = {managers: scorer for managers, scorer in usual.items() if scorer in here_ids}
    assigned = _assign(squads, here, kept)
    scorer_of = {footballer: assigned[managers] for managers, squad in squads.items() for footballer in squad}
    host = next((each for each in here if each.role == "host"), here[0])
    return Duties(scorer_of, chosen_referee if chosen_referee in here_ids else host.id)


def _assign(
    squads: Mapping[tuple[str, ...], list[str]],
    scorers: Sequence[Scorer],
    settled: Mapping[tuple[str, ...], str],
) -> dict[tuple[str, ...], str]:
    """Each squad goes to the rival with fewest: a spectator if there is one, or the next round the table."""
    seats = {scorer.id: seat for seat, scorer in enumerate(scorers)}
    assigned, load = dict(settled), Counter(settled.values())
    # Scorers' own squads come first. Those of bots, which anybody may take, then even out the load.
    for managers in sorted(squads, key=lambda managers: (seats.get(managers[0], len(seats)), managers)):
        if managers not in assigned:
            # From the end for a bot's, since the first seat is usually the referee's.
            seat = seats.get(managers[0])
            in_turn = [*reversed(scorers)] if seat is None else [*scorers[seat + 1 :], *scorers[: seat + 1]]
            chosen = min(
                in_turn, key=lambda each: (each.id in managers, load[each.id], each.role != "spectator")
            )
            assigned[managers] = chosen.id
            load[chosen.id] += 1
    return assigned
