"""One set of truth tables, through every interface and engine."""

from datetime import date

import pytest

from interfaces import INTERFACES, Refused
from truth import CASES


def pairs(interfaces):
    return [
        pytest.param(interface, case, id=f"{interface.name}: {case.function}: {case.name}")
        for interface in interfaces
        for case in CASES
        if interface.offers(case.function, case.table, case.options)
        and (interface.keeps_types or not case.needs_types)
    ]


def check(interface, case, folder):
    if isinstance(case.expected, str):
        with pytest.raises(Refused, match=case.expected):
            interface.run(case.function, case.table, case.options, folder)
        return
    result = interface.run(case.function, case.table, case.options, folder)
    assert result.height == len(case.expected)
    for row, expected in zip(result.iter_rows(named=True), case.expected, strict=True):
        for column, value in expected.items():
            if isinstance(value, float):
                assert isinstance(row[column], float), column
                assert row[column] == pytest.approx(value, rel=1e-14, abs=case.tolerance), column
            elif isinstance(value, date) and not interface.keeps_types:
                assert str(row[column]) == str(value), column
            else:
                assert (row[column], type(row[column])) == (value, type(value)), column


@pytest.mark.parametrize(("interface", "case"), pairs(INTERFACES))
def test_truth(interface, case, tmp_path):
    check(interface, case, tmp_path)
