"""Streams that hundreds of a club's people may follow at once, so that a change is read once for them all."""

from abc import ABC, abstractmethod
from collections.abc import Callable

import gevent
from msgspec.structs import replace

from rtff_lobby.clubs import members, store
from rtff_lobby.clubs.model import Club
from rtff_shared.database import TRANSIENT_ERRORS, Db
from rtff_shared.problems import Problem
from rtff_shared.streams.source import Read, Render, Source
from rtff_shared.streams.updates import View
from rtff_shared.tokens import Caller

LEAST_SECONDS_BETWEEN_UPDATES = 0.2

ViewFor = Callable[[Club, Caller, int], View]
"""(the club as read for the caller, the caller, the seq that they have). It makes no query."""


class CrowdSource(Source, ABC):
    """A view's key begins with its club's code, up to any slash."""

    def __init__(self, topic: str, render: Render, read: Read | None = None) -> None:
        super().__init__(topic, render, read=read, on_notice=lambda _, key: self.refresh(key))
        self._is_stale: dict[str, bool] = {}
        """Of each view that a greenlet is showing."""

    @abstractmethod
    def read_for_all(self, db: Db, club: Club, key: str, since: int) -> ViewFor:
        """`since` is the least seq that any of its streams has."""

    def refresh(self, code: str) -> None:
        if code in self.subscribers:
            if code not in self._is_stale:
                gevent.spawn(self._show_changes, code)
            self._is_stale[code] = True

    def _show_changes(self, key: str) -> None:
        try:
            while self._is_stale[key]:
                self._is_stale[key] = False
                try:
                    self._show_to_all(key)
                except (Problem, *TRANSIENT_ERRORS):
                    super().refresh(key)
                gevent.sleep(LEAST_SECONDS_BETWEEN_UPDATES)
        finally:
            del self._is_stale[key]

    def _show_to_all(self, key: str) -> None:
        served = {each for each in self.subscribers.get(key, ()) if each.is_open}
        with self._turns, self._runtime.database.connection() as db:
            club = store.read(db, key.partition("/")[0])
            as_read_for = {each.id: replace(club, you=each) for each in members.everybody(db, club.id)}
            view_for = self.read_for_all(db, club, key, min((each.seq for each in served), default=club.seq))
        for subscriber in self.subscribers.get(key, ()):
            # One that is behind is rendered by itself, which ends it with the reason if it is refused.
            try:
                as_read_for.get(subscriber.caller.id, club).require_watcher(subscriber.caller)
                subscriber.behind |= subscriber not in served
            except Problem:
                subscriber.behind = True
        self.show(key, lambda caller, since: view_for(as_read_for.get(caller.id, club), caller, since))
