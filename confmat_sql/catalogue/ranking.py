"""Formulas over a curve: a row per segment and distinct score, from the highest score down.

A row has `pos` and `neg`, the weight of each class at that score; `pos2` and `neg2`, their sums of
squared weights; and the cells with that score as the threshold.
"""

# How much of the other class outranks a row. A tie counts half.
_OVER_NEGATIVE = "(tp - pos/2)"
_OVER_POSITIVE = "(fp - neg/2)"

# Each is summed over a segment's rows. Joining adjacent rows of only negatives changes none.
AUC_SUMS = {
    "positives": "pos",
    "negatives": "neg",
    "ordered_pairs": f"neg * {_OVER_NEGATIVE}",
    "precisions": "pos * tp / (tp + fp)",
}
DELONG_SUMS = {
    f"{side}_moment{power}": " * ".join([f"{side}2", *[placement] * power])
    for side, placement in (("pos", _OVER_POSITIVE), ("neg", _OVER_NEGATIVE))
    for power in range(3)
}

_AUC = "(ordered_pairs / (positives * negatives))"
AUC_RESULTS = {
    "prevalence": "positives / (positives + negatives)",
    "roc_auc": f"min({_AUC}, 1)",
    "average_precision": "if_positive(negatives, min(precisions / positives, 1), 0 / 0)",
}


def _variance(side: str, own: str, other: str, mean: str) -> str:
    """One class's term of DeLong's variance. Without weights, the divisor is n * (n - 1)."""
    m0, m1, m2 = (f"{side}_moment{power}" for power in range(3))
    spread = f"{m2} / square({other}) - 2 * {mean} * {m1} / {other} + square({mean}) * {m0}"
    return f"max({spread}, 0) / max(square({own}) - {m0}, 0)"


_MARGIN = "z * sqrt({} + {})".format(
    _variance("pos", "positives", "negatives", f"(1 - {_AUC})"),
    _variance("neg", "negatives", "positives", _AUC),
)
DELONG_RESULTS = {
    "roc_auc_low": f"max({_AUC} - {_MARGIN}, 0)",
    "roc_auc_high": f"min({_AUC} + {_MARGIN}, 1)",
}

# Above 0 on the lowest score, the highest, and each where the share below crosses 1 / steps.
AT_QUANTILE = (
    "if_positive((fn + tn) * (tp + fp - (pos + neg)), "
    "floor(steps * (fn + tn + pos + neg) / (tp + fn + fp + tn)) "
    "- floor(steps * (fn + tn) / (tp + fn + fp + tn)), 1)"
)
