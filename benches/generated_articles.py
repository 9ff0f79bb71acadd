#!/usr/bin/env python3
"""Measure `rbasic compare` on seeded magazine articles that are made from sound listings.

Usage: generated_articles.py RBASIC FOLDER [SEED]

Each line that comes out wrong is named on the standard error.
"""

import json
import random
import re
import string
import subprocess
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Callable
from pathlib import Path

Lines = dict[int, str]

# Each {} becomes the number of one of the listing's lines.
SENTENCES = [
    "Type in the listing with care, and save it before you RUN it.",
    "The main loop starts at line {} and ends with the NEXT in line {}.",
    "Lines {} to {} print the instructions.",
    "If you want a harder game, change the 10 in line {} to 20.",
    "The computer picks a number between 1 and 100, and you have 7 tries.",
    "Owners of a 40-column screen should leave out line {}.",
    "A subroutine at {} does the rest; it is called with GOSUB from three places.",
    "It needs 16K of memory, and took 3 evenings to write.",
    'Answer "YES" or "NO" when it asks for another game.',
    "Most of the DATA statements can be changed at will.",
]
HEADERS = ["HOME COMPUTING  May 1985  {}", "{}  Home Computing", "- {} -", "Page {}", "(continued on page {})"]
TYPED = string.ascii_uppercase + string.digits + "+-=,;"


def filled(text: str, width: int) -> list[str]:
    return textwrap.wrap(text, width, break_long_words=False, break_on_hyphens=False)


def wrapped(lines: list[str], width: int, _: random.Random) -> list[str]:
    return [row for line in lines for row in filled(line, width)]


def cut(lines: list[str], width: int, _: random.Random) -> list[str]:
    return [line[at : at + width] for line in lines for at in range(0, len(line), width)]


def partly_run_together(lines: list[str], width: int, rng: random.Random) -> list[str]:
    text = "".join(line + (" " if rng.random() < 0.25 else "\n") for line in lines)
    return wrapped(text.splitlines(), width, rng)


def broken_at_random(lines: list[str], width: int, rng: random.Random) -> list[str]:
    return re.sub(" +", lambda blanks: "\n" if rng.random() < 5 / width else blanks[0], " ".join(lines)).splitlines()


LAYOUTS: dict[str, Callable[[list[str], int, random.Random], list[str]]] = {
    "Wrapped between words, at 32 to 64 columns": wrapped,
    "Cut at the column, even inside words": cut,
    "Wrapped, with a quarter of the lines run together": partly_run_together,
    "Run together, and broken at random blanks": broken_at_random,
}


def prose(game: Lines, width: int, rng: random.Random) -> list[str]:
    sentences = rng.sample(SENTENCES, rng.randint(1, 4))
    text = " ".join(sentence.format(*rng.choices(list(game), k=2)) for sentence in sentences)
    return ["", *filled(text, width), ""]


def article(game: Lines, layout: str, rng: random.Random) -> str:
    width = rng.randint(32, 64)
    lines = [f"{number} {text}" for number, text in game.items()]
    rows = prose(game, width, rng)
    while lines:
        length = rng.randint(20, 80)
        for row in LAYOUTS[layout](lines[:length], width, rng):
            rows.append(row)
            if rng.random() < 0.01:
                rows += ["", rng.choice(HEADERS).format(rng.randint(2, 180)), ""]
        rows += prose(game, width, rng)
        lines = lines[length:]
    return "\n".join(rows) + "\n"


def squeezed(text: str) -> str:
    return "".join(text.split())


def typed_copy(game: Lines, rng: random.Random) -> Lines:
    """A tenth of the lines get a wrong or missing character, and 3% are left out."""
    copy = {}
    for number, text in game.items():
        chance = rng.random()
        if chance < 0.10 and len(text) > 1:
            at = rng.choice([at for at, character in enumerate(text) if character != " "])
            others = TYPED.replace(text[at].upper(), "")
            text = text[:at] + rng.choice(["", rng.choice(others)]) + text[at + 1 :]
        if chance < 0.97:
            copy[number] = text
    return copy


def compare(rbasic: str, program: Lines, listing: str) -> dict[int, dict[str, str]]:
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a").write_text("".join(f"{number} {text}\n" for number, text in program.items()))
        Path(folder, "b").write_text(listing)
        command = [rbasic, "compare", "--format=json", f"{folder}/a", f"{folder}/b"]
        report = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    return {line["number"]: line for line in json.loads(report)["lines"]}


def games(folder: str) -> list[Lines]:
    """The listings that have one line on each row, in order."""
    found = []
    for path in sorted(Path(folder).glob("*.bas")):
        rows = [re.fullmatch(r"(\d+) +(\S.*)", row.strip()) for row in path.read_text().splitlines() if row.strip()]
        lines = {int(row[1]): row[2] for row in rows if row}
        if len(lines) == len(rows) and list(lines) == sorted(lines):
            found.append(lines)
    return found


def score(rbasic: str, game: Lines, layout: str, rng: random.Random) -> Counter[str]:
    printed, copy = article(game, layout, rng), typed_copy(game, rng)
    guided, unguided = compare(rbasic, copy, printed), compare(rbasic, {}, printed)
    counts = Counter(lines=len(game))
    for number in game.keys() | guided.keys() | unguided.keys():
        text = game.get(number)
        wanted = text and ("only-listing" if number not in copy else "same" if copy[number] == text else "changed")
        status = guided.get(number, {}).get("status")
        read = unguided.get(number, {}).get("listing")
        wrong = {
            "status": status != wanted,
            "hidden": (status, wanted) == ("same", "changed"),
            "text": squeezed(read or "") != squeezed(text or ""),
        }
        for kind in filter(wrong.__getitem__, wrong):
            counts[kind] += 1
            got = read if kind == "text" else guided.get(number, {}).get("listing")
            print(f"{layout[:12]}: wrong {kind}: {number} {text!r} read as {got!r}", file=sys.stderr)
    return counts


def main(rbasic: str, folder: str, seed: str = "1988") -> None:
    sound = games(folder)
    print(f"{len(sound)} listings, {sum(map(len, sound))} lines\n")
    print("| Layout of the listing | Right status | Right text, with no program to go by | Typos hidden |")
    print("|---|--:|--:|--:|")
    for layout in LAYOUTS:
        rng = random.Random(f"{seed} {layout}")
        counts = sum((score(rbasic, game, layout, rng) for game in sound), Counter[str]())
        status, text = (1 - counts[kind] / counts["lines"] for kind in ("status", "text"))
        print(f"| {layout} | {status:.2%} | {text:.2%} | {counts['hidden']} |")


if __name__ == "__main__":
    if len(sys.argv) not in (3, 4):
        sys.exit(__doc__)
    main(*sys.argv[1:])
