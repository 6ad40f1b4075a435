"""Behind an operator's own proxy, at /rtff. A device's request for anything outside that is a fault."""

import re
from contextlib import closing
from pathlib import Path

import pytest
from playwright.sync_api import expect

from rtff_cli.client import Client
from rtff_cli.front_door.public_path import public_path
from rtff_cli.front_door.readiness import get
from rtff_cli.launcher.errors import LaunchError
from rtff_lobby.links import qr_svg
from rtff_web import STATIC_ROOT
from tests.support.push_service import REMINDERS
from tests.support.waiting import eventually
from tests.web.devices import SMALL_PHONE, TV, Device
from tests.web.games import PushedMatch, Table
from tests.web.own_proxy import free_address, own_proxy

ROOT_ABSOLUTE = {
    ".js": r"""(\bfetch\(|location\.(assign|replace)\(|State\([^()]*"", )(?!at\(|["`]#)"""
    r"""|location\.(origin|host|pathname|href\s*=[^=])"""
    r"""|(\bfrom |\b(import|open|URL|register|importScripts)\(|\.(href|src) = )["`]/""",
    ".css": r"""(url\(|@import )["']?/""",
    ".json": r'"/',
    ".html": r'(?<!href)(?<!src)(?<!virtual)="/',
    ".svg": r'href="/',
}
# Those that know where the app is, and how many times they show it.
KNOWING = {"core/address.js": 3, "core/router.js": 1, "app.js": 1, "worker.js": 1}


def test_the_client_names_no_address_from_the_root():
    found = {}
    for file in Path(STATIC_ROOT).rglob("*.*"):
        if file.suffix in ROOT_ABSOLUTE and (
            uses := re.findall(ROOT_ABSOLUTE[file.suffix], file.read_text())
        ):
            found[file.relative_to(STATIC_ROOT).as_posix()] = len(uses)
    assert found == KNOWING, "use core/address.js in scripts, and relative addresses elsewhere"


def test_the_path_is_read_from_the_setting_or_refused_by_name():
    def path(url):
        return public_path({"RTFF_PUBLIC_URL": url})

    assert path("") == path("https://example.org/") == path("example.org:8443") == ""
    assert path(" https://example.org:8443/games/rtff-1.0/ ") == "/games/rtff-1.0"
    for bad in ("/a b", '/a"', "/rtff?x=1", "/../x", "//x", "/docs"):
        with pytest.raises(LaunchError, match="RTFF_PUBLIC_URL"):
            path(f"https://example.org{bad}")


def test_everything_works_whether_the_proxy_takes_the_path_off_or_not(make_stack, browser, tmp_path):
    taking_off, passing_on = free_address(), free_address()
    url, other_url = f"http://{taking_off}/rtff", f"http://{passing_on}/rtff"
    stack = make_stack(env={"RTFF_PUBLIC_URL": url})
    ann = Device(browser, url, SMALL_PHONE, service_workers="allow")
    laptop = Device(browser, other_url, TV)
    with (
        own_proxy(tmp_path, {taking_off: f"{stack.url}/", passing_on: stack.url}),
        closing(Client(url)) as api,
        closing(ann.context),
        closing(laptop.context),
    ):
        match = PushedMatch(api.as_(stack.operator_token))
        table = Table(api, match.id, "Bo")
        link = f"{url}/j/{table.code}"
        assert api.request("GET", f"/v1/lobbies/{table.code}/qr.svg").data == qr_svg(link)
        assert table.host.post(f"{REMINDERS}/calendar")["calendar_url"].startswith(f"{url}/v1/")
        assert f'"og:url" content="{link}"' in get(passing_on, f"/rtff/j/{table.code}")[1].decode()
        assert api.get("/v1/openapi.json")["servers"] == [{"url": "/rtff"}]

        ann.open(f"{link}.").page.get_by_label("Your name").fill("Ann")
        ann.tap("Join the game")
        ann.sees("Waiting for Bo to start")
        assert ann.page.url == link
        ann.tap("Menu")
        ann.sees(f"{taking_off}/rtff/tv/{table.code}")
        ann.tap("Close")
        laptop.open(f"{other_url}/tv/{table.code}").sees("Ann")
        eventually(lambda: laptop.page.locator("img.qr").evaluate("(picture) => picture.naturalWidth"))
        # The draft's own files are at /rtff/rtff/, and only a stream says that it has begun.
        table.start()
        for each in (ann, laptop):
            each.sees("Pick 1 of")

        ann.page.get_by_role("link", name="Home").click()
        expect(ann.page).to_have_url(f"{url}/")
        chrome = ann.context.new_cdp_session(ann.page)
        manifest = chrome.send("Page.getAppManifest")["manifest"]
        assert manifest["id"] == manifest["startUrl"] == manifest["scope"] == f"{url}/"
        errors = chrome.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {each["errorId"] for each in errors} <= {"in-incognito"}
        assert ann.page.evaluate("navigator.serviceWorker.ready.then((each) => each.scope)") == f"{url}/"
        ann.open(f"{url}/").sees("Play a replay now")
        ann.context.set_offline(True)
        ann.open(f"{url}/").sees("Can’t reach the server")
        kept = "caches.open('rtff').then((cache) => cache.keys()).then((all) => all.map((each) => each.url))"
        assert [each for each in ann.page.evaluate(kept) if "/v1/" in each] == []

        laptop.open(f"{other_url}/console").page.get_by_label("Operator’s token").fill(stack.operator_token)
        laptop.tap("Sign in")
        laptop.sees("Harbour Town")
        laptop.open(f"{other_url}/docs").sees("/v1/lobbies")
        assert ann.faults + laptop.faults == []

        # The address that `rtff up` prints leads in as well.
        laptop.open(f"{stack.url}/rules").sees("How to play")
        expect(laptop.page).to_have_url(f"{stack.url}/rtff/rules")
