"""The words that have a fixed meaning in a label or a number, in every engine."""

SPREADSHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
# Compared after trimming, in lower case.
MISSING_WORDS = ("", "na", "n/a", "null", "nan", "-nan", *map(str.lower, SPREADSHEET_ERRORS))
YES_WORDS = ("t", "y", "yes")
NO_WORDS = ("f", "n", "no")
