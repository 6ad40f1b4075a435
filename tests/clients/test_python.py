"""The client that openapi-python-client generates from a running server, with no setting and no edit."""

import os
import sys
from importlib import import_module
from pathlib import Path

import httpx
import pytest

from tests.clients.generating import check_played, run
from tests.support.people import Match


@pytest.fixture(scope="module")
def generated(stack, tmp_path_factory):
    folder = tmp_path_factory.mktemp("python")
    with pytest.MonkeyPatch.context() as patch:
        # The generator tidies its code with ruff, and warns if it finds none.
        patch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        patch.setenv("no_proxy", "127.0.0.1")
        options = ("--meta=none", "--output-path=rtff_api", "--fail-on-warning")
        run(folder, "openapi-python-client", "generate", f"--url={stack.url}/v1/openapi.json", *options)
        patch.syspath_prepend(folder)
        yield import_module("rtff_api")


@pytest.fixture(scope="module")
def played(generated, stack):
    match = Match(stack.operator()).id
    return import_module("tests.clients.play").play(stack.url, stack.operator_token, match)


def call(operation):
    return import_module(f"rtff_api.api.{operation}").sync


def answering(generated, **reply):
    """A client of a server that gives this reply to everything."""
    transport = httpx.MockTransport(lambda _: httpx.Response(200, **reply))
    return generated.AuthenticatedClient("http://127.0.0.1", "token", httpx_args={"transport": transport})


def test_it_plays_both_games_by_their_streams(api, played):
    check_played(api, played)


@pytest.mark.parametrize(
    ("operation", "path", "game", "change"),
    [
        ("rooms.read_room", "lobbies", "game", {"kind": "new"}),
        ("drafts.read_draft", "drafts", "game", {"kind": "new"}),
        ("games.read_game", "games", "game", {"kind": "new"}),
        ("games.read_game", "games", "game", {"type": "new"}),
        ("totally_football.read_duel", "duels", "duel", {"type": "new"}),
    ],
)
def test_it_survives_new_kinds_of_news_statuses_and_members(
    api, generated, played, operation, path, game, change
):
    view = api.as_(played["token"]).get(f"/v1/{path}/{played[game]['code']}")
    later = view | {"status": "new", "weather": "wet", "news": [each | change for each in view["news"]]}

    with answering(generated, json=later) as client:
        read = call(operation)("ANY", client=client)

    assert (read.status, read["weather"]) == ("new", "wet")
    assert read.news[-1].to_dict().items() >= change.items()
    if "kind" in change:
        assert [each for each in read.news if "Unknown" in type(each).__name__] == []


def test_it_gives_a_stream_that_has_ended_as_text(generated):
    text = "event: closed\ndata: {}\n\n"
    with answering(generated, text=text, headers={"Content-Type": "text/event-stream"}) as client:
        assert call("rooms.follow_room")("ANY", client=client) == text


def test_it_gives_a_picture_as_bytes(generated, stack, played):
    with generated.Client(stack.url) as client:
        assert b"<svg" in call("rooms.draw_qr_code")(played["game"]["code"], client=client).payload.read()
