"""Totally Football as people play it: on phones, from the touchline and on a TV."""

import json
import re
from contextlib import contextmanager
from datetime import UTC, datetime, timedelta

import pytest
from playwright.sync_api import expect

from tests.support.waiting import eventually
from tests.web.football import FootballRoom, write_decks

MARKUP = "<img src=x onerror=alert(1)><b>Cy"
RIGHT_TO_LEFT = "عبد الرحمن بن محمد بن خلدون"
MOST_DEALS = 40
WORKER = "scoring-worker.1"
KEEP_HEADINGS = """window.headings = new Set();
new MutationObserver(() => headings.add(document.querySelector(".duel h2")?.textContent))
    .observe(document.body, { childList: true, characterData: true, subtree: true })"""
# As the second of a double tap does, or one that was meant for a window that has just closed.
TAP_THE_MOMENT_IT_ASKS = """(title) => new MutationObserver((_, observer) => {
    if (document.querySelector(".dock h2").textContent !== title) return;
    observer.disconnect();
    window.tapped = document.querySelector(".dock .primary");
    tapped.click();
}).observe(document.body, { childList: true, subtree: true })"""


@pytest.fixture(scope="module")
def stack(make_module_stack, tmp_path_factory):
    return make_module_stack(env={"RTFF_DECKS": str(write_decks(tmp_path_factory.mktemp("decks")))})


def dealt_for_the_story(api):
    """A knockout for three, dealt until each holds the chaos cards that they will play. Most deals do."""
    for _ in range(MOST_DEALS):
        room = FootballRoom(api, "Ann", "Bartholomew", MARKUP, traits=False, break_seconds=0)
        view = room.start().draft_stars().match()
        first = view["ball"]["manager"]
        [second] = {side["manager"] for side in view["sides"]} - {first}
        [onlooker] = set(room.clients) - {first, second}
        if (
            "red_card" in room.chaos_kinds(first)
            and "varcical" in room.chaos_kinds(second)
            and room.chaos_kinds(onlooker).count("red_card") >= 2
        ):
            return room, (first, second, onlooker)
    raise AssertionError(f"none of {MOST_DEALS} deals suits")


@contextmanager
def clocks_stopped(stack):
    """A window lasts 30 seconds at most, which a slow machine could miss. Only the worker ends one."""
    stack.kill(WORKER, restart=False)
    try:
        yield
    finally:
        stack.revive(WORKER)


def shoot(attacker, defender):
    attacker.attack("Shoot")
    for each in (attacker, defender):
        each.choose("Your secret card")


def assert_sums_are_spelled_out(device, view):
    names = {each["id"]: each["name"] for each in view["managers"]}
    duel = view["duel"] or view["last_duel"]
    for side in (duel["attack"], duel["defence"]):
        shown = device.page.get_by_role("group", name=names[side["manager"]], exact=True)
        terms = [f"{part['value']:+}".replace("-", "−").replace("+0", "0") for part in side["parts"]]
        expect(shown.locator("li > b")).to_have_text([terms[0].lstrip("+"), *terms[1:]])
        expect(shown.locator(".equals > b")).to_have_text(str(side["total"]).replace("-", "−"))


def assert_shows_no_hand(device):
    expect(device.page.locator(".tray, .pick, .action-card")).to_have_count(0)
    assert "Face down:" not in device.page.locator("main").text_content()


def kick_off(first, second, onlooker):
    # With a bye, the third manager starts at the fixtures, and chooses to watch.
    onlooker.device.page.get_by_role("link", name="Tap to watch").click()
    onlooker.device.sees("Join in to play your chaos cards")
    first.is_asked("Choose your keeper")
    first.device.sees("A match is 10 duels and one last shot", ".coach")
    first.device.check("football-keeper")
    for each in (first, second):
        each.choose("Choose your keeper")


