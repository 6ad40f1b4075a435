"""Holds a finished Totally Football knockout against what its clients were told."""

import json
from collections import Counter

from tests.cli.commands import rtff
from tests.faults.game_checks import check_picks, check_stream

_HONEST = {"finished": True, "seed_ok": True, "hands_ok": True, "result_ok": True, "refused": []}


def check_knockout(knockout, evidence, folder):
    """Leaves each match's record in `folder`."""
    host = knockout.people[0]
    for screen in knockout.screens:
        check_stream(screen, evidence)
    check_picks(knockout, evidence)
    room = host.get(knockout.lobby)
    records = {game["code"]: host.get(f"/v1/duels/{game['code']}/record") for game in room["games"]}
    files = [folder / f"duel-{code}.json" for code in records]
    for file, record in zip(files, records.values(), strict=True):
        file.write_text(json.dumps(record))
    verdicts = [json.loads(line) for line in rtff("audit", "--json", *files).stdout.splitlines()]
    for game, verdict in zip(room["games"], verdicts, strict=True):
        path = f"/v1/duels/{game['code']}"
        _check_moves(knockout, path, records[game["code"]], evidence)
        _check_result(knockout, path, game, verdict, evidence)
        evidence.count("duel matches")
    evidence.expect("duels", f"{knockout.lobby}: matches", len(verdicts), len(knockout.managers) - 1)
    evidence.expect("duels", f"{knockout.lobby}: champions", room["champions"], [verdicts[-1]["winner"]])
    _check_chaos_cards(knockout, records.values(), evidence)


def _check_moves(knockout, path, record, evidence):
    stored = [(seq, entry) for seq, entry in enumerate(record["log"], 1) if "by" not in entry]
    acknowledged = sorted(knockout.moves[path], key=lambda move: move[0])
    evidence.expect("duels", f"{path}: the managers' moves", stored, acknowledged)
    for entry in record["log"]:
        if "by" in entry:
            evidence.count(f"duel moves by the {entry['by']}")
    # While the managers cannot reach it, the clock may play a whole match.
    if opening := knockout.openings.get(path):
        for name in ("seed_hash", "hands_hash", "squads"):
            evidence.expect("duels", f"{path}: {name}", record[name], opening[name])


def _check_result(knockout, path, game, verdict, evidence):
    evidence.expect("duels", f"{path}: the audit", {name: verdict[name] for name in _HONEST}, _HONEST)
    result = {name: verdict[name] for name in ("goals", "shoot_out", "winner")}
    evidence.expect("duels", f"{path}: the result", knockout.people[0].get(path)["result"], result)
    goals = {row["manager"]: row["total"] for row in game["results"]}
    evidence.expect("duels", f"{knockout.lobby}: the goals in {game['code']}", goals, verdict["goals"])


def _check_chaos_cards(knockout, records, evidence):
    moves = [entry["move"] for record in records for entry in record["log"]]
    played = Counter(move["card"] for move in moves if move["type"] == "chaos")
    twice = [card for card, times in played.items() if times > 1]
    evidence.expect("duels", f"{knockout.lobby}: chaos cards played twice", twice, [])
    evidence.count("chaos cards", len(played))
