"""Describes what the installed code offers to programs: Python names, and the command line."""

import ast
import inspect
import types
import typing
from importlib import import_module

import click

from rtff_cli.main import main

PACKAGES = (
    "rtff_cli.openapi",
    "rtff_feed_ingest.providers",
    "rtff_feed_ingest.simulator",
    "rtff_scoring.engine.rtff",
)
MODULES = (
    "rtff_shared.match_log",
    *(f"rtff_feed_ingest.providers.{each}" for each in ("sheets", "interface", "timeline", "snapshots")),
)


def offered_names():
    names = {package: import_module(package).__all__ for package in PACKAGES}
    names |= {module: _defined_in(import_module(module)) for module in MODULES}
    return names | {"rtff_cli.main": ["main"]}


def _defined_in(module):
    names = []
    for node in ast.parse(inspect.getsource(module)).body:
        if isinstance(node, ast.FunctionDef | ast.ClassDef):
            names.append(node.name)
        elif isinstance(node, ast.Assign | ast.AnnAssign):
            targets = node.targets if isinstance(node, ast.Assign) else [node.target]
            names += [
                each.id for target in targets for each in ast.walk(target) if isinstance(each, ast.Name)
            ]
    return [name for name in names if not name.startswith("_")]


def shape(value):
    """Its arguments if it can be called, its public members if it is a class, its choices if it is a type."""
    if typing.get_origin(value) in (typing.Literal, typing.Union, types.UnionType):
        return {"choices": [getattr(each, "__name__", each) for each in typing.get_args(value)]}
    if inspect.isclass(value) and _is_ours(value):
        names = {name for base in value.__mro__ if _is_ours(base) for name in _declared_by(base)}
        members = {name: shape(getattr(value, name, None)) for name in sorted(names) if name[0] != "_"}
        built = {} if issubclass(value, Exception) and "__init__" not in vars(value) else _arguments(value)
        return built | {"members": members}
    return _arguments(value) if inspect.isroutine(value) else {}


def _is_ours(kind):
    return kind.__module__.startswith("rtff_")


def _declared_by(kind):
    return [*vars(kind), *inspect.get_annotations(kind)]


def _arguments(function):
    parameters = inspect.signature(function).parameters.values()
    return {"arguments": {each.name: [each.kind.name, _is_optional(each)] for each in parameters}}


def _is_optional(parameter):
    variadic = (parameter.VAR_POSITIONAL, parameter.VAR_KEYWORD)
    return parameter.default is not parameter.empty or parameter.kind in variadic


def commands(command=main, path="rtff"):
    """Each command's flags, and its arguments in order."""
    described = {"flags": {}, "arguments": []}
    for each in command.params:
        details = each.to_info_dict()
        usage = {"required": each.required, "many": each.multiple or each.nargs == -1}
        usage["choices"] = list(details["type"].get("choices", ()))
        if isinstance(each, click.Option):
            flags = [*each.opts, *each.secondary_opts]
            described["flags"] |= dict.fromkeys(flags, usage | {"takes_value": not each.is_flag})
        else:
            described["arguments"].append(usage)
    found = {path: described}
    if isinstance(command, click.Group):
        context = click.Context(command)
        for name in command.list_commands(context):
            found |= commands(command.get_command(context, name), f"{path} {name}")
    return found
