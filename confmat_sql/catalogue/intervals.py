"""Closed-form confidence intervals, written as formulas so that Polars and SQL share them.

An interval takes a few stages. Each stage adds columns, from the cells, each cell's `_squares`
(its sum of squared weights), the normal quantile `z` and earlier stages. The last gives
`<prefix>_low` and `<prefix>_high`. `docs/methods.md` has the reasoning and the coverage.
"""

from collections.abc import Callable, Iterable, Mapping, Sequence
from statistics import NormalDist

from confmat_sql.catalogue import entries
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.metric import MISSING_RATE
from confmat_sql.catalogue.shapes import Share, ignores_size, share_of
from confmat_sql.errors import checked_share

Stage = dict[str, str]
ValueAt = Callable[[Mapping[str, str]], str]  # the metric's formula at other cells

STAGES = 5
_CLASSES = (("tp", "fn"), ("fp", "tn"))


def normal_quantile(confidence: float) -> float:
    return -NormalDist().inv_cdf((1 - checked_share("confidence", confidence, "pass 0.95")) / 2)


def _sum(cells: Iterable[str], pattern: str = "{}") -> str:
    return "(" + " + ".join(pattern.format(cell) for cell in cells) + ")"


def _scale(cells: Sequence[str]) -> str:
    """The weight that a typical row of these cells carries."""
    return f"{_sum(cells, '{}_squares')} / {_sum(cells)}"


def _moved(cell: str, z: str) -> str:
    """A cell after `z` standard errors, by the score interval for a count. It stays at or above 0."""
    half = f"({z} * {cell}_root / 2)"
    return f"square(sqrt({cell} + square({half})) + {half})"


def _cell_scale(cell: str) -> str:
    """A small cell often holds none of its class's heavy rows, so it is given two typical ones."""
    typical = f"{cell}_typical"
    return f"greatest({_scale([cell])}, ({cell}_squares + 2*square({typical})) / ({cell} + 2*{typical}))"


# What every metric's stages use. An empty class borrows the scale of the table.
SHARED: list[Stage] = [
    {
        f"{cell}_typical": f"coalesce({_scale(cells)}, {_scale(CELLS)})"
        for cells in _CLASSES
        for cell in cells
    },
    {f"{cell}_scale": _cell_scale(cell) for cell in CELLS},
    {f"{cell}_root": f"sqrt({cell}_scale)" for cell in CELLS},
    {f"{cell}_up": _moved(cell, "z") for cell in CELLS}
    | {f"{cell}_down": _moved(cell, "-z") for cell in CELLS},
]


def stages(formula: str, prefix: str, value_at: ValueAt) -> list[Stage]:
    """The stages for a formula over cells. Its shape picks the method."""
    if formula == entries.baseline_accuracy.over_cells:
        found = _folded(prefix)
    elif formula == MISSING_RATE.over_cells:
        found = _wilson(Share(("missing",), ("complete_rows",), 1), prefix, "1", "1")
    elif share := share_of(formula):
        found = _wilson(share, prefix, *_scales(share))
    else:
        found = _delta(prefix, value_at if ignores_size(formula) else _at_same_size(value_at))
    return [{} for _ in range(STAGES - len(found))] + found


def _scales(share: Share) -> list[str]:
    """The typical weight of a hit, and of a miss."""
    cells = share.hits + share.misses
    if tuple(sorted(cells, key=CELLS.index)) in _CLASSES:
        return [_scale(cells)] * 2  # Kish's size within the class
    return [_smoothed_scale(share.hits), _smoothed_scale(share.misses)]


def _wilson(share: Share, p: str, hit_scale: str, miss_scale: str) -> list[Stage]:
    """Wilson's interval on each side's effective count, with the odds scaled back to weights."""
    hits, misses = share.hits, share.misses
    h, m = f"{p}_hits", f"{p}_misses"

    def bound(sign: str, opposite: str) -> str:
        above = f"({p}_odds * (2*{h} + z*z {sign} {p}_spread))"
        return f"{above} / ({above} + (2*{m} + z*z {opposite} {p}_spread))"

    return [
        {
            h: f"{_sum(hits)} / ({hit_scale})",
            m: f"{_sum(misses)} / ({miss_scale})",
            f"{p}_odds": f"{share.odds} * ({hit_scale}) / ({miss_scale})",
        },
        {f"{p}_spread": f"z * sqrt(z*z + 4*{h}*{m} / ({h} + {m}))"},
        {f"{p}_low": bound("-", "+"), f"{p}_high": bound("+", "-")},
    ]


def _smoothed_scale(cells: Sequence[str]) -> str:
    """One more row in each cell, so that a heavy cell counts even when it happens to be empty."""
    if len(cells) == 1:
        return f"{cells[0]}_scale"
    return f"{_sum(cells, '({0} + {0}_scale) * {0}_scale')} / {_sum(cells, '{0} + {0}_scale')}"


def _folded(p: str) -> list[Stage]:
    """The larger of prevalence and its complement has a corner at 1/2, which a slope would miss."""
    q = f"{p}_share"
    ends = {
        f"{p}_low": f"max(0.5, max({q}_low, 1 - {q}_high))",
        f"{p}_high": f"max({q}_high, 1 - {q}_low)",
    }
    prevalence = Share(*_CLASSES, 1)
    return [*_wilson(prevalence, q, *_scales(prevalence)), ends]


def _delta(p: str, value_at: ValueAt) -> list[Stage]:
    """The delta method, with its step taken in the cells and not on the metric's scale.

    Moving each cell alone shows how hard it pulls. Then all move together, `z` standard errors in
    all. So each end is the metric of a possible table, and lies in its range.
    """
    value = f"{p}_value"
    alone = {
        f"{p}_{cell}_{way}": value_at({cell: f"{cell}_{way}"})
        for cell in CELLS
        for way in ("up", "down")
    }
    pulls: Stage = {}
    steps: Stage = {}
    moved: Stage = {}
    ends: Stage = {}
    for end, sign, extreme in (("low", "-", "least"), ("high", "", "greatest")):
        for cell in CELLS:
            up, down = (f"({sign}({p}_{cell}_{way} - {value}))" for way in ("up", "down"))
            # Where no cell pulls alone, as when two empty cells multiply, the empty ones share.
            tie = f"if_positive({cell}, 0, 1e-100)"
            pulls[f"{p}_{cell}_{end}"] = f"if_positive({down} - {up}, -{down}, {up} + {tie})"
        length = f"sqrt({_sum(CELLS, f'square({p}_{{}}_{end})')})"
        steps[f"{p}_{end}_step"] = f"z / {length}"
        for cell in CELLS:
            moved[f"{p}_{cell}_at_{end}"] = _moved(cell, f"{p}_{cell}_{end} * {p}_{end}_step")
        together = value_at({cell: f"{p}_{cell}_at_{end}" for cell in CELLS})
        ends[f"{p}_{end}"] = f"{extreme}({value}, {together}, {', '.join(alone)}) + 0 * {value}"
    return [{value: value_at({})} | alone, pulls, steps, moved, ends]


def _at_same_size(value_at: ValueAt) -> ValueAt:
    def rescaled(moved: Mapping[str, str]) -> str:
        if not moved:
            return value_at(moved)
        cells = [moved.get(cell, cell) for cell in CELLS]
        factor = f"{_sum(CELLS)} / {_sum(cells)}"
        return value_at({c: f"{cell} * {factor}" for c, cell in zip(CELLS, cells, strict=True)})

    return rescaled
