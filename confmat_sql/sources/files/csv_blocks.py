"""Cutting a CSV into blocks of whole lines, so that several cores can parse it."""

import re
from collections.abc import Iterator
from typing import Any

import numpy as np

BLOCK_BYTES = 2**22
MAX_ROW_BYTES = 2**26
_QUOTE = b'"'
_LINES_TO_SEARCH = 100
# A backslash before a quote that neither ends a field nor is doubled. Standard CSV never has this.
_ESCAPED_QUOTE = re.compile(rb'\\"[^",;|\t\r\n]')
# The same at the end of a field. Standard CSV can have this, but then it doubles other quotes too.
_ESCAPED_LAST_QUOTE = re.compile(rb'\\""[,;|\t\r\n]')
_DOUBLED_QUOTE = re.compile(rb'[^\\,;|\t\n]""|[^\\]""[^,;|\t\r\n]')


def blocks(stream: Any) -> Iterator[bytes]:
    """The rest of a stream, in at least one block."""
    rest = b""
    while chunk := stream.read(BLOCK_BYTES):
        end = _end_of_last_row(chunk, rest.count(_QUOTE))
        if end:
            yield b"".join([rest, memoryview(chunk)[:end]])
        rest = chunk[end:] if end else rest + chunk
        if len(rest) > MAX_ROW_BYTES:
            raise OSError(f"it has a line of more than {MAX_ROW_BYTES:,} bytes")
    yield rest


def _count(byte: bytes, block: bytes) -> int:
    # Four times as fast as bytes.count.
    return int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord(byte)))


def count_lines(block: bytes) -> int:
    return _count(_line_end(block), block) + (not block.endswith((b"\n", b"\r")))


def _line_end(block: bytes) -> bytes:
    return b"\n" if b"\n" in block else b"\r"


def has_escaped_quotes(block: bytes) -> bool:
    if b"\\" not in block:
        return False
    is_last = _ESCAPED_LAST_QUOTE.search(block) and not _DOUBLED_QUOTE.search(block)
    return bool(is_last or _ESCAPED_QUOTE.search(block))


def with_doubled_quotes(block: bytes) -> bytes:
    """Spark's escapes in standard form. pyarrow's own option would also drop other backslashes."""
    return b"\\".join(part.replace(b'\\"', b'""') for part in block.split(b"\\\\"))


def _end_of_last_row(data: bytes, earlier_quotes: int) -> int:
    """The end of a line with an even number of quotes before it, which is likely to end a row.

    A stray quote can mislead this, so the parser checks every cut.
    """
    newline = _line_end(data)
    last = end = data.rfind(newline) + 1
    if _QUOTE not in data:
        return last
    quotes = earlier_quotes + _count(_QUOTE, data) - data.count(_QUOTE, end)
    for _ in range(_LINES_TO_SEARCH):
        if quotes % 2 == 0 or end == 0:
            return end or last
        start = data.rfind(newline, 0, max(data.rfind(_QUOTE, 0, end), 0)) + 1
        quotes, end = quotes - data.count(_QUOTE, start, end), start
    return last
