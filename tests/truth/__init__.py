"""Truth tables: small inputs whose answers were worked out by hand, or published."""

from truth import (
    curves,
    engines,
    gates,
    imbalance,
    labels,
    multiclass,
    ratios,
    scores,
    segments,
    stored,
    weights,
)

_PARTS = (
    labels,
    scores,
    segments,
    weights,
    ratios,
    stored,
    imbalance,
    curves,
    multiclass,
    gates,
    engines,
)
CASES = [case for part in _PARTS for case in part.CASES]
