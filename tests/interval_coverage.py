"""How often 95% intervals hold the true value, in seeded simulation."""

import numpy as np
import polars as pl

import confmat_sql as cm

RUNS = 4_000
METRICS = ["all", {"cost": "(5*fp + 100*fn) / n"}]

# Prevalence, rows, the share of negatives kept, recall and specificity.
DESIGNS = {
    "0.5": (0.5, 200, 1, 0.8, 0.9),
    "0.1": (0.1, 500, 1, 0.7, 0.95),
    "0.01": (0.01, 3_000, 1, 0.7, 0.98),
    "0.01, weak": (0.01, 3_000, 1, 0.3, 0.9),
    "0.01, large": (0.01, 100_000, 1, 0.9, 0.995),
    "1 in 100": (0.01, 30_000, 0.01, 0.7, 0.9),
    "1 in 100, rare": (0.001, 100_000, 0.01, 0.8, 0.98),
}
HARD_DESIGNS = {
    "near 100%": (0.01, 3_000, 1, 0.995, 0.9999),
    "10 negatives": (0.03, 1_000, 0.01, 0.7, 0.98),
}


def coverage(prevalence, rows, kept, recall, specificity):
    """By metric, among the runs in which it is defined."""
    random = np.random.default_rng(0)
    negatives = (1 - prevalence) * np.array([1 - specificity, specificity])
    shares = np.array([prevalence * recall, prevalence * (1 - recall), *negatives])
    counts = random.multinomial(rows, shares, RUNS)
    counts[:, 2:] = random.binomial(counts[:, 2:], kept)
    cells = pl.DataFrame(
        {"t": [1, 1, 0, 0], "p": [1, 0, 1, 0], "w": [1.0, 1.0, 1 / kept, 1 / kept]}
    )
    truth = cm.evaluate(cells.with_columns(w=shares), "t", "p", weight="w", metrics=METRICS)
    runs = pl.DataFrame({"run": range(RUNS)}).join(cells, how="cross", maintain_order="left_right")
    found = cm.evaluate(
        runs.with_columns(f=counts.ravel()), "t", "p", by="run", frequency="f",
        weight="w" if kept < 1 else None, metrics=METRICS, confidence=0.95,
    )  # fmt: skip
    return {
        name: (
            (found[f"{name}_low"] <= value + 1e-12) & (found[f"{name}_high"] >= value - 1e-12)
        ).mean()
        for name, value in truth.drop("n", "tp", "fn", "fp", "tn", "missing")
        .row(0, named=True)
        .items()
    }


def table():
    designs = DESIGNS | HARD_DESIGNS
    columns = [coverage(*design) for design in designs.values()]
    lines = [f"| Metric | {' | '.join(designs)} |", "|---|" + "---:|" * len(designs)]
    lines += [
        f"| {name} | {' | '.join(f'{100 * each[name]:.1f}' for each in columns)} |"
        for name in columns[0]
    ]
    return "\n".join(lines)


if __name__ == "__main__":
    print(table())
