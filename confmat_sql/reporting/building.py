"""From a source to a report, in one scan."""

from collections.abc import Sequence
from typing import Any

import polars as pl

from confmat_sql.analyses.cells import Segments, cells_of, count_cells
from confmat_sql.analyses.multiclass import class_request, pairs_of
from confmat_sql.reporting import many_classes, two_class
from confmat_sql.reporting.model import Document
from confmat_sql.tally.keys import Key
from confmat_sql.tally.labels import Classes, is_two_class
from confmat_sql.tally.request import Engine


def build(engine: Engine, groupings: Sequence[Sequence[Key]], title: str, **given: Any) -> Document:
    keys = list(dict.fromkeys(key for keys in groupings for key in keys))
    classes = Classes(given.pop("positive"), given.pop("negative"), given.pop("other"))
    ignore_case = given.pop("ignore_case")
    if classes.positive is not None or given["predicted"] is None or given["score"] is not None:
        cells = count_cells(engine, by=keys, classes=classes, **given)
        return two_class.document(cells, groupings, title)
    request = class_request(
        given["actual"], given["predicted"], keys, given["weight"], given["frequency"]
    )
    tally: pl.DataFrame = engine.tally(request)
    if is_two_class(tally["actual"]):
        cells = cells_of(Segments(keys, classes.decode(request, tally)))
        return two_class.document(cells, groupings, title)
    sections = many_classes.sections(
        pairs_of(engine, request, tally, ignore_case), groupings, 0.95, 40
    )
    return Document("Classifier report", title, sections)
