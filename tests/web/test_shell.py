"""What holds for the whole client: its policy, installing it, its home and its rules."""

import re
from pathlib import Path

from playwright.sync_api import expect

import rtff_web
from tests.support.waiting import eventually
from tests.web import legibility
from tests.web.games import PushedMatch, Table

STATIC = Path(rtff_web.__file__).parent / "static"
IS_ALL_KEPT = """async () => {
    const loaded = performance.getEntriesByType("resource").map((each) => each.name);
    const needed = ["/", ...loaded.filter((url) => /\\.(js|css)$/.test(url))];
    return (await Promise.all(needed.map((url) => caches.match(url)))).every(Boolean);
}"""
SPOIL = """() => Object.entries({
    faint: "color: #222; background: #000",
    small: "font-size: 7px",
    wide: "width: 350px; text-align: end",
    rigid: "width: 80px; overflow: hidden; white-space: nowrap; letter-spacing: 0.3em",
}).forEach(([text, style]) => {
    const line = document.querySelector("main").appendChild(document.createElement("p"));
    [line.textContent, line.style.cssText] = [text, style];
})"""


def test_no_script_turns_text_into_markup():
    sinks = re.compile(r"innerHTML|outerHTML|insertAdjacentHTML|document\.write|\beval\(")
    assert [path.name for path in STATIC.rglob("*.js") if sinks.search(path.read_text())] == []


def test_the_policy_stops_inline_script_and_a_device_notices(phone):
    visitor = phone()
    policy = visitor.page.goto("/").headers["content-security-policy"]
    assert "default-src 'self';" in policy
    assert "unsafe" not in policy
    visitor.page.evaluate(
        "document.body.append(Object.assign(document.createElement('script'), { text: 'window.ran = 1' }))"
    )
    visitor.sees("Play a replay now")
    assert visitor.page.evaluate("window.ran") is None
    assert "Content Security Policy" in visitor.faults.pop()


def test_a_screen_that_is_hard_to_read_is_noticed(phone):
    visitor = phone().open("/tv")
    visitor.sees("Watch a game")
    visitor.page.evaluate(SPOIL)
    assert [each.split(":")[0] for each in legibility.violations(visitor.page)] == ["color-contrast"]
    found = "\n".join(legibility.layout_faults(visitor.page))
    assert 'as it is: 7.0 px text: main > p "small"' in found
    assert re.findall('(.*): cut off: main > p "wide"', found) == ["at 320 px"]
    assert re.findall('(.*): cut off: main > p "rigid"', found) == ["at 200% text"]


def test_right_to_left_names_are_isolated_apart_from_the_score_between_them(phone):
    draw = """async (text) => {
        const line = document.createElement("p");
        (await import("/core/dom.js")).render(line, text);
        return line.textContent;
    }"""
    sentence = "Full time: {0} 1, {1} 0. {0} wins."
    names = ["عبد الرحمن", "בן-דוד"]
    drawn = phone().open("/").page.evaluate(draw, sentence.format(*names))
    assert drawn == sentence.format(*(f"\u2068{name}\u2069" for name in names))


def test_points_are_written_to_the_quarter_and_one_is_singular(phone):
    write = "async (values) => values.map((await import('/ui/text.js')).inPoints)"
    written = phone().open("/").page.evaluate(write, [0, 0.5, 1, -1, 1.25, 12])
    assert written == ["0 pts", "½ pt", "1 pt", "\N{MINUS SIGN}1 pt", "1¼ pts", "12 pts"]


def test_back_closes_a_sheet_which_shows_my_turn_and_a_failed_page_recovers(api, operator, phone):
    dana = "\u05d3\u05e0\u05d4"
    table = Table(api, PushedMatch(operator).id, "Al Brown", "Alice", dana).start()
    path = f"/v1/drafts/{table.code}"
    draft = table.host.get(path)
    second = list(table.clients).index(draft["order"][1])
    me = phone().sign_in(table.sessions[second]).open("/")
    me.page.get_by_role("link", name="Rejoin").click()
    avatars = me.page.locator(".order .avatar")
    expect(avatars).to_have_count(6)
    assert set(avatars.all_text_contents()) == {"AB", "Al", f"\u2068{dana[:2]}\u2069"}

    me.tap("Menu")
    me.tap("How to play")
    expect(me.button("Your pick")).to_have_count(0)
    table.clients[draft["on_clock"]].post(f"{path}/picks", {"pick": 1, "footballer": "h9"})
    expect(me.button("Your pick")).to_be_in_viewport()
    me.check("turn-under-a-sheet")
    me.page.go_back()
    expect(me.sheet).to_have_count(0)
    assert me.page.url.endswith(f"/j/{table.code}")

    # A sheet that was closed by hand costs no Back.
    me.tap("Menu")
    me.tap("Your pick")
    expect(me.sheet).to_have_count(0)
    me.page.go_back()
    me.sees("Play a replay now")

    me.page.route("**/v1/**", lambda route: route.abort())
    me.page.route("**/football/rules.js", lambda route: route.abort())
    with me.page.expect_event("requestfailed", lambda request: request.method == "HEAD"):
        me.open("/rules/totally-football")
    me.sees("Can’t reach the server")
    me.page.unroute_all()
    me.sees("Footballers tire")


def test_it_can_be_installed_and_opens_offline_after_one_visit(phone):
    visitor = phone(service_workers="allow").open("/")
    visitor.sees("Play a replay now")
    chrome = visitor.context.new_cdp_session(visitor.page)
    assert chrome.send("Page.getAppManifest")["errors"] == []
    # A test's browser is always incognito.
    errors = chrome.send("Page.getInstallabilityErrors")["installabilityErrors"]
    assert {each["errorId"] for each in errors} <= {"in-incognito"}

    visitor.page.evaluate("navigator.serviceWorker.ready")
    eventually(lambda: visitor.page.evaluate(IS_ALL_KEPT))
    visitor.context.set_offline(True)
    visitor.page.reload()
    visitor.sees("Can’t reach the server")
    visitor.check("home-offline")


def test_home_lists_matches_in_local_time(operator, phone):
    PushedMatch(operator, kickoff="2001-05-26T15:00:00Z", competition="The Early Cup")
    visitor = phone(timezone_id="Asia/Tokyo").open("/")
    expect(visitor.button("The Early Cup").first).to_contain_text(re.compile(r"Sun,? 27 May, 0?0:00"))
    visitor.check("home")


def test_how_to_play_is_drawn_from_the_servers_rules(api, phone):
    rules = api.get("/v1/rules")
    reader = phone().open("/rules")
    reader.sees(rules["subs"]["text"])
    reader.check("rules")
    for topic, part in (("Points", "actions"), ("Cards", "cards"), ("Effects", "effects")):
        reader.tap(topic, exact=True)
        reader.sees(rules[part][0]["name"])
        shown = reader.page.locator("main").text_content()
        assert [each["id"] for each in rules[part] if each["text"] not in shown] == []
        reader.check(f"rules-{part}")
    reader.tap("Basics")
    reader.page.get_by_role("link", name="Totally Football").click()
    reader.sees(api.get("/v1/rules/totally-football")["how_to_play"][0]["text"])


def test_nothing_moves_for_somebody_who_asks_for_reduced_motion(phone):
    def animations(preference):
        visitor = phone(reduced_motion=preference).open("/")
        return visitor.page.locator(".fan svg").first.evaluate("(el) => getComputedStyle(el).animationName")

    assert (animations("no-preference"), animations("reduce")) == ("fan", "none")
