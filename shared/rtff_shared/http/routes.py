"""A route is declared once, and that declaration is both enforced and published as OpenAPI."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, Literal, TypedDict, TypeVar, Unpack

import marshmallow
import msgspec

from rtff_shared.http.inputs import MAX_BODY_BYTES
from rtff_shared.http.shortcuts import Shortcut
from rtff_shared.problems import ErrorCode
from rtff_shared.streams.source import Source
from rtff_shared.tokens import Role

T = TypeVar("T")
F = TypeVar("F", bound=Callable[..., Any])
Method = Literal["GET", "POST", "PUT", "PATCH", "DELETE"]

ANYBODY: tuple[Role, ...] = ("nobody", "guest", "spectator", "operator")
WATCHERS: tuple[Role, ...] = ("guest", "spectator", "operator")
GUESTS: tuple[Role, ...] = ("guest",)
OPERATORS: tuple[Role, ...] = ("operator",)


class Page(msgspec.Struct, Generic[T]):
    items: list[T]
    next: str | None = None


class RouteOptions(TypedDict, total=False):
    body: Any
    """A marshmallow schema, or a type that msgspec reads. The result is `call.body`."""
    documented_body: Any
    """For a function that takes `body=object` and checks it itself, to say more about what is wrong."""
    documented_reply: Any
    """For a function that returns JSON which is already bytes."""
    query: type[marshmallow.Schema]
    status: int
    other_statuses: Sequence[int]
    """Other successes, which the function gives by setting `call.status`."""
    errors: Sequence[ErrorCode]
    """Its own refusals. Those of tokens, validation, codes and outages are added for it."""
    max_bytes: int
    media_type: str
    """For a function that returns bytes other than JSON."""
    shortcut: Callable[..., Shortcut | None]
    """Called like the function, first and outside any transaction. Unless it writes, the function runs."""


@dataclass(frozen=True)
class Route:
    method: Method
    path: str
    function: Callable[..., Any]
    tag: str
    roles: tuple[Role, ...]
    body: Any = None
    documented_body: Any = None
    documented_reply: Any = None
    query: type[marshmallow.Schema] | None = None
    status: int = 200
    other_statuses: Sequence[int] = ()
    errors: Sequence[ErrorCode] = ()
    max_bytes: int = MAX_BODY_BYTES
    media_type: str = "application/json"
    shortcut: Callable[..., Shortcut | None] | None = None


@dataclass(frozen=True)
class View:
    """Something that is read at `path`, and followed at `path/stream`."""

    path: str
    source: Source
    tag: str
    errors: Sequence[ErrorCode] = ()


@dataclass
class Routes:
    """A function takes `call` and the path's parts, and returns what its annotation says (None is 204).

    Its docstring's first line is the operation's summary. A part named `code` arrives normalised.
    """

    tag: str
    routes: list[Route] = field(default_factory=list)
    views: list[View] = field(default_factory=list)

    def add(
        self, method: Method, path: str, roles: tuple[Role, ...], **options: Unpack[RouteOptions]
    ) -> Callable[[F], F]:
        def register(function: F) -> F:
            self.routes.append(Route(method, path, function, self.tag, roles, **options))
            return function

        return register

    def get(self, path: str, roles: tuple[Role, ...], **options: Unpack[RouteOptions]) -> Callable[[F], F]:
        return self.add("GET", path, roles, **options)

    def post(self, path: str, roles: tuple[Role, ...], **options: Unpack[RouteOptions]) -> Callable[[F], F]:
        return self.add("POST", path, roles, **options)

    def view(self, path: str, source: Source, errors: Sequence[ErrorCode] = ()) -> None:
        self.views.append(View(path, source, self.tag, errors))
