"""What one viewer may see, built up member by member. Nothing else about a match leaves the server."""

from typing import Literal

import msgspec

from rtff_scoring.engine.totally_football import legal, shoot_out, sums, windows
from rtff_scoring.engine.totally_football.cards import ActionCard, ChaosCard, Footballer
from rtff_scoring.engine.totally_football.match import (
    ChaosPlay,
    DuelSums,
    MatchBoost,
    MatchState,
    Seat,
    Side,
    Stage,
)
from rtff_scoring.engine.totally_football.pitch import Zone
from rtff_scoring.engine.totally_football.result import Result, result
from rtff_scoring.engine.totally_football.ruleset import Moment, Ruleset

AWAY_AFTER = 1

Period = Literal["before_match", "play", "added_time", "shoot_out", "full_time"]


class SideView(msgspec.Struct, frozen=True):
    manager: str
    goals: int
    keeper: str | None
    available: list[str]
    discards: list[str]
    action_cards: int
    card_in: bool
    lasting: tuple[MatchBoost, ...]


class ManagerView(msgspec.Struct, frozen=True):
    id: str
    name: str
    bot: bool
    role: Literal["player", "onlooker"]
    opted_in: bool
    auto_pass: bool
    away: bool
    chaos_held: int
    chaos_plays_left: int


class Ball(msgspec.Struct, frozen=True):
    manager: str
    zone: Zone
    carrier: str | None


class Window(msgspec.Struct, frozen=True):
    moments: tuple[Moment, ...]
    pending: tuple[ChaosPlay, ...]


class ShootOut(msgspec.Struct, frozen=True):
    orders: dict[str, list[str]]
    kicks: dict[str, tuple[bool, ...]]
    taker: str | None


class You(msgspec.Struct, frozen=True):
    manager: str
    action_cards: tuple[ActionCard, ...]
    chosen_card: ActionCard | None
    chaos_cards: tuple[ChaosCard, ...]


class Board(msgspec.Struct, frozen=True):
    """The same for everybody."""

    rules_version: int
    period: Period
    stage: Stage | Literal["reaction"]
    turn: int
    duels_left: int
    traits: bool
    managers: list[ManagerView]
    squads: dict[str, tuple[Footballer, ...]]
    sides: list[SideView]
    ball: Ball
    wins_ties: str | None
    duel: DuelSums | None
    last_duel: DuelSums | None
    window: Window | None
    waiting: dict[str, windows.Wait]
    shoot_out: ShootOut | None
    result: Result | None


class Hand(msgspec.Struct, frozen=True):
    """One manager's alone."""

    you: You | None
    legal: list[legal.Option]
    unplayable: dict[str, str]
    hint: str


class View(msgspec.Struct, frozen=True):
    board: Board
    hand: Hand
    rules: Ruleset


def view(match: MatchState, viewer: str | None) -> View:
    public = board(match)
    return View(public, hand(match, viewer, public.waiting), match.rules)


def board(match: MatchState) -> Board:
    moments = windows.moments(match)
    return Board(
        rules_version=match.rules.version,
        period=_period(match),
        stage="reaction" if match.pending else match.stage,
        turn=match.turn,
        duels_left=max(0, match.rules.duels - match.duels_played),
        traits=match.setup.traits,
        managers=[_manager(seat, match.rules) for seat in match.seats.values()],
        squads=match.setup.squads,
        sides=[_side(side) for side in match.sides],
        ball=Ball(match.attackers.manager.id, match.zone, match.carrier.id if match.carrier else None),
        wins_ties=None if match.wins_ties is None else match.sides[match.wins_ties].manager.id,
        duel=sums.add_up(match) if match.duel else None,
        last_duel=match.last_duel,
        window=Window(moments, match.pending) if moments else None,
        waiting=windows.waiting(match),
        shoot_out=_shoot_out(match),
        result=result(match),
    )


def hand(match: MatchState, viewer: str | None, waiting: dict[str, windows.Wait]) -> Hand:
    seat = match.seats.get(viewer) if viewer else None
    if seat is None:
        return Hand(None, [], {}, "finished" if match.stage == "finished" else "watching")
    side = None if seat.side is None else match.sides[seat.side]
    you = You(seat.manager.id, side.hand if side else (), side.card if side else None, seat.hand)
    wait = waiting.get(seat.manager.id)
    return Hand(
        you, legal.options(match, seat, wait), legal.unplayable(match, seat), _hint(match, seat, wait)
    )


def is_away(seat: Seat) -> bool:
    return seat.missed >= AWAY_AFTER


def _hint(match: MatchState, seat: Seat, wait: windows.Wait | None) -> str:
    """A key of the catalogue's hints."""
    if wait == "window":
        if match.pending:
            return "window" if match.pending[-1].manager == seat.manager.id else "reaction"
        return "reveal" if match.stage == "reveal" else "window"
    if wait == "move" and match.stage == "attack":
        return "last_shot" if match.in_added_time else "carry" if match.carrier else "attack"
    if wait == "move" or match.stage == "finished":
        return match.stage
    return "waiting" if seat.opted_in else "onlooker"


def _period(match: MatchState) -> Period:
    if match.stage == "finished":
        return "full_time"
    if match.stage in ("order", "penalty"):
        return "shoot_out"
    if match.stage == "kick_off":
        return "before_match"
    return "added_time" if match.in_added_time else "play"


def _manager(seat: Seat, rules: Ruleset) -> ManagerView:
    return ManagerView(
        seat.manager.id,
        seat.manager.name,
        seat.manager.bot,
        "onlooker" if seat.side is None else "player",
        seat.opted_in,
        seat.auto_pass,
        is_away(seat),
        len(seat.hand),
        rules.chaos.per_match - seat.played,
    )


def _side(side: Side) -> SideView:
    return SideView(
        side.manager.id,
        side.goals,
        side.keeper.id if side.keeper else None,
        [footballer.id for footballer in side.available],
        [footballer.id for footballer in side.discards],
        len(side.hand),
        side.card is not None,
        side.lasting,
    )


def _shoot_out(match: MatchState) -> ShootOut | None:
    if not all(side.order for side in match.sides):
        return None
    return ShootOut(
        {side.manager.id: [taker.id for taker in side.order] for side in match.sides},
        {side.manager.id: side.kicks for side in match.sides},
        shoot_out.next_taker(match.attackers).id if match.stage == "penalty" else None,
    )
