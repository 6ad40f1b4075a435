"""The streams of matches. A move's notice carries the move, so following a match needs no query."""

import msgspec

from rtff_scoring.games.totally_football import reading, store, views
from rtff_scoring.games.totally_football.duel import Duel, DuelStep
from rtff_shared.streams.source import Source


class MoveNotice(msgspec.Struct, frozen=True, array_like=True):
    code: str
    follows_seq: int
    follows_moved_at: float
    step: DuelStep


_decode = msgspec.json.Decoder(MoveNotice).decode


def _follow_move(source: Source, payload: str) -> None:
    if payload.isalnum():  # Only a code: its clocks have changed.
        source.refresh(payload)
        return
    notice = _decode(payload)
    code = notice.code
    if all(each.seq > notice.follows_seq for each in source.subscribers.get(code, ())):
        return
    before = reading.remembered(code)
    if before and (before.seq, before.moved_at) == (notice.follows_seq, notice.follows_moved_at):
        duel = before.after(notice.step)
        if isinstance(duel, Duel):
            reading.remember(duel)
            source.show(code, views.live_views(duel), last=notice.step.entry.manager)
            return
    source.refresh(code)


DUELS = Source(store.TOPIC, reading.read_view, on_notice=_follow_move)
