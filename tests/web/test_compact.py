"""The web client folds a compact stream just as the Python client does, which is checked against reads."""

import json
from pathlib import Path

import rtff_web
from rtff_cli.client import parse_events
from rtff_cli.compact_stream import CompactGame
from tests.scoring.engine.rtff.live import RESERVE_SEED, THE_SHEET, LiveGame
from tests.scoring.games.rtff.relayed import RelayedGame

FOLD = """async ([source, events]) => {
    const { unpack } = await import(URL.createObjectURL(new Blob([source], { type: "text/javascript" })));
    let [view, ...rest] = JSON.parse(events);
    return JSON.stringify(rest.map(([id, items]) => {
        const { age, words, sheet, ...shown } = (view = unpack(view, items, +id));
        return shown;
    }));
}"""


def test_every_event_of_a_nasty_game(browser, monkeypatch):
    live = LiveGame(3, corrections=True)
    game = RelayedGame(monkeypatch, THE_SHEET, live.managers, live.seed, RESERVE_SEED)
    phone = game.connect(live.managers[0])
    game.announce()
    commands = [each for each, refusal in zip(live.commands, live.refusals, strict=True) if not refusal]
    for position, event in enumerate(live.match.events):
        game.store(*(each for each in commands if each.after == position), event)
        game.relay()
        game.wait(3)

    state, *events = parse_events(phone.frames)
    python, expected = CompactGame(), []
    python.take(state)
    for event in events:
        python.news = []
        python.take(event)
        expected.append({**python.view, "sheet": None, "news": python.news})
    source = Path(rtff_web.STATIC_ROOT, "rtff", "compact.js").read_text()
    sent = json.dumps([state.data, *([each.id, each.data] for each in events)])
    shown = json.loads(browser.new_page().evaluate(FOLD, [source, sent]))
    assert [{**each, "sheet": None} for each in shown] == expected
    assert {"action", "reversal", "card_played"} <= {item["kind"] for each in shown for item in each["news"]}
