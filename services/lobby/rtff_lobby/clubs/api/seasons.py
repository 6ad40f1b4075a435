"""A club's seasons: standings, head-to-head records, and the honours board."""

from typing import Any

from flask import Response
from flask_smorest import Blueprint

from rtff_lobby.clubs import bodies, errors
from rtff_lobby.clubs.access import ADMINS_ONLY, CLUB, WATCHERS_ONLY, as_ruling_admin, as_watcher, member_of
from rtff_lobby.clubs.seasons import changes, replies, store, view
from rtff_lobby.clubs.seasons.spreadsheet import as_csv
from rtff_lobby.moderation.schemas import message_number
from rtff_lobby.schemas.bodies import RoomPageQuery
from rtff_shared.http.auth import GUESTS, WATCHERS, allow
from rtff_shared.http.context import get_db
from rtff_shared.http.documentation import Page, raises
from rtff_shared.http.writes import transactional

SEASONS_A_PAGE = 10

blp = Blueprint("Seasons", __name__)


@blp.get(f"{CLUB}/standings")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY, errors.UNKNOWN_SEASON)
@blp.arguments(bodies.SeasonQuery, location="query", as_kwargs=True)
@blp.response(200)
def read_standings(code: str, season: str = "") -> replies.ClubStandings:
    """Read the table and the bests of the running season, or of the one whose number is `season`."""
    return _standings(code, season)


@blp.get(f"{CLUB}/standings.csv")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY, errors.UNKNOWN_SEASON)
@blp.arguments(bodies.SeasonQuery, location="query", as_kwargs=True)
@blp.response(200, {}, content_type="text/csv")
def download_standings(code: str, season: str = "") -> Response:
    """Download the table as CSV. A name that a spreadsheet would not keep as text follows an apostrophe."""
    standings = _standings(code, season)
    disposition = f'attachment; filename="season-{standings["season"]["number"]}.csv"'
    return Response(
        as_csv(standings["items"]), mimetype="text/csv", headers={"Content-Disposition": disposition}
    )


@blp.get(f"{CLUB}/members/<id>/head-to-head")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY, errors.UNKNOWN_SEASON, errors.UNKNOWN_MEMBER)
@blp.arguments(bodies.SeasonQuery, location="query", as_kwargs=True)
@blp.response(200)
def read_head_to_head(code: str, id: str, season: str = "") -> Page[replies.ClubRivalry]:
    """Read a member's record against each other, over all seasons or in one, on one page."""
    db, club = get_db(), as_watcher(code)
    chosen = store.read(db, club.id, int(season)) if season else None
    return Page(view.rivalries(db, club.id, chosen, member_of(club, id).id))


@blp.get(f"{CLUB}/seasons")
@allow(WATCHERS)
@raises(*WATCHERS_ONLY)
@blp.arguments(RoomPageQuery, location="query", as_kwargs=True)
@blp.response(200)
def list_seasons(code: str, cursor: str = "") -> Page[replies.ClubSeason]:
    """List the seasons, the running one first. The others, with their champions, are the honours board."""
    db, club = get_db(), as_watcher(code)
    page = store.newest_first(db, club.id, int(cursor) if cursor else None, SEASONS_A_PAGE)
    items = [view.render(db, club.id, season)["season"] for season in page]
    return Page(items, str(page[-1].number) if page and page[-1].number > 1 else None)


@blp.post(f"{CLUB}/seasons")
@allow(GUESTS)
@raises(*ADMINS_ONLY, errors.SEASON_EMPTY)
@blp.arguments(bodies.SeasonTerms)
@transactional
@blp.response(201)
def start_season(terms: dict[str, Any], code: str) -> replies.ClubSeason:
    """End the running season, which crowns its champion, and start the next."""
    db, club = get_db(), as_ruling_admin(code)
    return view.render(db, club.id, changes.begin_next(db, club.id, terms))["season"]


@blp.patch(f"{CLUB}/seasons/<number>")
@allow(GUESTS)
@raises(*ADMINS_ONLY, errors.UNKNOWN_SEASON, errors.SEASON_OVER)
@blp.arguments(bodies.SeasonTerms)
@transactional
@blp.response(200)
def change_season(terms: dict[str, Any], code: str, number: str) -> replies.ClubSeason:
    """Change a season's title or, while it runs, how it is ranked."""
    db, club = get_db(), as_ruling_admin(code)
    season = store.read(db, club.id, message_number(number, errors.UNKNOWN_SEASON))
    return view.render(db, club.id, changes.change(db, club.id, season, terms))["season"]


def _standings(code: str, season: str) -> replies.ClubStandings:
    db, club = get_db(), as_watcher(code)
    return view.render(db, club.id, store.read(db, club.id, int(season) if season else None))
