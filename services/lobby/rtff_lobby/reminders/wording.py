"""Words that notifications share."""

_QUARTERS = ("", "¼", "½", "¾")
_SUFFIXES = {1: "st", 2: "nd", 3: "rd"}


def placing(place: int, places: list[int], total: float, *, is_correction: bool) -> str:
    """`places` are everybody's."""
    return f"{'Corrected result' if is_correction else 'Full time'}. {_outcome(place, places, total)}"


def _outcome(place: int, places: list[int], total: float) -> str:
    points = _points(total)
    if len(places) == 1:
        return f"You scored {points}."
    is_shared = places.count(place) > 1
    if place == 1:
        return f"You {'share first place' if is_shared else 'won'}, with {points}."
    suffix = "th" if place % 100 in (11, 12, 13) else _SUFFIXES.get(place % 10, "th")
    return f"You came {'joint ' if is_shared else ''}{place}{suffix} of {len(places)}, with {points}."


def _points(total: float) -> str:
    whole, quarters = divmod(round(abs(total) * 4), 4)
    figure = f"{whole or ''}{_QUARTERS[quarters]}" or "0"
    return f"{'−' if total < 0 else ''}{figure} {'point' if 0 < abs(total) <= 1 else 'points'}"
