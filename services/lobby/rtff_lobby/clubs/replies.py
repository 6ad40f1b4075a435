from typing import Any, Literal, NotRequired, TypedDict

from rtff_lobby.clubs.model import SpectatorAccess
from rtff_lobby.schemas.replies import WhyNot
from rtff_shared.clock import Timestamp

ClubNewsKind = Literal[
    "chat",
    "joined",
    "left",
    "removed",
    "renamed",
    "muted",
    "unmuted",
    "unbanned",
    "message_deleted",
    "spectators_changed",
    "admins_changed",
    "options_changed",
    "invitation_renewed",
    "season_started",
    "season_changed",
    "champion",
    "round_made",
    "round_changed",
    "round_started",
    "round_finished",
    "round_void",
]


class ClubNews(TypedDict):
    """`text` can always be shown as it is. For `chat` it is what `member` sent."""

    seq: int
    time: Timestamp
    kind: ClubNewsKind
    text: str
    member: NotRequired[str]
    name: NotRequired[str]
    was: NotRequired[str]
    round: NotRequired[str]
    message: NotRequired[int]


class ClubMember(TypedDict):
    """Somebody who has left is not `present`, but their results stay."""

    id: str
    name: str
    admin: bool
    present: bool
    muted: bool
    banned: bool
    joined_at: Timestamp


class ClubView(TypedDict):
    """A club, as the caller may see it. `code` is its present invitation, and `size` counts its members."""

    seq: int
    code: str
    name: str
    size: int
    you: ClubMember | None
    house_rules: dict[str, Any]
    spectators: SpectatorAccess
    can_step_up: bool
    news: list[ClubNews]


class ClubPreview(TypedDict):
    """`you` is set if the caller is a member."""

    code: str
    name: str
    size: int
    you: str | None
    house_rules: dict[str, Any]
    can_join: bool
    why_not: WhyNot | None
    can_watch: bool
    join_url: str


class MyClub(TypedDict):
    code: str
    name: str
    size: int
    admin: bool
