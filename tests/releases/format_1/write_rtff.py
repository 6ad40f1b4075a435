"""Writes rtff.json.xz. From the repository's top, with the Python of a checkout of release 0.1.0:

CHECKOUT/.venv/bin/python -m tests.releases.format_1.write_rtff
"""

from random import Random

import msgspec

from rtff_feed_ingest.simulator import simulate
from rtff_scoring.engine.rtff import Game, Lock, Match, Play, Sub, moves, rules_catalogue
from rtff_shared.match_log import Recording
from tests.releases import kept, outcomes

CARDS = [card["id"] for card in rules_catalogue()["cards"]]
# The actions that the simulator seldom gives one footballer, in an order that arms and spends each effect.
RARE_RUNS = (
    ["offside"] * 4 + ["goal"],
    ["shot_on_target"] * 4 + ["goal", "shot_on_target"],
    ["goal_chalked_off", "goal"],
    ["penalty_missed", "own_goal", "goal"],
    ["yellow_card", "tackle", "penalty_conceded", "yellow_card", "red_card"],
)
SOUGHT = ((("goal",), 700), (("shot_on_target",), 100), (("tackle", "block", "save"), 100))
# Each game is its number of managers and how far through the log its draft locks.
MATCHES = {
    "plain": [(1, 0), (2, 0), (5, 0.2), (9, 0.5)],
    "eventful": [(3, 0), (11, 0), (4, 0.8), (7, 0.4)],
    "extra_time": [(2, 0), (6, 0), (8, 0.7), (10, 0.6)],
    "abandoned": [(3, 0)],
}


def invented_match(number, kind):
    dice, recording = Random(kind), outcomes.as_json(simulate(number))
    log = recording["log"]
    if kind == "plain":
        return recording
    subbed = {each["off"] for each in log if each["type"] == "substitution"}
    starters = [each for side in ("home", "away") for each in recording["match"][side]["footballers"]]
    stayers = [each for each in starters if each["starter"] and each["id"] not in subbed]
    outfield = dice.sample([each["id"] for each in stayers if each["position"] != "GK"], len(RARE_RUNS))
    for footballer, run in [
        *zip(outfield, RARE_RUNS, strict=True),
        (stayers[0]["id"], ["penalty_saved", "own_goal"]),
    ]:
        for index, action in zip(sorted(dice.sample(range(50, len(log) - 50), len(run))), run, strict=True):
            log.insert(
                index, {"type": "action", "at": log[index]["at"], "footballer": footballer, "action": action}
            )
    if kind == "extra_time":
        end = log.pop()["at"]
        actions = [each for each in log if each["type"] == "action"]
        for period, start in ((3, end), (4, end + 900)):
            log.append({"type": "period_started", "at": start, "period": period})
            log += [dice.choice(actions) | {"at": start + second} for second in range(5, 900, 9)]
            log.append({"type": "period_ended", "at": start + 900, "period": period})
        log.append({"type": "full_time", "at": end + 1800})
    if kind == "abandoned":
        del log[len(log) // 3 :]
        log += [{"type": each, "at": log[-1]["at"]} for each in ("suspended", "resumed", "abandoned")]
    for index, event in enumerate(log):
        event["id"] = f"e{index}"
    big = ("goal", "red_card", "yellow_card")
    for event in [each for each in log[:-40] if each["type"] == "action"]:
        if dice.random() < (0.3 if event["action"] in big else 0.03):
            index = log.index(event) + dice.randint(1, 30)
            log.insert(
                index,
                {
                    "type": "retraction",
                    "id": f"r{event['id']}",
                    "at": log[index]["at"],
                    "retracts": event["id"],
                },
            )
    return recording


def doers(events, actions, footballers):
    did = {each.footballer for each in events if getattr(each, "action", None) in actions}
    return [each for each in footballers if each in did]


def any_command(dice, game, everybody, coming):
    manager = dice.choice(game.managers)
    legal, where = moves(game, manager), {"after": game.position, "at": game.at, "manager": manager}
    if dice.random() < 0.1:
        off, on = dice.choice(game.squads[manager] or everybody), dice.choice(everybody)
        return Sub(**where, off=off, on=on)
    if not legal.hand or dice.random() < 0.1:
        return Play(**where, card=dice.choice(CARDS), footballer=dice.choice(everybody))
    option = dice.choice(legal.hand)
    blocked = [each for group in option.blocked if group.code != "bad_target" for each in group.footballers]
    targets = blocked if blocked and dice.random() < 0.5 else option.targets
    # Those about to shoot or defend come first, so that every card has something to pay on.
    sought = (doers(coming[:ahead], actions, targets) for actions, ahead in SOUGHT)
    targets = next(filter(None, sought), targets)
    footballer = dice.choice(targets or everybody) if option.needs_target else None
    return Play(**where, card=option.card, footballer=footballer, call=dice.choice(option.calls or [None]))


def commands_of(recording, managers, seed, locks_at):
    dice, recording = Random(seed), msgspec.convert(recording, Recording)
    match = Match(recording.match)
    game, commands = Game(match, managers, seed), []
    everybody = [each.id for each in recording.match.footballers]
    picks = dice.sample([each.id for each in recording.match.footballers if each.starter], 22)
    scorers = doers(recording.log, ("goal",), picks)
    picks.sort(key=lambda each: each not in scorers)
    squads = {each: tuple(picks[seat :: len(managers)][:2]) for seat, each in enumerate(managers)}
    for event in recording.log:
        if game.position == int(locks_at * len(recording.log)):
            commands.append(Lock(after=game.position, at=match.at, squads=squads))
            game.apply(commands[-1])
        if dice.random() < (0.008 * len(managers) if game.locked else 0.003):
            commands.append(any_command(dice, game, everybody, recording.log[game.position :]))
            game.apply(commands[-1])
        match.append(event)
        game.advance()
    return outcomes.as_json(commands)


def with_entries_twice(record):
    """A record that no server wrote, for an audit to refuse parts of."""
    twice = ("card_played", "manager_sub")
    return record | {
        "log": [each for entry in record["log"] for each in [entry] * (1 + (entry["type"] in twice))]
    }


def main():
    games = {}
    for number, (kind, tables) in enumerate(MATCHES.items(), 1):
        recording = invented_match(number, kind)
        for count, locks_at in tables:
            name, managers = f"{kind}-{count}", list("abcdefghijk"[:count])
            seed = f"golden-{name}"
            commands = commands_of(recording, managers, seed, locks_at)
            inputs = {"recording": recording, "managers": managers, "seed": seed, "commands": commands}
            outcome = outcomes.rtff_game(**inputs)
            records = (outcome["record"], with_entries_twice(outcome["record"]))
            audits = [{"record": each, "audit": outcomes.audit(each)} for each in records]
            games[name] = {"inputs": inputs, "outcome": outcome, "audits": audits}
    kept.write(kept.FORMAT_1 / "rtff.json.xz", {"rules": outcomes.as_json(rules_catalogue()), "games": games})


if __name__ == "__main__":
    main()
