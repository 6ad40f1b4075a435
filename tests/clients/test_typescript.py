"""The types that openapi-typescript generates from a running server, with no setting and no edit."""

import json
import shutil
from pathlib import Path

from tests.clients.generating import check_played, run
from tests.support.people import Match

NPX = ("npx", "--yes", "--package=typescript@5.9.3", "--package=openapi-typescript@7.13.0")
LIBRARIES = ("openapi-fetch@0.17.0", "eventsource-parser@3.0.6")
STRICT = ("--strict", "--target", "es2022", "--module", "nodenext")


def test_it_compiles_and_plays_both_games_by_their_streams(stack, api, operator, tmp_path):
    (tmp_path / "openapi.json").write_bytes(api.request("GET", "/v1/openapi.json").data)
    (tmp_path / "package.json").write_text(json.dumps({"type": "module"}))
    shutil.copy(Path(__file__).with_name("play.ts"), tmp_path)
    quietly = {"npm_config_loglevel": "error", "npm_config_prefer_offline": "true", "NO_COLOR": "1"}
    run(tmp_path, "npm", "install", "--ignore-scripts", "--no-audit", *LIBRARIES, **quietly)

    said = run(tmp_path, *NPX, "openapi-typescript", "openapi.json", "--output=api.d.ts", **quietly)
    # Its name, and what it wrote. A warning would be a third line.
    assert len(said.splitlines()) == 2, said
    run(tmp_path, *NPX, "tsc", *STRICT, "play.ts", **quietly)

    settings = {"RTFF_URL": stack.url, "OPERATOR_TOKEN": stack.operator_token, "MATCH": Match(operator).id}
    check_played(api, json.loads(run(tmp_path, "node", "play.js", **settings).splitlines()[-1]))
