"""The parts of flask-smorest that the project uses. It ships no types, so its decorators would erase ours."""

from collections.abc import Callable
from typing import Any, ClassVar, ParamSpec, TypeVar

import flask
from apispec import APISpec
from marshmallow import Schema
from webargs.flaskparser import FlaskParser

_Arguments = ParamSpec("_Arguments")
_View = TypeVar("_View", bound=Callable[..., Any])

class Blueprint(flask.Blueprint):
    ARGUMENTS_PARSER: ClassVar[FlaskParser]
    def arguments(
        self, schema: Schema | type[Schema], *, location: str = ..., as_kwargs: bool = ..., **options: Any
    ) -> Callable[[_View], _View]: ...
    def response(
        self, status_code: int, schema: Any = ..., **options: Any
    ) -> Callable[[Callable[_Arguments, Any]], Callable[_Arguments, flask.Response]]: ...
    def alt_response(self, status_code: int, **options: Any) -> Callable[[_View], _View]: ...
    def doc(self, **operation: Any) -> Callable[[_View], _View]: ...

class Api:
    DEFAULT_ERROR_RESPONSE_NAME: str | None
    spec: APISpec
    def __init__(self, app: flask.Flask, *, spec_kwargs: dict[str, Any]) -> None: ...
    def register_blueprint(self, blp: Blueprint) -> None: ...
