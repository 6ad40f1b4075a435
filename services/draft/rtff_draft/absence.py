"""Managers who are not there. Their picks fall due early, but keep their deadline in case they come back."""

from rtff_draft import store, turns
from rtff_draft.model import Draft
from rtff_shared.database import Db
from rtff_shared.messages.presence import ManagersLeft


def take_leavers(db: Db, told: ManagersLeft) -> None:
    for code, were_away in store.save_leavers(db, told).items():
        _follow(db, store.read(db, code), were_away)


def come_back(db: Db, draft: Draft, manager: str) -> None:
    """Any request shows that a manager who missed a pick is back. The caller holds the draft's lock."""
    if draft.status == "open" and manager in draft.missed:
        were_away = draft.away
        draft.missed.remove(manager)
        store.save_missed(db, draft)
        _follow(db, draft, were_away)


def _follow(db: Db, draft: Draft, were_away: list[str]) -> None:
    manager = draft.on_clock.id
    if (manager in draft.away) != (manager in were_away):
        turns.retime(db, draft)
    store.refresh(db, [draft.code])
