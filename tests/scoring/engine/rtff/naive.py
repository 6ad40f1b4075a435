"""A second scorer, deliberately plain: one pass, a whole ledger, exact fractions, nothing from the engine."""

from fractions import Fraction

TABLE = {
    "penalty_saved": 75, "goal": 40, "assist": 20, "goal_chalked_off": -40, "penalty_missed": -40,
    "red_card": -15, "yellow_card": -8, "shot_on_target": 5, "key_pass": 4, "shot_off_target": 3, "tackle": 3,
    "block": 3, "save": 3, "dribble": 3, "duel_won": 2, "fouled": 2, "pass": 1, "interception": 1,
    "penalty_conceded": -5, "foul": -3, "duel_lost": -2, "dribbled_past": -2, "offside": -1, "own_goal": 0,
    "clean_sheet_half": 3, "clean_sheet_full": 5,
}  # fmt: skip
MINUTES = {
    "double_down": 10, "hot_streak": 45, "sharp_shooter": 20, "turbo_pass": 10, "tackle_boost": 15,
    "ice_block": 5, "mirror": 3, "jinx": 4, "gamble": 20, "chaos_card": 15, "player_swap": 5, "extra_pick": 5,
}  # fmt: skip
SABOTAGE = ("ice_block", "mirror", "penalty_curse", "jinx")
DEFENDING = ("tackle", "block", "interception")
HALF = Fraction(1, 2)


class Man:
    def __init__(self, listed, side):
        self.side, self.keeper = side, listed["position"] == "GK"
        self.starter = self.on = self.played = listed["starter"]
        self.sent_off = self.trapped = False
        self.owner = self.late_owner = self.card = self.replaced_by = None
        self.armed, self.shift, self.safe_until, self.actions = set(), {"defending": 0, "save": 0}, 0, []

    def standing(self, name):
        return [each for each in self.actions if each["name"] == name and each["stands"]]


