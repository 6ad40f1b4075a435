"""Seeded records that crowd every awkward case into a short log."""

import random

from rtff_shared.match_log import ACTION_NAMES
from tests.scoring.engine.rtff.naive import TABLE
from tests.scoring.engine.rtff.story import CARDS, SHEET

EVERYBODY = [each["id"] for side in ("home", "away") for each in SHEET[side]["footballers"]]
STARTERS = [each["id"] for side in ("home", "away") for each in SHEET[side]["footballers"] if each["starter"]]
BENCH = [each for each in EVERYBODY if each not in STARTERS]
COMMON = ("pass", "tackle", "save", "offside", "shot_on_target", "goal", "foul", "block", "yellow_card")
EFFECTS = ("knife_edge", "wasteful", "offside_trap", "shift", "anonymous", "redemption")
GAPS = (0, 0, 0, 0, 0, 0, 1, 1, 5, 0.1, 0.25, 20, 30, 60, 60, 119, 120, 180)


class Writer:
    def __init__(self, seed, squad_size, corrections):
        self.corrections = corrections
        self.chance = chance = random.Random(seed)
        self.managers = list("ABCDEFGHIJK"[: min(chance.choice((1, 2, 2, 3, 3, 4, 11)), 22 // squad_size)])
        picks = chance.sample(STARTERS, 22)
        if chance.random() < 0.5:
            picks.sort(key=lambda each: each not in ("h1", "a1"))
        self.squads = {
            each: picks[squad_size * n : squad_size * (n + 1)] for n, each in enumerate(self.managers)
        }
        # Guesses at who holds whom, good enough to make many entries legal.
        self.likely = {each: list(squad) for each, squad in self.squads.items()}
        self.busy = picks[: min(6, squad_size * len(self.managers))] + chance.sample(EVERYBODY, 2)
        self.actions = [*chance.sample(COMMON, 4) * 6, *chance.sample(ACTION_NAMES, 18)]
        self.cards = chance.sample(sorted(CARDS), chance.choice((4, 8, 15)))
        self.log, self.at = [], 0

    def event(self, kind, **fields):
        self.log.append({"type": kind, "id": f"e{len(self.log)}", "at": self.at, **fields})

    def entry(self, kind, **fields):
        self.log.append({"type": kind, "at": self.at, **{k: v for k, v in fields.items() if v is not None}})

    def mostly(self, usual, *odd):
        return self.chance.choice(usual if self.chance.random() < 0.9 else odd)

    def somebody(self):
        return self.mostly(self.busy, *EVERYBODY, "nobody")

    def lock(self):
        self.entry("draft_locked", squads=self.squads)
        for manager in self.managers:
            self.entry("cards_dealt", manager=manager, cards=self.cards * self.chance.randint(1, 4))

    def play(self):
        manager, card = (
            self.mostly(self.managers, *self.managers, "Z"),
            self.mostly(self.cards, *CARDS, "joker"),
        )
        own = card in CARDS and CARDS[card].target == "own" and manager != "Z"
        self.entry(
            "card_played",
            manager=manager,
            card=card,
            footballer=self.mostly(self.likely[manager] if own else self.busy, *EVERYBODY, "nobody", None),
            call=self.mostly(CARDS["gamble"].calls, "tackle", None),
            effect=self.mostly(CARDS["chaos_card"].becomes, "mirror", None),
        )

    def manager_sub(self):
        manager, on = self.chance.choice(self.managers), self.somebody()
        self.entry("manager_sub", manager=manager, off=self.mostly(self.likely[manager], *EVERYBODY), on=on)
        self.likely[manager].append(on)

    def substitution(self):
        off, on = self.somebody(), self.mostly(BENCH, *EVERYBODY, "nobody")
        self.event("substitution", off=off, on=on)
        self.busy.append(on)
        for squad in self.likely.values():
            squad += [on] * (off in squad)

    def undo_substitution(self):
        made = [each["id"] for each in self.log if each["type"] == "substitution"] or ["unknown"]
        self.event("substitution_undone", undoes=self.mostly(made[-4:], *made, f"e{len(self.log) - 1}"))

    def early_whistle(self):
        self.event("full_time")
        for _ in range(self.chance.randint(0, 2)):
            self.chance.choice((self.action, self.play, self.manager_sub))()
        for _ in range(self.chance.choice((1, 1, 2))):
            self.event("reopened")

    def retraction(self):
        events = [each for each in self.log if "id" in each]
        big = [
            each for each in events if each.get("action") in ("red_card", "yellow_card", "goal", "own_goal")
        ]
        pool = self.chance.choice((events, events[-6:], big[-3:])) or [{"id": "unknown"}]
        self.event("retraction", retracts=self.mostly([each["id"] for each in pool], f"e{len(self.log) + 1}"))

    def repeat(self):
        if events := [each for each in self.log if "id" in each]:
            self.log.append(self.chance.choice(events) | self.chance.choice(({}, {"at": self.at})))

    def action(self):
        self.event("action", footballer=self.somebody(), action=self.chance.choice(self.actions))

    def anything(self, time_passes=True):
        if time_passes:
            self.at = round(self.at + self.chance.choice(GAPS), 2)
        kinds = (self.action, self.play, self.retraction, self.manager_sub, self.substitution, self.repeat)
        self.chance.choices(kinds, (55, 26, 9, 4, 3, 2) if time_passes else (0, 9, 1, 1, 1, 1))[0]()
        if self.corrections and self.chance.random() < 0.06:
            self.chance.choice((self.substitution, self.undo_substitution))()
        if self.corrections and self.chance.random() < 0.02:
            self.early_whistle()


def any_house_rules(seed):
    """Each key is often left out. Worths are often 0, or of the other sign."""
    chance = random.Random(f"house-{seed}")
    actions = [each for each in TABLE if each != "own_goal"]
    rules = {
        "worth": {
            each: chance.choice((0, -TABLE[each], chance.randint(-100, 100)))
            for each in chance.sample(actions, chance.choice((1, 8, len(actions))))
        },
        "cards_out": chance.sample(sorted(CARDS), chance.choice((1, 3, 8, 13, 15))),
        "effects_out": chance.sample(EFFECTS, chance.randint(1, 6)),
        "sub_cost": chance.choice((0, 1, 50)),
        "squad_size": chance.randint(1, 5),
    }
    return {key: value for key, value in rules.items() if chance.random() < 0.7}


def nasty_record(seed, house_rules=None, corrections=False):
    writer = Writer(seed, (house_rules or {}).get("squad_size", 2), corrections)
    chance = writer.chance
    lock_in = chance.choice((0, 0, 0, 1, 1, 2))
    for period in range(chance.choice((2, 2, 2, 4)) + 1):
        if period:
            writer.event("period_started", period=period)
        entries = chance.randint(10, 90) if period else chance.randint(1, 4)
        lock_before = chance.randrange(entries) if period == lock_in else None
        for number in range(entries):
            if number == lock_before:
                writer.lock()
            writer.anything(time_passes=period > 0)
            if period and chance.random() < 0.01:
                writer.event(chance.choice(("clock", "suspended", "resumed")))
        if period:
            writer.event("period_ended", period=period)
            for _ in range(chance.randint(0, 3)):
                writer.anything(time_passes=False)
    if chance.random() < 0.95:
        writer.event(writer.mostly(["full_time"], "abandoned"))
        for _ in range(4):
            writer.anything()
    managers = [{"id": each, "name": each} for each in writer.managers]
    record = {"format": 1, "match": SHEET, "managers": managers, "log": writer.log}
    return record | {"house_rules": house_rules} if house_rules else record
