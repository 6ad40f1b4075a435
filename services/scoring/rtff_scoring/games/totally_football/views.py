"""What a caller is shown of a match, in play or finished."""

from bisect import bisect_right
from collections.abc import Callable
from datetime import UTC, datetime
from typing import Any, cast

import msgspec
from msgspec.structs import asdict, replace

from rtff_scoring.engine.totally_football import view
from rtff_scoring.games.totally_football.duel import Duel
from rtff_scoring.games.totally_football.schemas import DuelView
from rtff_shared.clock import iso
from rtff_shared.tokens import Caller

LATEST_NEWS = 30


class Ending(msgspec.Struct, frozen=True):
    """A finished match's views as plain JSON, which needs no engine to read."""

    members: tuple[str, ...]
    public: dict[str, Any]
    hands: dict[str, dict[str, Any]]
    """By manager, and under "" for those who only watch."""
    news: list[Any]


def public_part(duel: Duel) -> dict[str, Any]:
    opening, fixture = duel.opening, duel.opening.fixture
    board = view.board(duel.match)
    if duel.absences:
        board = replace(board, managers=[replace(m, away=duel.is_away(m.id)) for m in board.managers])
    return {
        "seq": duel.seq,
        "code": fixture.code,
        "room": fixture.room,
        "label": fixture.label,
        "status": "finished" if duel.is_over else "live",
        "options": opening.options,
        "home": fixture.home,
        "draw_goes_to_shoot_out": fixture.shoot_out,
        "seed_hash": opening.seed_hash,
        "hands_hash": opening.hands_hash,
        **asdict(board),
        "deadlines": {each: iso(datetime.fromtimestamp(duel.deadline(each), UTC)) for each in duel.waiting},
    }


def private_part(duel: Duel, viewer: str) -> dict[str, Any]:
    return asdict(view.hand(duel.match, viewer, duel.waiting))


def ending_of(duel: Duel) -> Ending:
    hands = {viewer: private_part(duel, viewer) for viewer in ("", *duel.match.seats)}
    return Ending(duel.opening.fixture.members, public_part(duel), hands, list(duel.news))


def live_views(duel: Duel) -> Callable[[Caller, int | None], DuelView]:
    """Gives any caller's view, with the news after a `seq`. What they all see is worked out once."""
    public = public_part(duel)

    def view_for(caller: Caller, since: int | None) -> DuelView:
        start = -LATEST_NEWS if since is None else bisect_right(duel.news, since, key=lambda item: item.seq)
        return cast(DuelView, {**public, **private_part(duel, caller.id), "news": duel.news[start:]})

    return view_for


def finished_view(ending: Ending, viewer: str, since: int | None) -> DuelView:
    news = ending.news[-LATEST_NEWS:] if since is None else [n for n in ending.news if n["seq"] > since]
    return cast(DuelView, {**ending.public, **ending.hands.get(viewer, ending.hands[""]), "news": news})
