"""A first game on a small phone, in which every number explains itself."""

from playwright.sync_api import expect

from tests.feed_ingest.feeds import await_totals, event, push
from tests.web.devices import SMALL_PHONE
from tests.web.games import PushedMatch, Table

DEALT = ("double_down", "gamble", "time_warp")
RIVAL = "سلمى الخطيب"


def test_every_number_explains_itself(api, operator, device):
    others = [card["id"] for card in api.get("/v1/rules")["cards"] if card["id"] not in DEALT]
    match = PushedMatch(operator)
    table = Table(api, match.id, "Ann", RIVAL, house_rules={"cards_out": others, "worth": {"goal": 50}})
    table.start().draft(["h9", "h6"], ["a9", "a10"])
    ann = table.seat(device(SMALL_PHONE))
    tip, feed = ann.page.get_by_label("Tip"), ann.page.locator(".feed")

    def play(card, **aim):
        table.host.post(f"/v1/games/{table.code}/plays", {"card": card, **aim})

    def receipt_of(line, *texts):
        ann.tap(line)
        for text in texts:
            ann.sees(text, "dialog")
        ann.tap("Close")

    expect(tip).to_contain_text("earns or costs you points")
    ann.tap("Got it")
    expect(tip).to_contain_text("Your cards are at the bottom")
    match.kick_off()
    match.does("h9", "goal", "tackle")
    await_totals(table, 53, 0)
    play("time_warp", footballer="h9")
    expect(tip).to_contain_text("Tap your total")
    ann.tap("No tips")

    play("gamble", footballer="h6", call="goal")
    match.does("a11", "goal")
    (mistake,) = match.does("h5", "goal")
    ann.sees("2–1", ".score")
    match.send("retraction", retracts=mistake)
    ann.was_told("Goal taken back: Dunne")
    play("double_down", footballer="h6")
    match.does("h6", "pass", "pass", "tackle")
    match.does("a9", "goal", "goal_chalked_off")
    match.does("h11", "assist")
    await_totals(table, 61, 0)
    table.host.post(f"/v1/games/{table.code}/subs", {"off": "h9", "on": "h11"})
    match.does("h11", "pass")
    # Enough that none of it is among the news with which a stream opens.
    push(match, *(event("clock", match.at) for _ in range(45)))
    await_totals(table, 56, 0)
    ann.page.reload()

    expect(ann.page.locator(".squad .tile .lines")).to_have_text(["JansenFW · 1 pt", "ØdegaardMF · 10 pts"])
    expect(ann.page.locator(".squad .rest .amount")).to_have_text("+45")
    expect(tip).to_have_count(0)
    ann.tap("Big", exact=True)
    for told in ("Goal: Hakimi", "Goal: Vidal", "Goal taken back: Dunne", "Goal chalked off: Tanaka"):
        expect(feed).to_contain_text(told)
    receipt_of("Goal chalked off", "Tanaka’s goal at 1′ was chalked off", "Goal+50Undone−50")
    ann.tap("Mine", exact=True)
    receipt_of(
        "TIME WARP: Hakimi", "went back to Hakimi’s tackle", "It comes to+6Less what it had paid−3For you+3"
    )
    receipt_of("GAMBLE lost", "You bet that the match’s next goal would be Ødegaard’s, but it was Vidal’s.")
    receipt_of("Sub: Jansen for Hakimi", "You took off Hakimi and brought on Jansen", "The cost of a sub−6")
    receipt_of("You played DOUBLE DOWN", "For you+5")

    ann.tap("1st · 56 pts")
    subtotals = ann.sheet.locator(".account :is(.subtotal, tfoot) td")
    expect(subtotals).to_have_text(["+56", "+10", "+1", "−5", "−6", "+56"])
    ann.sees("Pass × 2+1 each+2", ".account")
    match.does("h6", "pass")
    expect(subtotals).to_have_text(["+56", "+12", "+1", "−5", "−6", "+58"])
    ann.check("total-receipt")
    ann.tap("Close")
    ann.tap("Menu")
    ann.tap("How to play")
    ann.sees("a goal is +55 with its shot on target", "dialog")

    ann.page.route("**/recap", lambda route: route.fulfill(status=500, json={"status": 500}), times=2)
    match.does("a10", "goal", "shot_on_target", "tackle")
    match.send("full_time")
    ann.sees("Fetching the story")
    ann.sees("The race", ".story")
    ann.sees("share it", ".headline")
    expect(ann.page.locator(".podium p")).to_have_text(["Joint 1st58 pts"])
    expect(ann.page.locator(".podium .icon")).to_have_count(0)
    expect(ann.page.locator(".standings .place")).to_have_text(["=1", "=1"])
    ann.check("joint-first")
