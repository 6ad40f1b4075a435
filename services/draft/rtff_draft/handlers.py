"""What the draft does with each message."""

import secrets
from collections import Counter

from rtff_draft import absence, rounds, store, turns
from rtff_draft.model import turn_order
from rtff_draft.pools import Deal
from rtff_shared import stored_descriptions
from rtff_shared.database import Db
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.messages.descriptions import GamesDescribed, OnRealMatch
from rtff_shared.messages.forecasts import DraftForecast
from rtff_shared.messages.games import GameOpened, HostChanged
from rtff_shared.messages.matches import OVER, MatchUpdated
from rtff_shared.messages.presence import ManagersLeft
from rtff_shared.messages.tables import StarsDealt, TableOpened


def update_match(db: Db, match: MatchUpdated) -> None:
    before = store.lock_match(db, match.sheet.id)
    if not store.save_match(db, match) or before is None:
        return
    codes = rounds.finish_if_kicked_off(db, match, store.lock_open_on_match(db, match.sheet.id))
    if match.status in OVER:
        turns.cancel(db, codes)
        return
    names = {each.id: each.name for each in match.sheet.footballers}
    had, has = Counter(before.substitutions), Counter(match.substitutions)
    for off, on in had - has:
        text = f"{names.get(off, off)} is still on: {names.get(on, on)} did not replace him."
        store.announce(db, codes, "substitution_undone", text, footballer=off)
    for off, on in has - had:
        text = f"{names.get(on, on)} has replaced {names.get(off, off)}."
        store.announce(db, codes, "substitution", text, footballer=off)
    for footballer in (each for each in match.sent_off if each not in before.sent_off):
        text = f"{names.get(footballer, footballer)} has been sent off."
        store.announce(db, codes, "sent_off", text, footballer=footballer)
    store.refresh(db, codes)


def open_draft(db: Db, opened: GameOpened) -> None:
    match = store.lock_match(db, opened.match_id)
    if match is None or not match.sheet.has_line_ups:
        raise NotYet(f"the line-ups of match {opened.match_id} have not arrived")
    played = stored_descriptions.read(db, opened.kind, opened.rules_version).played
    assert isinstance(played, OnRealMatch)
    managers = [manager.id for manager in opened.managers]
    secrets.SystemRandom().shuffle(managers)
    order = turn_order(managers, played.rounds_under(opened.house_rules), snake=played.order == "snake")
    if not store.create(db, opened.code, opened, order, opened.match_id):
        return
    rounds.seat(db, opened.code, opened.round, {each.id for each in match.sheet.footballers if each.starter})
    if not rounds.finish_if_kicked_off(db, match, [opened.code]):
        return
    if match.status in OVER:
        turns.cancel(db, [opened.code])
    else:
        turns.begin(db, store.read(db, opened.code))


def take_forecast(db: Db, forecast: DraftForecast) -> None:
    if not store.save_forecast(db, forecast):
        raise NotYet(f"draft {forecast.code} has not been opened")
    store.refresh(db, [forecast.code])


def open_star_draft(db: Db, dealt: StarsDealt) -> None:
    room = dealt.table.room
    order = [manager for board in dealt.boards for manager in board.order]
    if store.create(db, room, dealt.table, order, Deal(dealt.starters, dealt.boards)):
        rounds.seat(db, room, dealt.table.round)
        turns.begin(db, store.read(db, room))


def confirm_star_draft(db: Db, opened: TableOpened) -> None:
    if not store.exists(db, opened.room):
        raise NotYet(f"the stars of room {opened.room} have not been dealt")


HANDLERS: Handlers = {
    GamesDescribed: stored_descriptions.save,
    MatchUpdated: update_match,
    GameOpened: open_draft,
    DraftForecast: take_forecast,
    HostChanged: store.save_host,
    ManagersLeft: absence.take_leavers,
    StarsDealt: open_star_draft,
    TableOpened: confirm_star_draft,
}
