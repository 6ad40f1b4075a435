"""The prose that the source keeps beside its functions, classes and attributes."""

import ast
import inspect
import sys
from functools import cache
from itertools import pairwise
from typing import Any


def prose(thing: Any) -> str:
    """Its own docstring, with each paragraph on one line."""
    paragraphs = inspect.cleandoc(thing.__doc__ or "").split("\n\n")
    return "\n\n".join(" ".join(paragraph.split()) for paragraph in paragraphs)


def attribute_prose(cls: type) -> dict[str, str]:
    """The string that follows each annotated attribute, here or in a base. Python keeps none of them."""
    found: dict[str, str] = {}
    for base in getattr(cls, "__orig_bases__", cls.__bases__):
        if isinstance(base, type) and base.__module__.startswith("rtff_"):
            found |= attribute_prose(base)
    return found | _classes(cls.__module__).get(cls.__name__, {})


@cache
def _classes(module: str) -> dict[str, dict[str, str]]:
    return {
        node.name: {
            ast.unparse(attribute.target): " ".join(str(text.value.value).split())
            for attribute, text in pairwise(node.body)
            if isinstance(attribute, ast.AnnAssign)
            and isinstance(text, ast.Expr)
            and isinstance(text.value, ast.Constant)
        }
        for node in ast.parse(inspect.getsource(sys.modules[module])).body
        if isinstance(node, ast.ClassDef)
    }
