"""Tells the lobby of the second deal and of cards played on rivals, in the games that it has asked about.

Such a game is folded only when it has a new command or its deal may have come, never for a mere event.
"""

import math
import time
from collections.abc import Iterator
from typing import Any

from rtff_scoring.engine.rtff import Game, Notice, Play
from rtff_scoring.games.rtff import store
from rtff_scoring.games.rtff.folds.cache import CurrentGame, thread_folds
from rtff_scoring.games.rtff.rules import known_versions
from rtff_shared import outbox
from rtff_shared.database import Db
from rtff_shared.inbox import Handlers, NotYet
from rtff_shared.messages import Message
from rtff_shared.messages.reminders import CardPlayedOnRival, CardsDealt, RemindersWanted
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

# Every game on a match deals at once: leave the processor to the phones that are watching.
_PAUSE_BETWEEN_GAMES = 0.005
# OFFSET makes PostgreSQL look each game up, where it might have read through all the games there are.
_MOVED_ON = """
    SELECT code, checked, told, archived_at, occurred FROM reminded_games, LATERAL (
        SELECT revision, archived_at, rules_version, at, occurred
        FROM games JOIN matches ON id = match_id WHERE code = reminded_games.code OFFSET 0) AS game
    WHERE (checked < revision OR deal_from <= at OR archived_at IS NOT NULL) AND rules_version = ANY(%s)
"""
_CLAIM = f"{_MOVED_ON} AND code = %s FOR UPDATE OF reminded_games SKIP LOCKED"
_NOTE = "UPDATE reminded_games SET checked = %s, told = %s, deal_from = %s WHERE code = %s"


def start_reporting(db: Db, wanted: RemindersWanted) -> None:
    if store.heads(db, wanted.code) is None:
        raise NotYet(f"game {wanted.code} has not been opened")
    db.execute("INSERT INTO reminded_games (code) VALUES (%s) ON CONFLICT DO NOTHING", (wanted.code,))


def report_news(runtime: Runtime) -> None:
    with runtime.database.connection() as db:
        # In no order, so that two workers seldom want the same game.
        codes = [row.code for row in db.execute(f"{_MOVED_ON} ORDER BY random()", (known_versions(),))]
    for code in codes:
        with runtime.database.transaction() as db:
            if claimed := db.execute(_CLAIM, (known_versions(), code)).fetchone():
                _report(db, claimed)
        if runtime.stopping.wait(_PAUSE_BETWEEN_GAMES):
            return


def _report(db: Db, claimed: Any) -> None:
    code, folds = claimed.code, thread_folds()
    if claimed.archived_at:
        db.execute("DELETE FROM reminded_games WHERE code = %s", (code,))
        return
    heads = folds.heads(db, code)
    current = folds.current(db, code, heads, claimed.told)
    state = current.game.state
    if not state.pitch.over:
        for message in _messages(db, current, claimed):
            outbox.send(db, message)
    db.execute(_NOTE, (heads.revision, state.seq, _deal_from(state), code))


def _messages(db: Db, current: CurrentGame, claimed: Any) -> Iterator[Message]:
    state, header, feed = current.game.state, current.game.header, current.game.match.feed
    played_at = {
        (entry.command.manager, entry.command.card): entry.made_at
        for _, _, entry in store.entries_after(db, {header.code: claimed.checked})
        if isinstance(entry.command, Play)
    }
    for item in current.news_after(claimed.told):
        if not isinstance(item, Notice):
            continue
        if item.kind == "cards_dealt" and item.deal == 2:
            happened_at = claimed.occurred - (state.at - item.at) / feed.speed
            yield CardsDealt(header.code, header.room, happened_at + feed.delay_seconds)
        elif item.kind == "card_played" and item.target and item.target != item.manager:
            assert item.manager
            assert item.card
            assert item.footballer
            names = {each.id: each.name for each in state.match.sheet.footballers}
            yield CardPlayedOnRival(
                code=header.code,
                room=header.room,
                seq=item.seq,
                player=item.manager,
                rival=item.target,
                card_name=state.ruleset.cards[item.card].name,
                footballer_name=names[item.footballer],
                happened_at=played_at.get((item.manager, item.card), time.time()) + feed.delay_seconds,
            )


def _deal_from(game: Game) -> float | None:
    if not game.hour_to_come:
        return None
    if game.pitch.hour_at < math.inf and not game.pitch.over:
        return game.pitch.hour_at
    # The second half has yet to begin, and the deal comes this long into it.
    return game.at + game.ruleset.hour_into_second_half


HANDLERS: Handlers = {RemindersWanted: start_reporting}
TIMER = Timer("reminders", 1, report_news)
