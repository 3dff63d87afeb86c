"""The words that have a fixed meaning in a label or a number, in every engine."""

SPREADSHEET_ERRORS = ("#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!")
# Compared after trimming, in lower case.
MISSING_WORDS = ("", "na", "n/a", "null", "nan", "-nan", *map(str.lower, SPREADSHEET_ERRORS))
# Keys that may mark a row of stored counts as a total.
TOTAL_WORDS = (
    "",
    "total",
    "total:",
    "totals",
    "grand total",
    "subtotal",
    "sum",
    "all",
    "(all)",
    "*",
    "overall",
)
YES_WORDS = ("t", "y", "yes")
NO_WORDS = ("f", "n", "no")
FLAGS = dict.fromkeys(("1", *YES_WORDS), True) | dict.fromkeys(("0", *NO_WORDS), False)
# Alone in a column, these are two classes, such as fraud and normal, and not one flag spelled twice.
TWO_INITIALS = (("f", "n"), ("t", "y"))

# Patterns that Python, DuckDB and PostgreSQL read alike, for text in lower case.
NUMERAL = "[-+]?([0-9]+[.]?[0-9]*|[.][0-9]+)(e[-+]?[0-9]+)?"
# Numbers that are compared by value. A leading zero, as in 07, makes a code.
WHOLE_NUMBER = "[+]?(-?(?:0|[1-9][0-9]*))(?:[.]0*|,00?)?"
NUMBER = "[-+]?(?:(?:0|[1-9][0-9]*)(?:[.][0-9]*)?|[.][0-9]+)(?:e[-+]?[0-9]{1,2})?"
