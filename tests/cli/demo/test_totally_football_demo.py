"""`rtff demo --game totally-football`, run as its user runs it."""

import json
import re

from tests.cli.commands import rtff


def test_four_bots_play_a_knockout_whose_records_lead_to_its_champion(stack, operator):
    on_stack = {"RTFF_URL": stack.url, "RTFF_OPERATOR_TOKEN": stack.operator_token}
    done = rtff("demo", "--game", "totally-football", "--json", env=on_stack)

    printed = json.loads(done.stdout)
    assert set(printed) == {"champion", "matches"}
    audits = [
        json.loads(line) for line in rtff("audit", "-", "--json", input=done.stdout).stdout.splitlines()
    ]
    for audit in audits:
        assert [audit[check] for check in ("seed_ok", "hands_ok", "result_ok")] == [True] * 3
        assert audit["refused"] == []
    one, two, final = audits
    assert len({*one["goals"], *two["goals"]}) == 4
    assert (set(final["goals"]), final["winner"]) == ({one["winner"], two["winner"]}, printed["champion"])

    room = operator.get(f"/v1/lobbies/{re.search(r'in room ([A-Z0-9]+)', done.stderr)[1]}")
    assert room["champions"] == [printed["champion"]]
    assert done.stderr.splitlines()[-1] == f"{final['names'][final['winner']]} is the champion."
    assert [line.partition(":")[0] for line in done.stderr.splitlines() if " v " in line][-1] == "Final"
