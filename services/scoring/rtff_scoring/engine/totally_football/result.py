"""How a match ended."""

import msgspec

from rtff_scoring.engine.totally_football.match import MatchState


class Result(msgspec.Struct, frozen=True):
    goals: dict[str, int]
    shoot_out: dict[str, int] | None
    winner: str | None


def result(match: MatchState) -> Result | None:
    if match.stage != "finished":
        return None
    return Result(
        {side.manager.id: side.goals for side in match.sides},
        {side.manager.id: sum(side.kicks) for side in match.sides} if match.sides[0].kicks else None,
        None if match.winner is None else match.sides[match.winner].manager.id,
    )


def score_line(match: MatchState) -> str:
    first, second = match.sides
    return f"{first.manager.name} {first.goals}, {second.manager.name} {second.goals}"


def finish(match: MatchState, winner: int | None) -> None:
    match.winner = winner
    match.begin("finished")
    if winner is None:
        match.announce("full_time", f"Full time: {score_line(match)}. A draw.", manager=None)
        return
    won, lost = match.sides[winner], match.sides[1 - winner]
    how = f" the shoot-out {sum(won.kicks)}-{sum(lost.kicks)}" if won.kicks else ""
    if won.kicks and sum(won.kicks) == sum(lost.kicks):
        how = f" on the toss of a coin, after {len(won.kicks)} penalties each"
    text = f"Full time: {score_line(match)}. {won.manager.name} wins{how}."
    match.announce("full_time", text, manager=won.manager.id)
