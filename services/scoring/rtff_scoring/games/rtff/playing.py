"""Takes a manager's card or sub into a game, or says why not."""

import time

from rtff_scoring.engine.rtff import Command, Play, Refusal, Sub, refusals
from rtff_scoring.games.rtff import lag, store
from rtff_scoring.games.rtff.entries import StoredEntry, encode_entry
from rtff_scoring.games.rtff.folds.cache import FoldCache
from rtff_scoring.games.rtff.folds.game import FoldedGame
from rtff_scoring.games.rtff.schemas import CommandReply
from rtff_shared.clock import iso, now
from rtff_shared.database import Db
from rtff_shared.http.writes import commit_in_group
from rtff_shared.problems import ErrorCode

REFUSALS = {code: ErrorCode(code, 409, title) for code, title in refusals.CODES.items()}
TOO_MANY_COMMANDS = ErrorCode("too_many_subs", 409, "This manager has made as many subs as a game can hold")
MAX_SUBS = 200
"""For each manager. The rules set no limit, but every reader of a game folds all of its commands."""


def locked_game(db: Db, folds: FoldCache, code: str) -> tuple[FoldedGame, store.Heads]:
    """The game, which until the commit nobody else can change. Add one entry at most in that time."""
    store.lock_game(db, code)
    heads = folds.heads(db, code)
    return folds.current(db, code, heads).game, heads


def submit(db: Db, game: FoldedGame, heads: store.Heads, command: Play | Sub) -> CommandReply:
    _require_legal(game, command)
    seq, number = game.state.seq, game.revision + 1
    return _reply(command, number, seq, pending=append(db, game, heads, command, time.time()))


def submit_unlocked(game: FoldedGame, heads: store.Heads, command: Play | Sub) -> CommandReply | None:
    """For the usual case, in which nothing has to wait and nothing else happens in the same instant.

    None if the command needs the game's lock after all.
    """
    if game.pending or game.match.feed.delay_seconds or lag.is_cut_off(heads, time.time()):
        return None
    _require_legal(game, command)
    entry = StoredEntry(command, round(time.time(), 3))
    header, edition = game.header, game.match.feed.edition
    row = store.NextEntry(
        header.code, header.match_id, game.revision, edition, command.after, encode_entry(entry)
    )
    reply = _reply(command, game.revision + 1, game.state.seq, pending=False)
    if not commit_in_group(store.APPEND_IF_UNCHANGED, row, reply):
        return None
    game.take(row.revision + 1, entry)
    return reply


def append(db: Db, game: FoldedGame, heads: store.Heads, command: Command, made_at: float) -> bool:
    """True if the command must wait for the feed to pass the time at which it was made."""
    waits_its_turn = bool(game.pending)
    is_ahead_of_feed = game.match.feed.delay_seconds > 0 and made_at > heads.complete_until
    pending = (
        waits_its_turn or is_ahead_of_feed or lag.is_cut_off(heads, made_at)
    ) and not game.match.state.over
    store.append_entry(db, game.header.code, StoredEntry(command, round(made_at, 3), pending))
    if pending:
        store.add_pending(db, game.header.code, heads.revision + 1, heads.match_id, made_at)
    return pending


def _require_legal(game: FoldedGame, command: Play | Sub) -> None:
    refusal = game.state.check(command) or _clash_with_pending(game, command)
    if refusal is not None:
        raise REFUSALS[refusal.code](refusal.reason)
    if isinstance(command, Sub) and game.subs_made.get(command.manager, 0) >= MAX_SUBS:
        raise TOO_MANY_COMMANDS(f"A manager may make {MAX_SUBS} subs in one game.")


def _reply(command: Play | Sub, number: int, seq_before: int, pending: bool) -> CommandReply:
    return {
        "id": number,
        "state": "pending" if pending else "applied",
        "seq": seq_before if pending else seq_before + 1,
        "at": command.at,
        "server_time": iso(now()),
    }


def _clash_with_pending(game: FoldedGame, command: Play | Sub) -> Refusal | None:
    if not game.pending:
        return None
    mine = [each for each in game.commands_of(command.manager) if each.state == "pending"]
    if isinstance(command, Play):
        played = sum(each.card == command.card for each in mine)
        if played >= game.state.hands[command.manager].count(command.card):
            return Refusal("card_not_held", "That card is already played, and waits for the feed.")
    elif any(each.off == command.off or each.on == command.on for each in mine):
        return Refusal("bad_target", "He is already in a sub of yours that waits for the feed.")
    return None