def a_secret_card_and_a_red_card_that_is_cancelled(room, screen, first, second, onlooker):
    first.is_asked("Your attack")
    for offer in ("Pass", "Dribble", "Long pass −1", "Shoot −2"):
        expect(first.dock.get_by_role("button", name=offer, exact=True)).to_be_visible()
    first.device.sees("Choose an action, then who does it", ".coach")
    first.device.check("football-attack")
    onlooker.device.check("football-touchline")
    first.attack("Shoot")
    first.is_asked("Your secret card")
    first.select()
    first.device.check("football-card")
    first.confirm()
    first.device.sees("Face down:")
    for device in (second.device, screen):
        device.sees("Card face down")
        assert "Face down:" not in device.page.locator("main").text_content()
    assert_shows_no_hand(screen)
    screen.check("football-tv-face-down")
    second.choose("Your secret card")
    onlooker.confirm("Join in")
    assert_sums_are_spelled_out(second.device, room.match())
    second.device.sees("6 beats 1")
    onlooker.select("Red Card")
    onlooker.device.check("football-onlooker")
    onlooker.confirm(f"Help {first.name}")
    second.is_asked("React")
    second.device.sees(f"Played by {onlooker.name} for {first.name}")
    second.device.check("football-reaction")
    screen.check("football-tv-reaction")
    second.choose("React", "VARcical")
    screen.sees("Red Card is cancelled")
    screen.sees("0–0", within=".tally")


def a_goal_each_by_red_card(screen, first, second, onlooker):
    shoot(second, first)
    first.device.sees("Duel 1: you lostshoot 3 −2 = 1 v save 6", within=".last-duel")
    onlooker.device.page.evaluate(TAP_THE_MOMENT_IT_ASKS, "The reveal")
    onlooker.carry_on("Any chaos")
    onlooker.is_asked("The reveal")
    assert onlooker.device.page.evaluate("tapped.textContent") == "Carry on"
    onlooker.select("Red Card")
    onlooker.confirm(f"Help {second.name}")
    onlooker.pass_every_window()
    for each in (first, second):
        each.carry_on("React")
    second.device.sees("1–0", within=".tally")
    first.device.sees("0–1", within=".tally")
    first.device.sees("A Red Card decides it")
    screen.check("football-tv-goal")

    shoot(first, second)
    first.choose("The reveal", "Red Card")
    first.carry_on("Card played")
    second.carry_on("React")
    screen.sees("1–1", within=".tally")
    first.device.check("football-goal")


def seven_duels_with_no_window_and_added_time(room, first, second):
    """The tenth duel is a shot, which leaves the ball in build-up."""
    players = {each.id: each for each in (first, second)}
    first.pass_every_window()
    room.move(second.id, {"type": "auto_pass", "on": True})
    second.device.sees("Duel 4 of 10")
    second.attack("Pass")
    first.is_asked("Defend")
    expect(first.dock).to_contain_text("Your ringed number goes against their total")
    first.device.tap("No tips")
    expect(first.dock).to_contain_text("A tie is enough.")
    first.device.check("football-defend")
    first.choose("Defend")
    view = room.play_until(lambda view: view["period"] == "added_time", action="shot")

    first.device.page.evaluate(KEEP_HEADINGS)
    players[view["ball"]["manager"]].choose("One last shot")
    first.is_asked("Added time")
    expect(first.device.page.locator(".duel > h2")).to_contain_text("Shoot ·")
    first.device.check("football-added-time")
    for each in players.values():
        each.is_asked("Added time")
        each.confirm("Roll the die")
    first.device.sees("kicks first", within=".duel")
    shot, outcome, penalties = first.device.page.evaluate("[...headings]")[-3:]
    assert (shot[:7], outcome[:11], penalties[:10]) == ("Shoot ·", "Added time:", "Penalties:")


