"""Counting. One GROUP BY, in the engine that holds the data, makes a small table: the tally."""