class Scorer:
    def __init__(self, record):
        sides = ("home", "away")
        self.men = {f["id"]: Man(f, side) for side in sides for f in record["match"][side]["footballers"]}
        self.hands = {manager["id"]: [] for manager in record["managers"]}
        self.doubled_until = dict.fromkeys(self.hands, 0)
        self.ledger, self.refused, self.by_id, self.seen = [], [], {}, set()
        self.started = self.locked = self.over = self.abandoned = self.struck = False
        self.hour, self.now, self.substitutions = None, 0, {}
        house = record.get("house_rules", {})
        self.table, self.sub_cost = TABLE | house.get("worth", {}), house.get("sub_cost", 6)
        self.effects_out = house.get("effects_out", [])

    def enter(self, index, entry):
        kind = entry["type"]
        if kind not in ("draft_locked", "cards_dealt", "card_played", "manager_sub"):
            if entry["id"] in self.seen:
                return
            self.seen.add(entry["id"])
            if self.over and kind == "reopened" and not self.abandoned:
                self.reopen()
                return
        if self.over:
            if kind in ("card_played", "manager_sub"):
                self.refused.append({"index": index, "code": "not_live"})
            elif kind in ("draft_locked", "cards_dealt"):
                getattr(self, "on_" + kind)(entry)
            return
        self.now = Fraction(str(entry["at"]))
        for man in self.men.values():
            if man.card and self.now >= man.card["until"]:
                man.card = None
        if self.hour is not None and self.now >= self.hour and not self.struck:
            self.struck = True
            for man in self.men.values():
                busy = any(
                    map(man.standing, ("goal", "shot_on_target", "shot_off_target", "tackle", "duel_won"))
                )
                if man.starter and man.on and len(man.standing("pass")) < 15 and not busy:
                    man.armed.add("anonymous")
        if kind in ("card_played", "manager_sub") and not (self.started and self.locked):
            code = "not_live"
        else:
            code = getattr(self, "on_" + kind, lambda entry: None)(entry)
        if code:
            self.refused.append({"index": index, "code": code})

    def on_period_started(self, entry):
        self.started = True
        if entry["period"] == 2:
            self.hour = self.now + 900

    def on_period_ended(self, entry):
        if entry["period"] == 1:
            self.clean_sheets(self.table["clean_sheet_half"])

    def on_full_time(self, entry):
        self.last_clean_sheets = self.clean_sheets(self.table["clean_sheet_full"])
        self.over = True

    def reopen(self):
        self.over = False
        for action in self.last_clean_sheets:
            self.unpay(action)

    def on_abandoned(self, entry):
        self.over = self.abandoned = True

    def clean_sheets(self, worth):
        awarded = []
        for man in self.men.values():
            against = [m.standing("own_goal" if m.side == man.side else "goal") for m in self.men.values()]
            if man.keeper and man.on and not any(against):
                awarded.append(self.note(man, "clean_sheet", worth))
                self.pay(man, awarded[-1], 1)
        return awarded

    def on_draft_locked(self, entry):
        self.locked = True
        for manager, picks in entry["squads"].items():
            for pick in picks:
                man = self.men[pick]
                while man.replaced_by:
                    man = man.replaced_by
                man.owner = manager

    def on_cards_dealt(self, entry):
        self.hands.get(entry["manager"], []).extend(entry["cards"])

    def on_substitution(self, entry):
        off, on = self.men.get(entry["off"]), self.men.get(entry["on"])
        if off and on and off.on and not on.played and not on.sent_off:
            off.on, off.replaced_by, on.on, on.played = False, on, True, True
            on.owner, off.late_owner, off.owner = off.owner, off.owner, None
            on.card, off.card = off.card, None
            self.substitutions[entry["id"]] = (off, on, len(on.actions))

    def on_substitution_undone(self, entry):
        if entry["undoes"] not in self.substitutions:
            return
        off, on, actions_before = self.substitutions[entry["undoes"]]
        if on.on and not off.sent_off:
            del self.substitutions[entry["undoes"]]
            off.on, off.replaced_by, on.on, on.played = True, None, False, False
            off.owner, off.card, on.owner, on.card = on.owner, on.card, None, None
            off.late_owner = on.late_owner = None
            for action in on.actions[actions_before:]:
                self.unpay(action)

    def unpay(self, action):
        if action["paid"]:
            action["paid"] = False
            self.ledger += [(to, -points, None) for to, points, cause in self.ledger if cause is action]

    def note(self, man, name, worth):
        action = {
            "man": man,
            "name": name,
            "worth": worth,
            "at": self.now,
            "stands": True,
            "paid": True,
            "held_by": man.owner,
        }
        man.actions.append(action)
        return action

    def on_action(self, entry):
        man, name = self.men.get(entry["footballer"]), entry["action"]
        if man is None or (man.sent_off and name in ("yellow_card", "red_card")):
            return
        if name == "yellow_card" and man.standing("yellow_card"):
            name = "red_card"
        if name == "goal_chalked_off" and man.standing("goal"):
            self.retract(man.standing("goal")[-1])
            man.armed.add("redemption")
            return
        worth = self.table[name]
        wasteful = name == "shot_on_target" and len(man.standing(name)) >= 3 and not man.standing("goal")
        if wasteful and "wasteful" not in self.effects_out:
            worth = 0
        if name == "offside" and len(man.standing(name)) >= 3 and "offside_trap" not in self.effects_out:
            worth = -10
        action = self.by_id[entry["id"]] = self.note(man, name, worth)
        if name == "own_goal":
            return
        self.pay(man, action, self.effects(man, name, worth))
        if name == "red_card":
            action["took_him_off"] = man.on
            man.sent_off, man.on, man.card = True, False, None

    def effects(self, man, name, worth):
        times, shifted = 1, "shift" in man.armed
        for effect, applies, factor in (
            ("knife_edge", name in ("tackle", "foul"), 2),
            ("offside_trap", name == "goal", 3 * HALF),
            ("shift", name in (*DEFENDING, "save", "foul"), 4),
            ("anonymous", worth > 0, 3),
            ("redemption", name == "goal", 2),
        ):
            if applies and effect in man.armed and effect not in self.effects_out:
                man.armed.remove(effect)
                times *= factor
        if name == "yellow_card":
            man.armed.add("knife_edge")
        if name in ("goal_chalked_off", "penalty_missed"):
            man.armed.add("redemption")
        if name == "offside" and len(man.standing(name)) == 3 and not man.trapped:
            man.trapped = True
            man.armed.add("offside_trap")
        if name in (*DEFENDING, "save") and not shifted:
            man.shift["save" if name == "save" else "defending"] += 1
            if 5 in man.shift.values():
                man.shift = {"defending": 0, "save": 0}
                man.armed.add("shift")
        return times

    def pay(self, man, action, times):
        name, holder = action["name"], man.owner or man.late_owner
        card = man.card["kind"] if man.card else None
        shares = {holder: 1} if holder else {}
        if card == "double_down":
            times *= 2
        elif (
            (card == "sharp_shooter" and name in ("goal", "shot_on_target"))
            or (card == "turbo_pass" and name == "pass")
            or (card == "tackle_boost" and name in ("tackle", "fouled"))
        ):
            times *= 3
        elif card == "gamble" and name == man.card["call"]:
            times, man.card = times * 4, None
        elif card == "hot_streak" and name == "goal":
            self.ledger.append((holder, 5, action))
            man.card = None
        elif card == "ice_block":
            shares[holder] = 0
        elif card == "jinx" and action["worth"] > 0:
            shares[holder], man.card = HALF, None
        elif card == "player_swap":
            shares = {holder: HALF, man.card["by"]: HALF}
        elif card in ("mirror", "extra_pick"):
            shares[man.card["by"]] = 1
        for manager, share in shares.items():
            multiplier = min(4, times * (2 if self.now < self.doubled_until[manager] else 1))
            self.ledger.append((manager, action["worth"] * multiplier * share, action))
            if manager == holder:
                action.update(multiplier=multiplier, share=share)
        for other in self.men.values():
            if other.card and other.card["kind"] == "gamble" and other.card["call"] == name:
                self.ledger.append((other.card["by"], -5, action))
                other.card = None

    def on_retraction(self, entry):
        action = self.by_id.get(entry["retracts"])
        if action and action["stands"]:
            self.retract(action)

    def retract(self, action):
        man, name = action["man"], action["name"]
        action["stands"] = False
        self.unpay(action)
        if name in (*DEFENDING, "save"):
            count = "save" if name == "save" else "defending"
            man.shift[count] = max(0, man.shift[count] - 1)
        if name == "red_card":
            man.sent_off, man.on = False, action["took_him_off"]

    def on_manager_sub(self, entry):
        off, on = self.men.get(entry["off"]), self.men.get(entry["on"])
        if not off or not on or off.owner != entry["manager"] or not on.on or on.owner:
            return "bad_target"
        off.owner, on.owner, off.card, on.card = None, entry["manager"], None, None
        self.ledger.append((entry["manager"], -self.sub_cost, None))
        return None

    def on_card_played(self, entry):
        manager, card = entry["manager"], entry["card"]
        if card not in self.hands.get(manager, []):
            return "card_not_held"
        code = (
            self.play_multiplier(manager) if card == "multiplier" else self.play_on_man(manager, card, entry)
        )
        if not code:
            self.hands[manager].remove(card)
        return code

    def play_multiplier(self, manager):
        if self.now < self.doubled_until[manager]:
            return "already_affected"
        self.doubled_until[manager] = self.now + 300
        return None

    def play_on_man(self, manager, card, entry):
        man = self.men.get(entry.get("footballer"))
        if not man or not man.on:
            return "bad_target"
        if card in (*SABOTAGE, "player_swap"):
            legal = man.owner not in (None, manager)
        elif card == "extra_pick":
            legal = man.owner is None
        elif card == "chaos_card":
            legal = man.owner and entry.get("effect") in ("double_down", "hot_streak", "ice_block", "jinx")
        else:
            legal = man.owner == manager
        if not legal or (card == "gamble" and entry.get("call") not in ("goal", "assist", "save", "pass")):
            return "bad_target"
        if card in SABOTAGE and self.now < man.safe_until:
            return "sabotage_wait"
        if card in MINUTES and man.card:
            return "already_affected"
        if card == "time_warp":
            return self.warp(manager, man)
        if card in SABOTAGE:
            man.safe_until = self.now + 900
        if card == "penalty_curse":
            self.ledger.append((man.owner, -5, None))
        else:
            kind = entry["effect"] if card == "chaos_card" else card
            until = self.now + 60 * MINUTES[card]
            man.card = {"kind": kind, "by": manager, "until": until, "call": entry.get("call")}
        return None

    def warp(self, manager, man):
        mine = [a for a in man.actions if a["paid"] and a["held_by"] == manager and a["name"] != "own_goal"]
        if not mine or self.now - mine[-1]["at"] > 120:
            return "nothing_to_warp"
        action = max((a for a in mine if a["at"] == mine[-1]["at"]), key=lambda a: a["worth"])
        doubled = min(4, action["multiplier"] * 2)
        self.ledger.append(
            (manager, action["worth"] * (doubled - action["multiplier"]) * action["share"], action)
        )
        action["multiplier"] = doubled
        return None


def score(record):
    scorer = Scorer(record)
    for index, entry in enumerate(record["log"]):
        scorer.enter(index, entry)
    totals = {each: sum(points for to, points, _ in scorer.ledger if to == each) for each in scorer.hands}
    places = {each: 1 + sum(other > total for other in totals.values()) for each, total in totals.items()}
    result = {"totals": totals, "places": places, "refused": scorer.refused}
    return result | {"places": {}, "abandoned": True} if scorer.abandoned else result
