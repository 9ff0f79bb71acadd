"""Counts of each character after the four before it. src/tools/recover/decode/ngrams.rs reads them."""

import re
import struct
from collections import Counter
from collections.abc import Iterator

CODE, DATA, TEXT = range(3)
ORDER = 4


def kind_after(text: str) -> int:
    """What the next character is part of."""
    code = re.sub(r'"[^"]*"', '""', text)
    if re.search(r"""(^|:|THEN|ELSE) *REM|^[^"]*(""[^"]*)*'""", code) or code.count('"') % 2:
        return TEXT
    if re.search(r"(^|:) *DATA[^:]*$", code):
        return TEXT if code[-1].isalpha() else DATA
    return CODE


def grams(line: str) -> Iterator[tuple[int, str]]:
    line = re.sub(" +", " ", re.sub("[3-9]", "2", line.upper())).strip()
    padded = "\0" * (ORDER - 1) + f"\n{line}\n"
    for at in range(len(line) + 1):
        yield kind_after(line[:at]), padded[at : at + ORDER + 1]


def crunched(line: str) -> str:
    """As it was typed where memory was short."""
    return "".join(char for at, char in enumerate(line) if char != " " or kind_after(line[:at]) != CODE)


def model(lines: list[str]) -> bytes:
    texts = [line.split(" ", 1)[1] for line in lines]
    counts = Counter(gram for text in texts + [crunched(text) for text in texts[::4]] for gram in grams(text))
    records = sorted(counts.items())
    return b"".join(struct.pack("<B5sH", kind, gram.encode(), min(count, 0xFFFF)) for (kind, gram), count in records)
