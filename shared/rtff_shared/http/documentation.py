"""What a view says of itself for the OpenAPI document, beyond what flask-smorest records."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

import msgspec

from rtff_shared.problems import ErrorCode

Item = TypeVar("Item")
View = TypeVar("View", bound=Callable[..., Any])


class Page(msgspec.Struct, Generic[Item]):
    items: list[Item]
    next: str | None = None


def with_attributes(**attributes: Any) -> Callable[[View], View]:
    def decorate(view: View) -> View:
        vars(view).update(attributes)
        return view

    return decorate


def raises(*errors: ErrorCode) -> Callable[[View], View]:
    """The view's own refusals. Those of tokens, validation, codes and outages are added for it."""
    return with_attributes(errors=errors)


def returns(reply: Any) -> Callable[[View], View]:
    """The type of the reply, where the view's annotation cannot name it."""
    return with_attributes(reply=reply)
