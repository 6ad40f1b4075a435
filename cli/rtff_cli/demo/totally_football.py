"""A four-bot knockout. Each bot is an ordinary guest, and decides from its own view alone."""

import json
import time
from typing import Any

import click
import msgspec
from rich.console import Console

from rtff_cli.client import ApiError, Client
from rtff_cli.terminal import plain
from rtff_scoring.engine.totally_football import bot
from rtff_scoring.engine.totally_football.rulesets import ruleset
from rtff_scoring.engine.totally_football.view import Board, Hand, View

NAMES = ("Amber Bot", "Cobalt Bot", "Jade Bot", "Ruby Bot")
MOST_SECONDS = 300
_LINE_SECONDS = 0.3
_STYLES = {"goal": "bold green", "chaos_played": "magenta", "full_time": "bold"}
_TOLD = (*_STYLES, "kick_off", "save", "chaos_cancelled", "added_time", "shoot_out", "penalty")
# Matches in parallel are played one after the other, so their clocks are as long as a room allows.
_ROOM = {"kind": "totally-football", "format": "knockout", "move_seconds": 120, "window_seconds": 30}


def play(client: Client, as_json: bool) -> None:
    console = Console(stderr=as_json, highlight=False, soft_wrap=True)
    guests = [client.as_(None).post("/v1/guests", {"name": name}) for name in NAMES]
    bots = {guest["id"]: client.as_(guest["token"]) for guest in guests}
    names = {guest["id"]: guest["name"] for guest in guests}
    host, *others = bots.values()
    code = host.post("/v1/lobbies", _ROOM | {"break_seconds": 0})["code"]
    for other in others:
        other.post(f"/v1/lobbies/{code}/members")
    host.post(f"/v1/lobbies/{code}/start")
    console.print(plain(f"Totally Football: a knockout for four in room {code}.", "bold"))
    _draft(bots, f"/v1/star-drafts/{code}", console)

    records: dict[str, Any] = {}
    give_up_at = time.monotonic() + MOST_SECONDS
    while not (room := host.get(f"/v1/lobbies/{code}"))["champions"]:
        if time.monotonic() > give_up_at:
            raise click.ClickException(f"Room {code} has no champion after {MOST_SECONDS} seconds.")
        for game in room["games"]:
            if game["code"] not in records:
                path = f"/v1/duels/{game['code']}"
                _play_match(bots, path, console, _LINE_SECONDS if console.is_terminal and not as_json else 0)
                records[game["code"]] = host.get(f"{path}/record")
        time.sleep(0.05)
    [champion] = room["champions"]
    console.print()
    console.print(plain(f"{names[champion]} is the champion.", "bold yellow"))
    if as_json:
        click.echo(json.dumps({"champion": champion, "matches": list(records.values())}))


def _draft(bots: dict[str, Client], path: str, console: Console) -> None:
    anybody = next(iter(bots.values()))
    while (draft := anybody.get(path))["status"] == "open":
        manager = bots[draft["on_clock"]]
        manager.post(
            f"{path}/picks", {"pick": draft["pick"], "footballer": manager.get(path)["next_automatic"]}
        )
    stars = {star["id"]: star["card"]["name"] for star in draft["footballers"]}
    for each in draft["managers"]:
        picked = [stars[pick["footballer"]] for pick in draft["picks"] if pick["manager"] == each["id"]]
        console.print(plain(f"  {each['name']} drafts {', '.join(picked)}."))


def _play_match(bots: dict[str, Client], path: str, console: Console, pause: float) -> None:
    anybody, seq = next(iter(bots.values())), 0
    match = anybody.get(path)
    players = [each["name"] for each in match["managers"] if each["role"] == "player"]
    console.print()
    console.print(plain(f"{match['label']}: {' v '.join(players)}", "bold cyan"))
    while True:
        match = anybody.get(path, since=seq)
        seq = match["seq"]
        for news in match["news"]:
            if news["type"] in _TOLD:
                console.print(plain(f"  {news['text']}", _STYLES.get(news["type"], "")))
                time.sleep(pause)
        if match["status"] == "finished":
            return
        for manager in match["waiting"]:
            _move(bots[manager], manager, path)


def _move(client: Client, manager: str, path: str) -> None:
    seen = client.get(path)
    if manager in seen["waiting"]:
        board = msgspec.convert(seen, Board)
        move = bot.choose(View(board, msgspec.convert(seen, Hand), ruleset(board.rules_version)))
        try:
            client.post(f"{path}/moves", msgspec.to_builtins(move))
        except ApiError as error:
            if error.code not in ("stale_move", "not_your_move", "match_over"):  # The clock got there first.
                raise
