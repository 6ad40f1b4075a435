"""The whole document."""

from collections import defaultdict
from importlib.metadata import version
from importlib.resources import files

from rtff_cli.openapi.games import add_games
from rtff_cli.openapi.operations import (
    HEADERS,
    PARAMETERS,
    PATH_PART,
    request_body,
    route_operation,
    view_operations,
)
from rtff_cli.openapi.schemas import Schema, Schemas
from rtff_cli.processes import load_service
from rtff_shared.http.routes import OPERATORS, Routes

# In the order in which a game meets them.
_SERVICES = ("feed", "lobby", "draft", "scoring")


def declared_routes() -> list[Routes]:
    """The players' first, then those that are for the operator alone."""
    groups = [group for name in _SERVICES for group in load_service(name).all_routes]
    return sorted(groups, key=_is_the_operators)


def build_document() -> Schema:
    groups = declared_routes()
    schemas = Schemas()
    for route in (route for group in groups for route in group.routes if route.body is not None):
        request_body(route, schemas)
    paths: dict[str, Schema] = defaultdict(dict)
    for group in groups:
        for view in group.views:
            path = _templated(view.path)
            paths[path]["get"], paths[f"{path}/stream"]["get"] = view_operations(view, schemas)
        for route in group.routes:
            paths[_templated(route.path)][route.method.lower()] = route_operation(route, schemas)
    token = {
        "type": "http",
        "scheme": "bearer",
        "description": "A guest's token from `POST /v1/guests`, a spectator's, or the operator's.",
    }
    introduction = (files("rtff_cli.openapi") / "introduction.md").read_text(encoding="utf-8")
    document = schemas.finish(
        {
            "openapi": "3.1.0",
            "info": {"title": "RTFF", "version": version("rtff"), "description": introduction},
            "servers": [{"url": "/"}],
            "tags": [{"name": tag} for tag in dict.fromkeys(group.tag for group in groups)],
            "paths": paths,
            "components": {"securitySchemes": {"token": token}, "parameters": PARAMETERS, "headers": HEADERS},
        }
    )
    return add_games(document)


def _is_the_operators(group: Routes) -> bool:
    return not group.views and all(route.roles == OPERATORS for route in group.routes)


def _templated(path: str) -> str:
    return PATH_PART.sub(r"{\1}", path)
