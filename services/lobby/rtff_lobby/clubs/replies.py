from typing import Any, Literal, NotRequired, TypedDict

from rtff_shared.clock import Timestamp

ClubNewsKind = Literal[
    "chat",
    "reaction",
    "joined",
    "left",
    "removed",
    "renamed",
    "admins_changed",
    "options_changed",
    "invitation_renewed",
    "season_started",
    "champion",
    "round_made",
    "round_changed",
    "round_started",
    "round_finished",
    "round_void",
]


class ClubNews(TypedDict):
    """`text` can always be shown as it is. For `chat` and `reaction` it is what `member` sent."""

    seq: int
    time: Timestamp
    kind: ClubNewsKind
    text: str
    member: NotRequired[str]
    name: NotRequired[str]
    round: NotRequired[str]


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
    news: list[ClubNews]
