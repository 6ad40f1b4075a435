"""Seasons with their members' names, worked out afresh from the results at every read."""

from collections.abc import Mapping
from typing import cast

from rtff_lobby.clubs import members
from rtff_lobby.clubs.seasons import replies, standings, store
from rtff_lobby.clubs.seasons.bests import Best, bests
from rtff_lobby.clubs.seasons.model import Season
from rtff_shared.clock import iso
from rtff_shared.database import Db


def render(db: Db, club: int, season: Season) -> replies.ClubStandings:
    rounds = store.rounds(db, club, season)
    names = members.names(db, club)
    rows = [
        cast(replies.ClubStanding, vars(row) | {"name": names[row.manager]})
        for row in standings.table(rounds, season.ranked_by, season.best_rounds)
    ]
    return {
        "season": {
            "number": season.number,
            "title": season.title,
            "ranked_by": season.ranked_by,
            "best_rounds": season.best_rounds,
            "started_at": iso(season.started_at),
            "ended_at": iso(season.ended_at) if season.ended_at else None,
            "rounds": len(rounds),
            "champions": [row for row in rows if season.ended_at and row["place"] == 1],
        },
        "bests": [_best(each, names) for each in bests(rounds)],
        "items": rows,
        "next": None,
    }


def rivalries(db: Db, club: int, season: Season | None, manager: str) -> list[replies.ClubRivalry]:
    """Those met most often come first."""
    records = standings.head_to_head(store.rounds(db, club, season), manager)
    names = members.names(db, club)
    rows = [
        cast(replies.ClubRivalry, {"opponent": opponent, "name": names[opponent], **vars(record)})
        for opponent, record in records.items()
    ]
    return sorted(rows, key=lambda row: (-row["won"] - row["drawn"] - row["lost"], row["name"].casefold()))


def _best(best: Best, names: Mapping[str, str]) -> replies.ClubBest:
    return {
        "kind": best.kind,
        "value": best.value,
        "managers": [{"id": manager, "name": names[manager]} for manager in best.managers],
        "round": best.round.id,
        "title": best.round.title,
    }
