"""A club, and who may do what in it."""

from datetime import datetime
from typing import Any

import msgspec

from rtff_lobby.clubs import errors
from rtff_shared.problems import NOT_A_MEMBER, Problem
from rtff_shared.tokens import Caller

MOST_MEMBERS = 500


class Member(msgspec.Struct, frozen=True):
    id: str = msgspec.field(name="guest")
    name: str
    admin: bool
    present: bool
    muted: bool
    banned: bool
    joined_at: datetime


class Club(msgspec.Struct, frozen=True):
    """As read for one guest. Its members are many, so they are read apart: see `members`."""

    id: int
    code: str
    """The invitation as it is now."""
    name: str
    seq: int
    house_rules: dict[str, Any]
    created_at: datetime
    size: int
    you: Member | None
    """The guest for whom it was read, if they are or ever were a member."""

    @property
    def has_you(self) -> bool:
        return self.you is not None and self.you.present

    def require_member(self) -> Member:
        if self.you and self.you.banned:
            raise errors.BANNED()
        if not (self.you and self.you.present):
            raise NOT_A_MEMBER("Join this club first.")
        return self.you

    def require_admin(self) -> None:
        if not self.require_member().admin:
            raise errors.NOT_ADMIN()

    def require_watcher(self, caller: Caller) -> None:
        """A spectator's token is for one invitation, and ends with it."""
        if caller.role == "spectator" and caller.room != self.code:
            raise NOT_A_MEMBER("This token is not for this club's present invitation.")
        if caller.role not in ("spectator", "operator"):
            self.require_member()

    def why_not_look(self, code: str) -> Problem | None:
        """Of somebody who has come with `code`, and may be a stranger."""
        if self.you and self.you.banned:
            return errors.BANNED()
        if code != self.code and not self.has_you:
            return errors.INVITATION_RENEWED("This invitation is out of date. Ask a member for the new one.")
        return None

    def why_not_join(self, code: str) -> Problem | None:
        if refusal := self.why_not_look(code):
            return refusal
        if self.size >= MOST_MEMBERS and not self.has_you:
            return errors.CLUB_FULL(f"A club may have {MOST_MEMBERS} members at most.")
        return None
