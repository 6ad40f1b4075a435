"""The streams of matches. A move's notice carries the move, so following a match needs no query."""

from typing import Any

import msgspec

from rtff_scoring.games.totally_football import reading, store, views
from rtff_scoring.games.totally_football.duel import Duel, Step
from rtff_shared.runtime import Runtime
from rtff_shared.streams.frames import frame
from rtff_shared.streams.source import Source


class Notice(msgspec.Struct, frozen=True, array_like=True):
    code: str
    follows_seq: int
    follows_moved_at: float
    step: Step


_decode = msgspec.json.Decoder(Notice).decode
_encode = msgspec.json.Encoder().encode


class DuelStreams(Source):
    def __init__(self) -> None:
        super().__init__(store.TOPIC, reading.read_view)

    def follow_changes(self, runtime: Runtime) -> None:
        runtime.database.listen(
            f"changed_{self.topic}", self._moved, self._refresh_all, runtime.stopping.is_set
        )

    def _moved(self, payload: str) -> None:
        notice = _decode(payload)
        code = notice.code
        if all(each.seq > notice.follows_seq for each in self.subscribers.get(code, ())):
            return
        before = reading.remembered(code)
        if before and (before.seq, before.moved_at) == (notice.follows_seq, notice.follows_moved_at):
            after = before.after(notice.step)
            if isinstance(after, Duel):
                reading.remember(after)
                self._send(after)
                return
        self.refresh(code)

    def _send(self, duel: Duel) -> None:
        public = views.public_part(duel)
        mover = duel.steps[-1].entry.manager
        # The mover knows what they did, so everybody else hears first.
        for subscriber in sorted(self.subscribers[duel.code], key=lambda each: each.caller.id == mover):
            if subscriber.behind or not subscriber.is_open or subscriber.seq != duel.seq - 1:
                self.catch_up(duel.code, subscriber)
                continue
            shown = subscriber.shown
            view: dict[str, Any] = public | views.private_part(duel, subscriber.caller.id)
            update = {name: value for name, value in view.items() if shown[name] != value}
            update["news"] = duel.match.news
            self.remember(subscriber, view)
            subscriber.send(frame(b"update", duel.seq, _encode(update)))
