"""Samples, summed up."""

import math
from collections.abc import Iterable
from typing import Any

Figures = dict[str, Any]


def milliseconds(seconds: Iterable[float]) -> Figures:
    ranked = sorted(seconds)
    shares = {"p50": 0.5, "p99": 0.99, "max": 1}
    at = {name: ranked[math.ceil(share * len(ranked)) - 1] for name, share in shares.items()}
    return {**{name: round(value * 1000, 1) for name, value in at.items()}, "samples": len(ranked)}
