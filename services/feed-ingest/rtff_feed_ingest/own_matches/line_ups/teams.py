"""Gives a line-up its positions, says what is wrong with it, and makes a team of it."""

from collections import Counter
from collections.abc import Sequence

import msgspec

from rtff_feed_ingest.own_matches.line_ups.reader import Reading
from rtff_feed_ingest.providers.conventions import PRIOR_RATING
from rtff_feed_ingest.providers.sheets import LONGEST_NAME, MOST_FOOTBALLERS
from rtff_feed_ingest.sheets import STARTERS
from rtff_shared.match_log import Footballer, Position, Team

_USUAL_FORMATION = (4, 4, 2)


class ListedFootballer(msgspec.Struct, frozen=True):
    name: str
    number: int | None
    position: Position
    starter: bool


def with_positions(reading: Reading) -> list[ListedFootballer]:
    """Starters first. Unless a keeper is marked the first keeps goal. The rest fill the formation."""
    starters = [entry for entry in reading.entries if entry.starter]
    has_keeper = any(entry.position == "GK" for entry in starters)
    keeper = None if has_keeper else next((entry for entry in starters if not entry.position), None)
    back, *middle, _ = reading.formation or _USUAL_FORMATION
    defence: list[Position] = ["DF"] * back
    midfield: list[Position] = ["MF"] * sum(middle)
    places = iter(defence + midfield)
    listed = []
    for entry in starters:
        place: Position = "GK" if entry is keeper or entry.position == "GK" else next(places, "FW")
        listed.append(ListedFootballer(entry.name, entry.number, entry.position or place, True))
    bench = (entry for entry in reading.entries if not entry.starter)
    return listed + [ListedFootballer(each.name, each.number, each.position or "MF", False) for each in bench]


def problems(listed: Sequence[ListedFootballer]) -> list[str]:
    starters = [each for each in listed if each.starter]
    found = []
    if len(starters) != STARTERS:
        count = f"{len(starters)} starter{'' if len(starters) == 1 else 's'}"
        advice = (
            'Put "Subs:" before the substitutes, and a colon after a title.'
            if len(starters) > STARTERS
            else "Put each name on a line of its own, or commas between them."
        )
        found.append(f"It has {count}, and needs {STARTERS}. {advice}")
    elif (keepers := sum(each.position == "GK" for each in starters)) != 1:
        found.append(f'It starts with {keepers} goalkeepers, and needs one, marked "(GK)".')
    if len(listed) > MOST_FOOTBALLERS:
        found.append(f"It has {len(listed)} names; the limit is {MOST_FOOTBALLERS}.")
    return _name_problems([each.name for each in listed]) + found


def _name_problems(names: Sequence[str]) -> list[str]:
    counts = Counter(name.casefold() for name in names)
    repeated = {name.casefold(): name for name in reversed(names) if counts[name.casefold()] > 1}
    return [
        *(
            f"{name[:LONGEST_NAME]} is in it twice. If they are two people, add an initial."
            for name in repeated.values()
        ),
        *(
            f'A name has 1 to {LONGEST_NAME} characters, and "{name[:30]}" has {len(name)}.'
            for name in names
            if not 0 < len(name) <= LONGEST_NAME
        ),
    ]


def as_text(listed: Sequence[ListedFootballer]) -> str:
    def line(each: ListedFootballer) -> str:
        return f"{'' if each.number is None else each.number} {each.name} ({each.position})".strip()

    bench = [line(each) for each in listed if not each.starter]
    return "\n".join([line(each) for each in listed if each.starter] + (["Subs:", *bench] if bench else []))


def footballer(id: str, listed: ListedFootballer) -> Footballer:
    rating = PRIOR_RATING[listed.position]
    return Footballer(id, listed.name, listed.position, listed.starter, rating, listed.number)


def team(side: str, name: str, listed: Sequence[ListedFootballer]) -> Team:
    """The starters are h1 to h11 or a1 to a11, so a corrected line-up keeps their ids."""
    return Team(name, tuple(footballer(f"{side[0]}{place}", each) for place, each in enumerate(listed, 1)))


def listing(team: Team) -> list[ListedFootballer]:
    return [
        ListedFootballer(each.name, each.number, each.position, each.starter) for each in team.footballers
    ]


def problems_adding(team: Team, substitute: ListedFootballer) -> list[str]:
    if len(team.footballers) >= MOST_FOOTBALLERS:
        return [f"It has {len(team.footballers)} names, which is the limit."]
    namesakes = [each.name for each in team.footballers if each.name.casefold() == substitute.name.casefold()]
    return _name_problems([*namesakes, substitute.name])
