"""The whole document."""

import json
import tomllib
from importlib.metadata import version
from importlib.resources import files

from flask import Flask
from flask_smorest import Api

from rtff_cli.openapi.bodies import BodyPlugin
from rtff_cli.openapi.games import add_games
from rtff_cli.openapi.generators import fit_for_generators
from rtff_cli.openapi.operations import complete
from rtff_cli.openapi.structs import Json
from rtff_cli.processes import load_service

# In the order in which a game meets them.
_SERVICES = ("feed", "lobby", "draft", "scoring")
_FILES = files("rtff_cli.openapi")


def build_document(server: str = "/") -> Json:
    """flask-smorest documents one app, so all four services' blueprints go on one that never runs."""
    app = Flask(__name__, static_folder=None)
    app.config.update(API_TITLE="RTFF", API_VERSION=version("rtff"), OPENAPI_VERSION="3.1.0")
    api = Api(app, spec_kwargs={"marshmallow_plugin": BodyPlugin(), "servers": [{"url": server}]})
    for service in _SERVICES:
        for blueprint in load_service(service).all_routes:
            api.register_blueprint(blueprint)

    document = api.spec.to_dict()
    routes = app.url_map.bind("")
    for path, item in document["paths"].items():
        path_parameters = item.pop("parameters", [])
        for method, operation in item.items():
            operation["parameters"] = path_parameters + operation.get("parameters", [])
            endpoint, _ = routes.match(path, method.upper())
            complete(api.spec, operation, app.view_functions[endpoint], method, path)

    components = tomllib.loads((_FILES / "components.toml").read_text(encoding="utf-8"))
    components["schemas"] |= api.spec.components.schemas
    document["components"] = components
    document["info"]["description"] = (_FILES / "introduction.md").read_text(encoding="utf-8")
    document["tags"] = _tags(document)
    add_games(components["schemas"])
    _list_moves_as_they_are_sent(document)
    _drop_unused_schemas(document)
    # Schemas share parts until they are written out, and what follows changes each on its own.
    written: Json = json.loads(json.dumps(document))
    fit_for_generators(written)
    written["components"]["schemas"] = dict(sorted(written["components"]["schemas"].items()))
    return written


def _list_moves_as_they_are_sent(document: Json) -> None:
    """The engine has one loose class for every move, but each of `legal` is a body for `makeMove`."""
    body = document["paths"]["/v1/duels/{code}/moves"]["post"]["requestBody"]["content"]["application/json"]
    document["components"]["schemas"]["DuelOption"]["properties"]["move"] = body["schema"]


def _tags(document: Json) -> list[Json]:
    """The players' first, then those that are for the operator alone."""
    operations = [operation for item in document["paths"].values() for operation in item.values()]
    operations.sort(key=lambda operation: operation["x-roles"] == ["operator"])
    return [{"name": tag} for tag in dict.fromkeys(operation["tags"][0] for operation in operations)]


def _drop_unused_schemas(document: Json) -> None:
    """Such as flask-smorest's own errors, which no route gives."""
    text, schemas = json.dumps(document), document["components"]["schemas"]
    document["components"]["schemas"] = {name: each for name, each in schemas.items() if f'/{name}"' in text}
