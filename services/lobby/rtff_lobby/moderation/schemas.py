"""What mutes and reports take and give."""

import re
from typing import TypedDict

from rtff_lobby import errors
from rtff_lobby.schemas.bodies import MAX_MESSAGE_LENGTH, VisibleText
from rtff_shared.clock import Timestamp
from rtff_shared.http.inputs import BodySchema
from rtff_shared.problems import ErrorCode


class ReportBody(BodySchema):
    reason = VisibleText(MAX_MESSAGE_LENGTH)


class ChatReport(TypedDict):
    """`text` is the message as `author` sent it. `reporter` is a name, or null for a spectator."""

    number: int
    place: str
    code: str
    seq: int
    author: str
    name: str
    text: str
    reporter: str | None
    reason: str | None
    reported_at: Timestamp


def message_number(path_part: str, unknown: ErrorCode = errors.UNKNOWN_MESSAGE) -> int:
    if not re.fullmatch(r"[0-9]{1,18}", path_part):
        raise unknown()
    return int(path_part)
