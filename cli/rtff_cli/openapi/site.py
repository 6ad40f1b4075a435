"""The files that the front door serves at /v1/openapi.json and /docs."""

import json
from importlib.resources import files
from pathlib import Path

from rtff_cli.openapi.document import build_document

_SWAGGER_UI = ("swagger-ui-bundle.js", "swagger-ui.css", "favicon-32x32.png", "LICENSE")


def write_site(folder: Path, server: str = "/") -> None:
    swagger_ui = files("flask_swagger_ui") / "dist"
    sources = [*(files("rtff_cli.openapi") / "page").iterdir(), *(swagger_ui / name for name in _SWAGGER_UI)]
    contents = {f"docs/{source.name}": source.read_bytes() for source in sources}
    contents["v1/openapi.json"] = json.dumps(build_document(server), separators=(",", ":")).encode()
    for name, content in contents.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content)
