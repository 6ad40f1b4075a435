"""Adds finished matches to form, and sends each draft its expected points. Neither holds up a message."""

from collections.abc import Iterable
from statistics import median

import msgspec

from rtff_scoring.engine.rtff import Match, Ruleset
from rtff_scoring.forecast.form import Outlook, priced
from rtff_scoring.games.rtff import store as games
from rtff_scoring.games.rtff.forecasts import store
from rtff_scoring.games.rtff.rules import GameRules, known_versions
from rtff_shared import outbox
from rtff_shared.match_log import Sheet
from rtff_shared.messages.forecasts import DraftForecast, StarterForecast
from rtff_shared.runtime import Runtime
from rtff_shared.worker import Timer

_NEXT_MATCH = """
    SELECT id, sheet, position FROM matches WHERE over AND is_real AND learnt <> position
    LIMIT 1 FOR NO KEY UPDATE SKIP LOCKED
"""
# Of one match and one set of rules, so that they share their forecast.
_NEXT_DRAFTS = """
    WITH waiting AS (
        SELECT code, match_id, rules_version, house_rules::text
        FROM drafts_to_forecast JOIN games USING (code)
        WHERE rules_version = ANY(%s) LIMIT 200 FOR UPDATE OF drafts_to_forecast SKIP LOCKED
    )
    SELECT match_id, rules_version, house_rules, array_agg(code) AS codes
    FROM waiting GROUP BY 1, 2, 3 LIMIT 1
"""
_PAUSE_BETWEEN_MATCHES = 0.1
# About two matches' worth for one footballer.
_ENOUGH_ACTIONS = 75


def learn_next_match(runtime: Runtime) -> float | None:
    with runtime.database.transaction() as db:
        row = db.execute(_NEXT_MATCH).fetchone()
        if row is None:
            return None
        match = Match(msgspec.convert(row.sheet, Sheet), games.match_events(db, row.id, 0, row.position))
        if match.pitch.phase == "finished":
            store.keep(db, match)
        db.execute("UPDATE matches SET learnt = position WHERE id = %s", (row.id,))
    return _PAUSE_BETWEEN_MATCHES


def forecast_next_drafts(runtime: Runtime) -> float | None:
    with runtime.database.transaction() as db:
        row = db.execute(_NEXT_DRAFTS, (known_versions(),)).fetchone()
        if row is None:
            return None
        sheet = msgspec.convert(games.match_row(db, row.match_id).sheet, Sheet)
        ruleset = GameRules(row.rules_version, row.house_rules).ruleset
        outlook = store.outlook_of(db, row.match_id)
        starters = _starters(sheet, outlook, ruleset)
        beats_ratings = bool(ruleset.house_rules.worth) or _rests_on_form(outlook, starters)
        for code in row.codes:
            outbox.send(db, DraftForecast(code, starters, beats_ratings))
        db.execute("DELETE FROM drafts_to_forecast WHERE code = ANY(%s)", (row.codes,))
    return 0


def _rests_on_form(outlook: Outlook, starters: Iterable[str]) -> bool:
    known = (sum(sum(counts.values()) for counts in outlook.recent[each]) for each in starters)
    return median(known) >= _ENOUGH_ACTIONS


def _starters(sheet: Sheet, outlook: Outlook, ruleset: Ruleset) -> dict[str, StarterForecast]:
    expected = outlook.expected(ruleset)
    return {
        each.id: StarterForecast(
            round(expected[each.id], 1),
            tuple(priced(counts, ruleset.worth) for counts in outlook.recent[each.id]),
        )
        for each in sheet.footballers
        if each.starter
    }


TIMERS = [Timer("form", 1, learn_next_match), Timer(store.DRAFTS_TIMER, 5, forecast_next_drafts)]
