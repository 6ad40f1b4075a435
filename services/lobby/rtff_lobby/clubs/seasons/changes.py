"""Changing a season, and ending it. The caller holds the club's lock."""

from collections.abc import Mapping
from typing import Any

from rtff_lobby.clubs import errors, news
from rtff_lobby.clubs.seasons import store, view
from rtff_lobby.clubs.seasons.model import Season
from rtff_shared.database import Db

_MOST_NAMED = 3


def change(db: Db, club: int, season: Season, terms: Mapping[str, Any]) -> Season:
    changed = season._replace(**terms)
    if season.ended_at and changed._replace(title=season.title) != season:
        raise errors.SEASON_OVER(f"{season.title} has ended, so only its title can change.")
    if changed != season:
        store.change(db, club, changed)
        news.announce(db, club, "season_changed", _described(changed))
    return changed


def begin_next(db: Db, club: int, terms: Mapping[str, Any]) -> Season:
    """Crowns the running season's champion. The next is ranked the same way, unless the terms differ."""
    running = store.read(db, club)
    leaders = [row["name"] for row in view.render(db, club, running)["items"] if row["place"] == 1]
    if not leaders:
        raise errors.SEASON_EMPTY(f"No round of {running.title} has finished. Change that season instead.")
    number = running.number + 1
    season = running._replace(number=number, title=f"Season {number}")._replace(**terms)
    store.begin_next(db, club, season)
    who = " and ".join(leaders) if len(leaders) <= _MOST_NAMED else f"{len(leaders)} managers"
    news.announce(db, club, "champion", f"{who} {'wins' if len(leaders) == 1 else 'share'} {running.title}.")
    news.announce(db, club, "season_started", _described(season))
    return store.read(db, club)


def _described(season: Season) -> str:
    rounds = f"each manager's best {season.best_rounds}" if season.best_rounds else "every round"
    return f"{season.title}: ranked by {season.ranked_by}, counting {rounds}."
