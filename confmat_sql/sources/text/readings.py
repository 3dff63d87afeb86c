"""Choosing between ways to read a column, once, while it streams by."""

from collections.abc import Callable, Iterable, Mapping

import polars as pl

Parser = Callable[[pl.Series], pl.Series]  # null where the text does not fit
WholeColumn = Callable[[], Iterable[pl.Series]]

_GLANCE_ROWS = 1_000


class Readings:
    """The ways in which a column may still be read, such as with the day or the month first.

    Values rule readings out. While those that remain agree, there is nothing to decide. Where they
    disagree, the rest of the column is consulted, so the choice never depends on the batch.
    """

    def __init__(self, parsers: Mapping[str, Parser], whole_column: WholeColumn) -> None:
        self.parsers, self.whole_column = dict(parsers), whole_column

    def doubtful(self, text: pl.Series) -> pl.Series:
        """Narrow the readings by a batch. If the whole column leaves several, the values in doubt."""
        self._narrow(text.head(_GLANCE_ROWS))
        doubtful = self._narrow(text)
        if doubtful.len():
            for batch in self.whole_column():
                doubtful = pl.concat([doubtful, self._narrow(batch)]).unique(maintain_order=True)
                if len(self.parsers) == 1:
                    return text.clear()
        return doubtful

    def choose(self, name: str) -> None:
        self.parsers = {name: self.parsers[name]}

    def parse(self, text: pl.Series) -> pl.Series:
        return next(iter(self.parsers.values()))(text)

    def _narrow(self, text: pl.Series) -> pl.Series:
        """Keep the readings that fit the most values, and return the values that they read apart."""
        if len(self.parsers) == 1:
            return text.clear()
        values = text.unique(maintain_order=True)
        parsed = {name: parse(values) for name, parse in self.parsers.items()}
        fewest = min(each.null_count() for each in parsed.values())
        kept = {name: each for name, each in parsed.items() if each.null_count() == fewest}
        self.parsers = {name: self.parsers[name] for name in kept}
        first, *_ = results = list(kept.values())
        return values.filter(first.ne_missing(results[-1]))
