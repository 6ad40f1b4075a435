"""Holds a finished game against what its clients were told."""

import json

import msgspec

from rtff_scoring.engine.rtff.audit import BadRecord, audit, read_record
from tests.cli.commands import rtff
from tests.faults.rebuilding import commands_of, rebuild
from tests.support.waiting import eventually

_SETTLING_SECONDS = 120
# Once a stream has the read's `seq`, nothing else that it lacks can be long in coming.
_LAST_UPDATE_SECONDS = 10


def check_games(rooms, evidence, folder):
    """Leaves each rebuilt record in `folder`."""
    files = {}
    for room in rooms:
        with evidence.guarding(f"checking {room.code}"):
            _wait_for_the_result(room)
            for screen in room.screens:
                check_stream(screen, evidence)
            check_picks(room, evidence)
            _check_chat(room, evidence)
            record = rebuild(room)
            _check_commands_and_events(room, record, evidence)
            try:
                _check_receipts(room, record, evidence)
            except BadRecord as error:
                evidence.find("audit", f"{room.game}: what its clients were told makes no record. {error}")
                continue
            files[room] = folder / f"{room.code}.json"
            files[room].write_text(json.dumps(record))
    if files:
        verdicts = rtff("audit", "--json", *files.values()).stdout.splitlines()
        for room, verdict in zip(files, verdicts, strict=True):
            _check_result(room, json.loads(verdict), evidence)
            evidence.count("games")


def _wait_for_the_result(room):
    host = room.people[0]
    eventually(lambda: host.get(room.lobby)["status"] == "finished", timeout=_SETTLING_SECONDS, interval=0.25)


def check_stream(screen, evidence):
    """A room may still be hearing of full time, so each comparison is with a fresh read."""
    screen.stall(0)
    read = {}

    def is_level():
        read.update(screen.phone.get(screen.path, since=0))
        return screen.view["seq"] >= read["seq"]

    def is_equal():
        return is_level() and (_lasting(screen.view), screen.news) == (_lasting(read), read["news"])

    try:
        eventually(is_level, timeout=_SETTLING_SECONDS, interval=0.5)
        eventually(is_equal, timeout=0 if evidence.findings else _LAST_UPDATE_SECONDS, interval=0.5)
    except AssertionError:
        evidence.expect("streams", f"{screen.path}: the stream's view", _lasting(screen.view), _lasting(read))
        evidence.expect("streams", f"{screen.path}: the stream's news", screen.news, read["news"])


def _lasting(view):
    # A locked draft's stream has nothing more to tell, though a read of it still follows the match.
    passing = ("match", "footballers", "available") if view.get("status") == "locked" else ()
    return {name: value for name, value in view.items() if name not in ("news", "server_time", *passing)}


def check_picks(room, evidence):
    picks = room.people[0].get(room.draft)["picks"]
    made = [_only(each, "pick", "footballer", "manager") for each in picks if each["by"] == "manager"]
    evidence.expect("picks", f"{room.draft}: picks", made, room.picks)


def _check_chat(room, evidence):
    heard = [each["text"] for each in room.screens[3].news if each["kind"] == "chat"]
    evidence.expect("chat", f"{room.lobby}: chat", sorted(heard), sorted(room.chat))


def _check_commands_and_events(room, record, evidence):
    numbers = [command.number for command in commands_of(room)]
    evidence.expect("commands", f"{room.game}: the commands' numbers", numbers, [*range(1, len(numbers) + 1)])
    stored = room.people[0].get(f"{room.game}/record")
    # Clients see which cards they hold, but not the deal that brought each.
    logs = [[entry for entry in each["log"] if entry["type"] != "cards_dealt"] for each in (stored, record)]
    evidence.expect("commands", f"{room.game}: the server's record", *logs)


def _check_receipts(room, record, evidence):
    news = []
    audit(read_record(record), news)
    lines = [each for each in msgspec.json.decode(msgspec.json.encode(news)) if each["type"] == "line"]
    ledger = list(room.people[0].items(f"{room.game}/ledger", limit=1000))
    evidence.expect("audit", f"{room.game}: the ledger", ledger, lines)
    for screen in room.screens[:2]:
        streamed = [each for each in screen.news if each["type"] == "line"]
        evidence.expect("audit", f"{room.game}: the streamed ledger", streamed, lines)
    evidence.count("ledger lines", len(lines))

    # No table that anybody was shown on the way may differ from the sum of the lines up to it.
    shown = [*room.tables, *room.screens[0].tables.items(), *room.screens[1].tables.items()]
    totals, waiting = dict.fromkeys((each["id"] for each in room.managers), 0), lines[::-1]
    for seq, standings in sorted(shown, key=lambda table: table[0]):
        while waiting and waiting[-1]["seq"] <= seq:
            line = waiting.pop()
            totals[line["manager"]] += line["points"]
        evidence.expect("audit", f"{room.game}: the totals at seq {seq}", _column(standings, "total"), totals)
    evidence.count("tables shown", len(shown))


def _check_result(room, verdict, evidence):
    host = room.people[0]
    evidence.expect("audit", f"{room.game}: what the audit refused", verdict["refused"], [])
    told = {
        room.game: host.get(room.game)["standings"],
        room.lobby: host.get(room.lobby)["games"][0]["results"],
    }
    for path, table in told.items():
        evidence.expect("audit", f"{path}: totals", _column(table, "total"), verdict["totals"])
        evidence.expect("audit", f"{path}: places", _column(table, "place"), verdict["places"])


def _column(table, name):
    return {row["manager"]: row[name] for row in table}


def _only(item, *names):
    return {name: item[name] for name in names}