def a_shoot_out_in_the_order_tapped(room, screen, first, second):
    """Gives the winner and the loser."""
    players = {each.id: each for each in (first, second)}
    first.is_asked("Order your takers")
    takers = first.dock.locator(".pick")
    wanted = [takers.nth(place).get_by_role("img").get_attribute("aria-label") for place in (2, 0)]
    for place in (2, 0):
        takers.nth(place).click()
    expect(takers.nth(0)).to_contain_text("2nd")
    first.device.check("football-order")
    for each in players.values():
        each.confirm("Use this order")
    view = room.match()
    squad = {card["id"]: card["name"] for card in view["squads"][first.id]}
    order = view["shoot_out"]["orders"][first.id]
    assert [squad[each] for each in order[:2]] == [label.split(",")[0] for label in wanted]
    players[view["ball"]["manager"]].confirm("Shoot")
    view = room.play_until(lambda view: view["last_duel"]["number"] == 15)
    expect(first.device.page.locator(".kick")).to_have_count(4)
    assert_sums_are_spelled_out(first.device, view)
    first.device.check("football-penalties")
    screen.check("football-tv-penalties")
    first.device.tap("All duels")
    told = first.device.sheet.get_by_role("heading", level=3)
    expect(told).to_have_count(15)
    expect(told).to_contain_text(["Penalty 4: ", "Added time: ", "Duel 3: Goal!", "Duel 1: "])
    expect(first.device.sheet.locator(".verdict").last).to_have_text("6 beats 1")
    first.device.check("football-history")
    first.device.tap("Close")
    view = room.play_until(lambda view: view["result"])

    winner = players.pop(view["result"]["winner"])
    [loser] = players.values()
    winner.device.sees("You win!")
    screen.sees(f"{winner.name} wins", within=".final")
    screen.check("football-tv-full-time")
    assert_shows_no_hand(screen)
    score = view["result"]["shoot_out"]
    loser.device.sees(f"{score[winner.id]}–{score[loser.id]} on penalties")
    loser.device.check("football-full-time")
    return winner, loser


def test_two_phones_play_to_penalties_while_a_third_plays_chaos_cards(stack, api, phone, tv):
    room, ids = dealt_for_the_story(api)
    with clocks_stopped(stack):
        first, second, onlooker = (room.manager(phone(), each) for each in ids)
        screen = tv().open(f"/tv/{room.code}")
        kick_off(first, second, onlooker)
        a_secret_card_and_a_red_card_that_is_cancelled(room, screen, first, second, onlooker)
        a_goal_each_by_red_card(screen, first, second, onlooker)
        seven_duels_with_no_window_and_added_time(room, first, second)
        winner, loser = a_shoot_out_in_the_order_tapped(room, screen, first, second)
        for device in (screen, loser.device):
            device.sees(MARKUP, within=".commentary")
            expect(device.page.locator("main img")).to_have_count(0)
    assert first.device.buzzes >= 6

    # The final begins. Its players and the TV are taken there; the loser leaves when ready.
    eventually(lambda: len(room.room()["games"]) == 2 and room.live_games(), timeout=120)
    for each in (winner, onlooker):
        each.is_asked("Choose your keeper")
    expect(screen.page.get_by_role("heading", level=1)).to_have_text("Final")
    loser.device.page.get_by_role("link", name="Continue").click()
    loser.device.sees("Tap to watch")


