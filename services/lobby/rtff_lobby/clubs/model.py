"""A club, and who may do what in it."""

from datetime import datetime, timedelta
from typing import Any, Literal

import msgspec

from rtff_lobby.clubs import errors
from rtff_lobby.errors import CLOSED_TO_SPECTATORS, MUTED
from rtff_shared.clock import now
from rtff_shared.problems import NOT_A_MEMBER, Problem
from rtff_shared.tokens import Caller

MOST_MEMBERS = 500
# Longer than a week, since an admin who comes every week is not always on time.
ABSENCE = timedelta(days=10)

SpectatorAccess = Literal["read", "watch", "closed"]


class Member(msgspec.Struct, frozen=True):
    id: str = msgspec.field(name="guest")
    name: str
    admin: bool
    present: bool
    muted: bool
    banned: bool
    joined_at: datetime
    seen_at: datetime
    admin_since: datetime | None


class Club(msgspec.Struct, frozen=True):
    """As read for one guest. Its members are many, so they are read apart: see `members`."""

    id: int
    code: str
    """The invitation as it is now."""
    name: str
    seq: int
    house_rules: dict[str, Any]
    spectators: SpectatorAccess
    created_at: datetime
    size: int
    admin_seen_at: datetime | None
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

    def require_voice(self) -> Member:
        if (member := self.require_member()).muted:
            raise MUTED("An admin has muted you in this club.")
        return member

    def require_watcher(self, caller: Caller) -> None:
        """A spectator's token is for one invitation, and ends with it."""
        if caller.role == "spectator":
            if caller.room != self.code:
                raise NOT_A_MEMBER("This token is not for this club's present invitation.")
            self.require_open_to_spectators()
        elif caller.role != "operator":
            self.require_member()

    def require_open_to_spectators(self) -> None:
        if self.spectators == "closed":
            raise CLOSED_TO_SPECTATORS("This club is closed to spectators.")

    def shows_chat_to(self, caller: Caller) -> bool:
        return caller.role != "spectator" or self.spectators == "read"

    @property
    def can_step_up(self) -> bool:
        """No admin has come for long, and you were here before that: a passer-by cannot take a club."""
        long_ago = now() - ABSENCE
        if not (self.you and self.you.present) or self.you.admin or self.you.muted:
            return False
        return self.you.joined_at < long_ago and (self.admin_seen_at or self.you.joined_at) < long_ago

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
