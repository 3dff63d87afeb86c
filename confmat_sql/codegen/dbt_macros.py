"""`sql/dbt/macros/metrics.sql`: the dbt macros that are made from the catalogue."""

import json
from collections.abc import Iterable

from confmat_sql import vocabulary
from confmat_sql.analyses.gates import denominator_cells
from confmat_sql.catalogue import to_sql
from confmat_sql.catalogue.formulas import CELLS
from confmat_sql.catalogue.metric import Metric
from confmat_sql.catalogue.rules import MISSING_RATE
from confmat_sql.catalogue.selection import BY_NAME, COUNT_COLUMNS, formula_metric

_HEADER = "{# Generated from the metric catalogue by `python -m confmat_sql.codegen`. #}\n"
# dbt.type_float() has 32 bits in DuckDB.
_DOUBLE = "DOUBLE PRECISION"
_PARAMETERS = ", ".join(f"{cell}='{cell}'" for cell in CELLS)
_MISSING_AS_CELLS = {"tp": "missing", "fn": "n"}


def dbt_macro_file() -> str:
    return "\n".join(
        [_HEADER, _vocabulary_macro(), *map(_ratio_macro, BY_NAME.values()), _subjects_macro()]
    )


def _vocabulary_macro() -> str:
    def as_list(words: Iterable[str]) -> str:
        return "(" + ", ".join(f"'{word}'" for word in words) + ")"

    entries = {
        "missing_words": as_list(vocabulary.MISSING_WORDS),
        "yes_words": as_list(vocabulary.YES_WORDS),
        "flag_words": as_list(vocabulary.FLAGS),
        "numeral": f"'^(?:{vocabulary.NUMERAL})$'",
        "whole_number": f"'^{vocabulary.WHOLE_NUMBER}$'",
        "number": f"'^(?:{vocabulary.NUMBER})$'",
    }
    return (
        "{# A list of words, or a pattern, as SQL. #}\n{% macro cm__vocabulary(name) %}\n"
        f"{{{{- return({json.dumps(entries, indent=4)}[name]) -}}}}\n{{% endmacro %}}\n"
    )


def _ratio_macro(metric: Metric) -> str:
    ratio = to_sql.over(metric.over_cells, lambda cell: "{{ " + cell + " }}", _DOUBLE)
    return (
        f"{{# {metric.meaning} #}}\n"
        f"{{% macro cm_{metric.name}({_PARAMETERS}) -%}}\n{ratio}\n{{%- endmacro %}}\n"
    )


def _subjects_macro() -> str:
    counts = [formula_metric(name, name) for name in COUNT_COLUMNS if name != "missing"]
    entries = [_subject(metric, {}) for metric in (*counts, *BY_NAME.values())]
    entries.append(_subject(MISSING_RATE, _MISSING_AS_CELLS))
    return (
        "{# What a rule can be about: its SQL over counts, and the counts that it divides by. #}\n"
        "{% macro cm__subjects() %}\n{{ return({\n" + "".join(entries) + "}) }}\n{% endmacro %}\n"
    )


def _subject(metric: Metric, renamed: dict[str, str]) -> str:
    def column(cell: str) -> str:
        return renamed.get(cell, cell)

    entry = {
        "denominator": [column(cell) for cell in denominator_cells(metric.over_cells)],
        "formula": to_sql.over(metric.over_cells, column, _DOUBLE),
    }
    return f'    "{metric.name}": {json.dumps(entry)},\n'
