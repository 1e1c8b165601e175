"""Means, percentiles and 95% intervals. Each is None where there is nothing to go on."""

from collections.abc import Iterable, Sequence
from statistics import fmean

import numpy as np
from scipy.special import betaincinv, gammaincinv

_LOW, _HIGH = 0.025, 0.975


def mean(values: Iterable[float | None]) -> float | None:
    known = [value for value in values if value is not None]
    return fmean(known) if known else None


def ratio(count: int, total: int) -> float | None:
    return count / total if total else None


def spread(values: Sequence[float]) -> dict[str, float | None]:
    p50, p95 = np.percentile(values, [50, 95]).tolist() if values else (None, None)
    return {"mean": mean(values), "p50": p50, "p95": p95, "count": len(values)}


def share_interval(count: int, total: int) -> list[float] | None:
    """Clopper and Pearson's, which holds for a handful of events too."""
    if not total:
        return None
    low = betaincinv(count, total - count + 1, _LOW) if count else 0
    high = betaincinv(count + 1, total - count, _HIGH) if count < total else 1
    return [float(low), float(high)]


def rate_interval(count: int, exposure: int) -> list[float] | None:
    """The exact Poisson one, for a rate that can exceed 1."""
    if not exposure:
        return None
    low = gammaincinv(count, _LOW) if count else 0
    return [float(low / exposure), float(gammaincinv(count + 1, _HIGH) / exposure)]
