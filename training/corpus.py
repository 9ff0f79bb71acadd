"""The text that the models learn from."""

import random
import re
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
PRINTABLE = "".join(map(chr, range(32, 127)))

# Left out of training, so that they can measure the result.
MEASURED = [
    "amazing", "awari", "batnum", "bombardment", "chomp", "golf", "hockey", "nim", "poker", "rocket", "roulette",
    "salvo", "slalom", "splat", "stockmarket", "superstartrek", "superstartrekins", "target", "tower", "war",
    "weekday",
]


def numbered_lines(files: list[Path]) -> list[str]:
    rows = (row.strip() for file in files for row in file.read_text("latin-1").splitlines())
    return [row for row in rows if re.fullmatch(r"\d+ [ -~]+", row)]


def listings(checkout: Path) -> list[str]:
    """Ahl's games, without the later editions that the repository keeps beside some."""
    files = sorted(checkout.glob("[0-9][0-9]_*/*.bas"))
    originals = [file for file in files if re.fullmatch(r"[-a-z0-9]+", file.stem)]
    return numbered_lines([file for file in originals if file.stem not in MEASURED])


def idioms() -> list[str]:
    return numbered_lines([ROOT / "training/idioms.bas"])


class Writer:
    """Rows to print. Many are nonsense, so that the network must look and cannot guess."""

    def __init__(self, lines: list[str], rng: random.Random) -> None:
        self.lines, self.rng = lines, rng
        self.words = re.findall(r"[A-Z]{2,}", " ".join(re.findall(r'"[^"]*"', " ".join(lines))))

    def code(self, length: int) -> str:
        rng, text = self.rng, self.rng.choice(self.lines)
        while len(text) < length and rng.random() < 0.8:
            text += rng.choice([":", " ", " : ", "   "]) + rng.choice(self.lines).split(" ", 1)[1]
        at, run = rng.randrange(length), rng.choice("*****====---..#_+") + rng.choice(["", "", " "])
        alone = " " * rng.randint(4, 12) + rng.choice("''**\":;,") + " " * rng.choice([0, 1, 8])
        extras = ["", f'"{self.prose(rng.randint(8, 50))}"', run * rng.randint(2, 20), alone, self.signs()]
        extra = rng.choices(extras, [56, 18, 7, 5, 14])[0]
        text = text[:at] + extra + text[at:]
        if rng.random() < 0.08:
            text = rng.choice([text.lower(), text.title()])
        if rng.random() < 0.15:
            text = text.replace(" ", "")
        noise = rng.choice([0.03, 0.15, 0.3, 0.9])
        common = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ0O18B5S$%#*=+-<>(),.;:,.;:\"'/!?&"
        pool = rng.choice([PRINTABLE, common, common])
        start = rng.choice([0, rng.randrange(max(1, len(text) - length))])
        return "".join(rng.choice(pool) if rng.random() < noise else char for char in text[start : start + length])

    def signs(self) -> str:
        """Ahl's games have few of these: lists of small numbers, and the names of keys in brackets."""
        rng = self.rng
        if rng.random() < 0.5:
            return ",".join(str(rng.randint(rng.choice([-99, 0]), rng.choice([9, 99, 255]))) for _ in range(12))
        brackets = rng.choices(["{}", "{}", "[]", "[]", "()", "<>"], k=4)
        return "".join(pair[0] + rng.choice(["", "2 "]) + rng.choice(self.words)[:4] + pair[1] for pair in brackets)

    def prose(self, length: int) -> str:
        rng, text = self.rng, ""
        while len(text) < length:
            word = rng.choice(self.words)
            forms = [word.lower(), word.title(), word, str(rng.randrange(1000))]
            text += rng.choices(forms, [12, 2, 1, 1])[0]
            text += rng.choices([" ", ", ", ". ", ": ", "-"], [16, 1, 1, 1, 1])[0]
        return text[:length]