def test_stars_are_drafted_by_select_then_confirm_on_a_phone_whose_clock_is_wrong(api, phone, tv):
    room = FootballRoom(api, MARKUP, "Ann", format="head_to_head").start()
    view = room.host.get(room.draft_path)
    late = phone()
    late.page.clock.set_system_time(datetime.now(UTC) - timedelta(hours=3))
    mine = room.manager(late, view["order"][0])
    other = room.manager(phone(), view["order"][1]).device
    screen = tv().open(f"/tv/{room.code}")
    stars = [star["name"] for star in view["footballers"]]

    late.sees("Your pick")
    late.sees("Take turns to add stars to your squad", ".coach")
    assert 30 < int(late.page.get_by_role("timer").text_content()) <= 120
    for starter in room.clients[mine.id].get(room.draft_path)["starters"]:
        expect(late.page.get_by_role("img", name=starter["name"])).to_be_visible()
    expect(screen.page.locator(".footballer-card")).to_have_count(len(stars))

    other.tap(stars[1])
    other.tap("Queue")
    eventually(lambda: room.clients[view["order"][1]].get(room.draft_path)["queue"])
    late.tap(stars[0])
    late.check("football-draft")
    assert room.host.get(room.draft_path)["picks"] == []
    late.tap(re.compile("^Draft "))
    expect(other.button(stars[0])).to_be_disabled()
    other.sees(f"you get {stars[1].split()[-1]}.")
    assert other.buzzes == 1
    other.check("football-draft-queue")
    screen.check("football-tv-draft")

    room.draft_stars()
    mine.is_asked("Choose your keeper")
    assert 30 < int(late.page.get_by_role("timer").text_content()) <= 120
    late.sees(MARKUP, within=".tally")


def test_a_match_is_played_by_keyboard_and_caught_up_after_a_break(api, phone):
    room = FootballRoom(api, "Ann", "Bob", format="head_to_head", best_of=1).start().draft_stars()
    view = room.play_until(lambda view: view["stage"] == "attack")
    ann = room.manager(phone(), view["ball"]["manager"])
    page = ann.device.page

    def tab_to_and_enter(target):
        for _ in range(30):
            if target.evaluate("(el) => el === document.activeElement"):
                return page.keyboard.press("Enter")
            page.keyboard.press("Tab")
        raise AssertionError("Tab never reached it")

    expect(page.locator(":focus")).to_contain_text("Your attack")
    tab_to_and_enter(ann.dock.get_by_role("button", name="Shoot −2"))
    tab_to_and_enter(ann.dock.get_by_role("group", name="Shoot").get_by_role("button").first)
    tab_to_and_enter(ann.dock.locator(".primary:enabled"))
    expect(page.locator(":focus")).to_contain_text("Your secret card")
    expect(page.get_by_role("log")).to_contain_text(f"shoots for {ann.name}")

    ann.device.context.set_offline(True)
    ann.device.sees("Reconnecting")
    room.play_until(lambda view: view["duels_left"] == 7)
    ann.device.context.set_offline(False)
    ann.device.sees("Duel 4 of 10")
    told = [item["text"] for item in room.match()["news"]]
    expect(page.get_by_role("log").locator("p")).to_have_text(told[::-1])

    watcher = phone().open(f"/watch/{room.code}")
    watcher.sees("Duel 4 of 10")
    assert_shows_no_hand(watcher)
    watcher.check("football-spectator")

    room.play_until(lambda view: view["result"])
    page.get_by_role("link", name="Continue").click()
    ann.device.sees("Champion")


def test_a_knockout_for_two_is_one_match_and_then_a_rematch(api, phone):
    room = FootballRoom(api, "Ann", RIGHT_TO_LEFT)
    ann = room.seat(phone())
    ann.sees("One matchA knockout if three or more play", ".setup")
    ann.check("one-match-room")
    ann.tap("Add a bot")
    ann.sees("KnockoutLose and you’re out", ".setup")
    [bot] = [each for each in room.room()["members"] if each["bot"]]
    room.host.delete(f"/v1/lobbies/{room.code}/members/{bot['id']}")

    room.start().draft_stars()
    expect(ann.page.get_by_role("heading", level=1)).to_have_text("Totally Football")
    room.play_until(lambda view: view["result"])
    expect(ann.button("Rematch")).to_be_visible()
    # Unless it is isolated, the name takes the score after it to its left.
    ann.sees(f"\u2068{RIGHT_TO_LEFT}\u2069 0", ".told-full_time")
    ann.check("one-match-full-time")
    ann.page.reload()
    ann.sees("Winner", ".champion")
    expect(ann.page.locator(".rounds h2")).to_have_text("The match")
    ann.check("one-match-result")
    ann.tap("Rematch")
    ann.sees("2 of 16", ".people")


