"""The team sheet: from Wyscout's match record, or failing that from who appears in the events."""

from datetime import UTC, datetime

from rtff_feed_ingest.providers import sheets
from rtff_feed_ingest.providers.interface import UnreadableMatch, caveats
from rtff_feed_ingest.providers.timeline import FIRST_MINUTE
from rtff_feed_ingest.providers.wyscout.catalogue import (
    Catalogue,
    Formation,
    MatchRecord,
    Named,
    Replacement,
    Side,
    unescape,
)
from rtff_feed_ingest.providers.wyscout.events import RED, SECOND_YELLOW, Event
from rtff_shared.match_log import Footballer, Position, Sheet, Team

ROLES: dict[str, Position] = {"GK": "GK", "DF": "DF", "MD": "MF", "FW": "FW"}
# Those of the public collection.
COMPETITIONS = {
    28: "World Cup",
    102: "European Championship",
    364: "Premier League",
    412: "Ligue 1",
    426: "Bundesliga",
    524: "Serie A",
    795: "La Liga",
}


def team_sheet(match_id: str, match: MatchRecord, catalogue: Catalogue) -> Sheet:
    sides = sorted(match.teams_data.values(), key=lambda each: each.side != "home")
    if len(sides) != 2:
        raise UnreadableMatch(f"Wyscout's record of match {match_id} has {len(sides)} teams.")
    labels = [*catalogue.team_names(match_id), ""]
    home, away = (_team(side, label, catalogue) for side, label in zip(sides, labels, strict=False))
    if nameless := [
        each.id
        for each in home.footballers + away.footballers
        if each.starter and each.id not in catalogue.players
    ]:
        caveats.warning("The Wyscout players file has no name or position for %s.", ", ".join(nameless))
    kickoff = datetime.fromisoformat(match.dateutc).replace(tzinfo=UTC).isoformat() if match.dateutc else None
    return sheets.sheet(
        f"wyscout-{match_id}", home, away, kickoff, COMPETITIONS.get(match.competition_id or 0)
    )


def _team(side: Side, label: str, catalogue: Catalogue) -> Team:
    formation = side.formation
    # Now and then the bench lacks somebody who came on.
    reserves = formation.reserves + [Named(each.player_in) for each in formation.replacements]
    footballers = [_footballer(each, True, catalogue) for each in formation.lineup if each.player_id]
    footballers += [_footballer(each, False, catalogue) for each in reserves if each.player_id]
    name = unescape(catalogue.teams.get(str(side.team_id), {}).get("name") or "")
    return sheets.team(name or label or f"Team {side.team_id}", footballers)


def _footballer(named: Named, starter: bool, catalogue: Catalogue) -> Footballer:
    id = str(named.player_id)
    name = unescape(catalogue.players.get(id, {}).get("shortName") or "")
    name = "Unnamed substitute" if named.player_id < 0 else name
    return sheets.footballer(id, name, _position(id, catalogue), starter, named.shirt_number)


def _position(player: str, catalogue: Catalogue) -> Position | None:
    role = catalogue.players.get(player, {}).get("role") or {}
    return ROLES.get((role.get("code2") or "").strip().upper())


def guess_match(events: list[Event], catalogue: Catalogue) -> MatchRecord:
    """Wyscout lists the home side first; without that list, whoever kicks off is taken for it."""
    playing = dict.fromkeys(str(each.team) for each in events if each.player)
    teams = [*(each for each in catalogue.teams if len(catalogue.teams) == 2 and each in playing), *playing]
    return MatchRecord(
        {
            team: Side(
                int(team),
                "away" if team != teams[0] else "home",
                _guess_formation(int(team), events, catalogue),
            )
            for team in playing
        }
    )


def _guess_formation(team: int, events: list[Event], catalogue: Catalogue) -> Formation:
    """The first keeper and ten outfielders to appear start. A newcomer replaces somebody never seen again."""
    own = [each for each in events if each.team == team and each.player and not each.is_misconduct]
    first = {each.player: each.when for each in reversed(own)}
    last = {each.player: each.when for each in own}
    appearing = sorted(first, key=first.__getitem__)
    keeper = next((each for each in appearing if _position(each, catalogue) == "GK"), None)
    starters = sorted(appearing, key=lambda each: each != keeper)[:11]
    sent_off = {each.player for each in events if each.tags & {RED, SECOND_YELLOW}}
    on_pitch, replacements = [each for each in starters if each not in sent_off], []
    for on in (each for each in appearing if each not in starters):
        gone = [each for each in on_pitch if last[each] < first[on]]
        if gone:
            is_keeper = _position(on, catalogue) == "GK"
            off = min(gone, key=lambda each: ((_position(each, catalogue) == "GK") != is_keeper, last[each]))
            on_pitch.remove(off)
            on_pitch += [] if on in sent_off else [on]
            minute = FIRST_MINUTE[first[on].period] + int(first[on].second // 60)
            replacements.append(Replacement(int(on), int(off), minute))
    bench = [Named(int(each)) for each in appearing if each not in starters]
    return Formation([Named(int(each)) for each in starters], bench, replacements)
