"""Truth tables: small inputs whose answers were worked out by hand, or published."""

from truth import labels, ratios, scores, segments, stored, weights

CASES = [
    case for part in (labels, scores, segments, weights, ratios, stored) for case in part.CASES
]
