"""A game's record, put together from what its players and its provider were told.

A reply says where a play or sub stands in the log. Only the stream can say so of the draft's lock, of a
bot's moves and of a command that waited for a delayed feed; and only it tells what a CHAOS CARD drew.
"""

from collections import Counter, defaultdict
from typing import NamedTuple

_ASKED_FOR = ("manager", "card", "footballer", "call", "off", "on")


class Command(NamedTuple):
    number: int
    seq: int
    entry: dict


def rebuild(room):
    after = defaultdict(list)
    commands = commands_of(room)
    for number, seq, entry in commands:
        # `seq` counts the events and the commands so far.
        after[seq - number].append(entry)
        if entry["type"] == "draft_locked":
            after[seq - number] += _deals(room, commands, entry["at"])
    log = [*after[0]]
    for position, event in enumerate(room.provider.events, 1):
        log += [event, *after[position]]
    managers = [{"id": each["id"], "name": each["name"]} for each in room.managers]
    return {"format": 1, "match": room.provider.sheet, "managers": managers, "log": log}


def commands_of(room):
    kinds = ("draft_locked", "card_played", "manager_sub")
    notices = [each for each in room.screens[0].news if each["type"] == "notice" and each["kind"] in kinds]
    acknowledged = sorted(room.commands, key=lambda command: command[1]["id"])
    # An `id` is a command's number only until one has waited, since that one is stored twice.
    numbers = {notice["seq"]: number for number, notice in enumerate(notices, 1)}
    placed = [
        Command(numbers.get(reply["seq"], reply["id"]), reply["seq"], {**entry, "at": reply["at"]})
        for entry, reply in acknowledged
        if reply["state"] == "applied"
    ]
    applied = {command.seq for command in placed}
    waited = [
        entry
        for entry, reply in acknowledged
        if reply["state"] == "pending" and reply["id"] not in room.returned
    ]
    for number, notice in enumerate(notices, 1):
        if notice["kind"] == "draft_locked":
            entry = {"type": "draft_locked", "squads": _squads(room)}
        elif notice["manager"] in room.bots:
            entry = {"type": notice["kind"], **{name: notice[name] for name in _ASKED_FOR if name in notice}}
        elif waited and notice["seq"] not in applied:
            entry = waited.pop(0)
        else:
            continue
        placed.append(Command(number, notice["seq"], {**entry, "at": notice["at"]}))
    assert not waited, f"{room.game} neither took nor returned {waited}"

    draws = {
        each["seq"]: {x: each[x] for x in ("footballer", "effect")} for each in notices if "effect" in each
    }
    placed.sort(key=lambda command: command.number)
    return [Command(number, seq, entry | draws.get(seq, {})) for number, seq, entry in placed]


def _deals(room, commands, at):
    """All at once, since a player sees which cards they hold but not the deal that brought each."""
    dealt = {bot: Counter() for bot in room.bots} | room.dealt
    for _, _, entry in commands:
        if entry["type"] == "card_played" and entry["manager"] in room.bots:
            dealt[entry["manager"]][entry["card"]] += 1
    return [
        {"type": "cards_dealt", "at": at, "manager": manager, "cards": list(cards.elements())}
        for manager, cards in dealt.items()
    ]


def _squads(room):
    automatic = [pick for pick in room.screens[2].view["picks"] if pick["by"] != "manager"]
    picks = sorted(room.picks + automatic, key=lambda pick: pick["pick"])
    return {
        manager["id"]: [pick["footballer"] for pick in picks if pick["manager"] == manager["id"]]
        for manager in room.managers
    }
