"""Truth tables: small inputs whose answers were worked out by hand, or published."""

from truth import imbalance, labels, ratios, scores, segments, stored, weights

CASES = [
    case
    for part in (labels, scores, segments, weights, ratios, stored, imbalance)
    for case in part.CASES
]
