"""What the services tell each other. Events, in the past tense, that may arrive late, twice or reordered."""

from typing import ClassVar, Literal, get_args

import msgspec

ServiceName = Literal["lobby", "draft", "scoring", "feed"]
SERVICE_NAMES: tuple[ServiceName, ...] = get_args(ServiceName)


class Message(msgspec.Struct, frozen=True):
    """The class's name is its type on the wire. Give a new field a default: old messages may be in flight."""

    recipients: ClassVar[tuple[ServiceName, ...]] = ()
    must_arrive: ClassVar[bool] = True
    """If so, it is sent again should the broker lose it."""


class Acknowledged(Message, frozen=True):
    message_id: str
    by: str
