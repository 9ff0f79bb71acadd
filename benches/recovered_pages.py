#!/usr/bin/env python3
"""Measure `recover` and `compare` on pages in fonts and listings that training never saw.

usage: recovered_pages.py RBASIC AHL SEED

AHL is a checkout of coding-horror/basic-computer-games. Needs pillow, numpy and Tesseract, and Debian's
fonts-hermit, fonts-fantasque-sans and xfonts-terminus.
"""

import json
import random
import re
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

import print_pages

FONTS = ["Hermit-medium.otf", "Hermit-light.otf", "FantasqueSansMono-Regular.otf", "FantasqueSansMono-Italic.otf"]
FONTS += ["ter-u18n_iso-8859-1.pcf.gz"]
GAMES = "salvo slalom splat stockmarket superstartrek target tower war weekday hockey"
# The slips that a page is most likely to leave open.
ALIKE = {"0": "O8", "O": "0", "1": "I7", "I": "1", "5": "S6", "S": "5$", "8": "B3", "B": "8", "3": "8", "6": "5"}
ALIKE |= {",": ".;", ".": ",", ":": ";", ";": ":", "(": "<", ")": ">", "<": ">", "*": "+", "+": "*", "-": "=", "$": "S"}

Lines = dict[int, str]


def run(*command: str | Path) -> str:
    return subprocess.run(command, capture_output=True, text=True, check=False).stdout


def lines_of(listing: str) -> Lines:
    return {int(number): text for number, text in re.findall(r"(?m)^ *(\d+) ?(.*)$", listing)}


def is_right(number: int, text: str, truth: Lines) -> bool:
    return number in truth and "".join(text.upper().split()) == "".join(truth[number].upper().split())


def recovered(rbasic: str, page: Path, truth: Lines) -> Counter[str]:
    counts: Counter[str] = Counter(lines=len(truth))
    for line in json.loads(run(rbasic, "recover", page, "--format", "json"))["lines"]:
        verdict = "right" if is_right(line["number"], line["text"], truth) else "wrong"
        counts.update([verdict, "doubted", f"{verdict} and doubted"] if line["doubts"] else [verdict])
    by_tesseract = lines_of(run("tesseract", page, "-", "--psm", "3"))
    counts["right by Tesseract"] = sum(is_right(number, text, truth) for number, text in by_tesseract.items())
    return counts


def mistyped(text: str, rng: random.Random) -> tuple[str, str]:
    """The kind of typo, and the text with it."""
    alike = [at for at, char in enumerate(text) if char in ALIKE]
    if alike and rng.random() < 0.5:
        at = rng.choice(alike)
        return "look-alike", text[:at] + rng.choice(ALIKE[text[at]]) + text[at + 1 :]
    at = rng.choice([at for at, char in enumerate(text) if char != " "])
    others = [key for key in "ABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789" if key != text[at].upper()]
    return "other", text[:at] + rng.choice(["", text[at] * 2, rng.choice(others)]) + text[at + 1 :]


def compared(rbasic: str, page: Path, truth: Lines, rng: random.Random) -> Counter[str]:
    typos = {number: mistyped(text, rng) for number, text in truth.items() if rng.random() < 0.5}
    typed = page.with_name("typed.bas")
    typed.write_text("".join(f"{number} {typos.get(number, ('', text))[1]}\n" for number, text in truth.items()))
    counts: Counter[str] = Counter()
    for line in json.loads(run(rbasic, "compare", typed, page, "--format", "json"))["lines"]:
        kind = f"{typos[line['number']][0]} typos" if line["number"] in typos else "lines without a typo"
        counts.update([kind] if line["status"] == "same" else [kind, f"{kind} reported"])
    return counts


def main(rbasic: str, ahl: str, seed: str) -> None:
    rng, counts = random.Random(seed), Counter[str]()
    fonts = [min(Path("/usr/share/fonts").rglob(pattern)) for pattern in FONTS]
    for game in GAMES.split():
        listing = min(Path(ahl).glob(f"[0-9][0-9]_*/{game}.bas"))
        for font in rng.sample(fonts, 2):
            with tempfile.TemporaryDirectory() as folder:
                print_pages.main(str(listing), str(font), str(rng.randrange(10**6)), folder)
                page, truth = Path(folder, "page-1.jpg"), lines_of(Path(folder, "truth.bas").read_text())
                counts += recovered(rbasic, page, truth) + compared(rbasic, page, truth, rng)
    for name, count in sorted(counts.items()):
        print(f"{count:6}  {name}")


if __name__ == "__main__":
    if len(sys.argv) != 4:
        sys.exit(__doc__)
    main(*sys.argv[1:])