def test_a_manager_whose_time_runs_out_is_told_so(api, phone):
    room = FootballRoom(api, "Ann", "Bob", format="head_to_head", best_of=1, move_seconds=5, window_seconds=0)
    ann = room.manager(phone(), room.sessions[0]["id"])
    room.start().draft_stars()
    ann.device.was_told(" in goal for Ann.")
    ann.device.sees("Time is up: the clock chooses ", ".commentary")

    notice = "async (given) => (await import('/football/advice.js')).clockNotice(...given)"
    hand = [{"id": "a", "stat": "pass", "value": 2}, {"id": "b", "stat": "save", "value": 1}]
    now, before = {"view": {"you": {"action_cards": hand[1:]}}}, {"you": {"action_cards": hand}}
    told = ann.device.page.evaluate(notice, [{"text": "Time is up."}, now, before])
    assert told == "Time is up. It is +2 pass."


def test_the_advice_on_ties_knows_home_advantage(phone):
    advise = """async (cases) => {
        const { onTies } = await import("/football/advice.js");
        return cases.map(([manager, wins_ties]) =>
            onTies({ view: { ball: { manager }, wins_ties }, me: { id: "Ann" }, name: String }).trim());
    }"""
    cases = [["Ann", None], ["Bo", None], ["Ann", "Ann"], ["Bo", "Bo"]]
    assert phone().open("/manifest.json").page.evaluate(advise, cases) == [
        "A tie loses.",
        "A tie is enough.",
        "A tie is enough: you have Home Advantage.",
        "A tie loses: Bo has Home Advantage.",
    ]


def test_how_to_play_is_drawn_from_the_servers_rules(api, phone):
    rules = api.get("/v1/rules/totally-football")
    rules["traits"]["playmaker"]["text"] = "Changed on the server."
    device = phone()
    device.page.route("**/v1/rules/totally-football", lambda route: route.fulfill(body=json.dumps(rules)))
    FootballRoom(api, "Ann").seat(device).tap("Menu")
    device.tap("How to play")
    topics = {
        "Basics": rules["how_to_play"],
        "Pitch": [*rules["zones"].values(), *rules["actions"].values()],
        "Traits": rules["traits"].values(),
        "Chaos": rules["chaos_cards"].values(),
    }
    for topic, entries in topics.items():
        device.tap(topic)
        for entry in entries:
            device.sees(entry["text"], within="dialog")
    device.check("football-rules")
    for kind in rules["chaos_cards"]:
        expect(device.page.locator(f"symbol#chaos-{kind}")).to_have_count(1)


def test_a_league_with_penalties_after_any_draw_counts_them_apart(api, phone, tv):
    room = FootballRoom(api, "Ann", "Bartholomew", format="round_robin", traits=False)
    ann, bo = room.seat(phone()), room.seat(phone(), 1)
    ann.tap("Change the format")
    ann.tap("Penalties", exact=True)
    ann.tap("The host’s opponent")
    expect(ann.button("The host’s opponent", pressed=True)).to_be_visible()
    ann.check("setup-penalties")
    bo.sees("The host’s opponent attacks first · Penalties after any draw", ".setup")
    bo.check("room-penalties")

    assert room.start().draft_stars().match()["ball"]["manager"] == room.sessions[1]["id"]
    result = room.play_until(lambda view: view["result"])["result"]
    assert result["shoot_out"]
    for name, device in (
        ("phone", ann.open(f"/j/{room.code}/table")),
        ("tv", tv().open(f"/tv/{room.code}/table")),
    ):
        winner, loser = (device.page.locator(".league tbody tr").nth(row).locator("td") for row in (0, 1))
        expect(winner).to_have_text(["1", "0", "1", "0", "0", "0", "2"])
        expect(loser).to_have_text(["1", "0", "0", "1", "0", "0", "1"])
        device.check(f"league-penalties-{name}")
