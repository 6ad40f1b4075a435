"""What the front door gives to chat apps, phones' operating systems and load balancers."""

import socket
from html.parser import HTMLParser
from urllib.parse import urlsplit

import pytest
import urllib3

from rtff_cli.front_door.nginx import well_known_folder
from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.errors import LaunchError
from tests.cli.front_door_alone import front_door_alone
from tests.support.clubs import found_club
from tests.support.people import Match, guest, sheet

MARKUP = '"><b>&<!--#echo-->'


class Page(HTMLParser):
    """The app's page, and the Open Graph in its head."""

    def __init__(self, address, path):
        super().__init__()
        self.graph, self.tags = {}, []
        status, body = get(address, path)
        self.feed(body.decode())
        assert (status, self.tags.count("script"), self.tags[-1]) == (200, 1, "div")
        assert b"problem" not in body

    def handle_starttag(self, tag, attributes):
        named = dict(attributes)
        if named.get("property", "").startswith("og:") and "body" not in self.tags:
            self.graph[named["property"][3:]] = named["content"]
        self.tags.append(tag)


@pytest.fixture
def address(stack):
    return urlsplit(stack.url).netloc


def test_a_rooms_link_unfolds_with_its_match_and_names_stay_text(stack, address, api, operator):
    match = Match(operator, home=sheet()["home"] | {"name": MARKUP}, competition="The Cup")
    code = guest(api, "Zoë").post("/v1/lobbies", {"match_id": match.id})["code"]
    for path in (f"/j/{code}", f"/j/{code.lower()}.", f"/J/{code}/table?from=chat", f"/watch/{code}"):
        page = Page(address, path)
        assert page.graph == {
            "title": f"{MARKUP} v Alder",
            "description": f"Zoë’s room · The Cup · Code {code}",
            "url": f"{stack.url}/j/{code}",
            "type": "website",
            "site_name": "RTFF",
            "image": f"{stack.url}/art/app-512.png",
        }
        assert "b" not in page.tags
    assert get(address, "/art/app-512.png")[0] == 200


def test_a_clubs_link_unfolds_with_its_name(address, api):
    code, (admin, _) = found_club(api, 2, name=MARKUP)
    graph = Page(address, f"/c/{code}").graph
    assert (graph["title"], graph["description"]) == (MARKUP, f"2 members · Code {code}")
    admin.post(f"/v1/clubs/{code}/invitation")
    assert Page(address, f"/c/{code}").graph == {}


@pytest.mark.parametrize(
    "path", ["/j/ZZZZZZ", "/c/ZZZZZZ.", "/j/", "/j/%22%3E", "/tv/ZZZZZZ.", "/rules.", "/"]
)
def test_any_other_address_of_the_apps_gets_the_plain_page(address, path):
    assert Page(address, path).graph == {}


def test_guessing_through_previews_is_limited(lobby_service):
    http = lobby_service.service.api_app(lobby_service.runtime).test_client()
    assert http.get("/v1/link-previews/ZZZZZZ").status_code == 404
    assert lobby_service.sql("UPDATE rate_limits SET full_at = now() + interval '1 hour' RETURNING key")
    assert http.get("/v1/link-previews/ZZZZZZ").status_code == 429


@pytest.mark.parametrize("lobby", ["absent", "refusing", "hanging"])
def test_the_page_loads_without_the_lobby_and_the_door_says_if_it_has_anywhere_to_send(tmp_path, lobby):
    with socket.socket() as silent:
        silent.bind(("127.0.0.1", 0))
        if lobby == "hanging":
            silent.listen()
        upstreams = {} if lobby == "absent" else {"lobby-api": [f"127.0.0.1:{silent.getsockname()[1]}"]}
        with front_door_alone(tmp_path, upstreams) as address:
            assert Page(address, "/j/ABCDEF").graph == {}
            assert get(address, "/ready")[0] == (503 if lobby == "absent" else 200)


@pytest.mark.parametrize("path", ["", "/", "/apple-app-site-association", "/assetlinks.json", "/a/b"])
def test_well_known_is_not_the_apps_page(address, path):
    status, body = get(address, f"/.well-known{path}")
    assert (status, b'"not_found"' in body) == (404, True)


def test_well_known_serves_the_operators_files_and_no_others(tmp_path):
    folder = tmp_path / "app links"
    folder.mkdir()
    (folder / "apple-app-site-association").write_text('{"applinks": {}}')
    (tmp_path / "private").write_text("private")
    with front_door_alone(tmp_path, {}, RTFF_WELL_KNOWN=str(folder)) as address:
        with urllib3.PoolManager(retries=False) as phone:
            reply = phone.request("GET", f"http://{address}/.well-known/apple-app-site-association")
        assert (reply.headers["Content-Type"], reply.json()) == ("application/json", {"applinks": {}})
        assert [get(address, f"/.well-known/{each}")[0] for each in ("", "assetlinks.json")] == [404, 404]
        assert get(address, "/.well-known../private")[1] != b"private"
    with pytest.raises(LaunchError, match=r"RTFF_WELL_KNOWN: .*missing is not a folder"):
        well_known_folder({"RTFF_WELL_KNOWN": str(tmp_path / "missing")})
