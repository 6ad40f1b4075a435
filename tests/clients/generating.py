"""What the tests of generated clients share."""

import os
import subprocess


def run(folder, *command, **settings):
    """All that a program prints. It must succeed."""
    done = subprocess.run(
        command,
        cwd=folder,
        env=os.environ | settings,
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
    )
    assert done.returncode == 0, done.stdout
    return done.stdout


def check_played(api, played):
    """The ends that a client saw in its streams are the server's, and its own moves led to them."""
    ann, game, duel = api.as_(played["token"]), played["game"], played["duel"]
    view = ann.get(f"/v1/games/{game['code']}")
    assert (view["status"], view["standings"]) == ("finished", game["standings"])
    log = ann.get(f"/v1/games/{game['code']}/record")["log"]
    assert {"manager_sub", "card_played", "action"} <= {each["type"] for each in log}

    view = ann.get(f"/v1/duels/{duel['code']}")
    assert (view["status"], view["result"]) == ("finished", duel["result"])
    log = ann.get(f"/v1/duels/{duel['code']}/record")["log"]
    assert {"attack", "defend", "card"} <= {each["move"]["type"] for each in log if "by" not in each}
