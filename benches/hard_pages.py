#!/usr/bin/env python3
"""Print simulated pages of the hard kinds, each with its true listing, in fonts and games that training never saw.

usage: hard_pages.py AHL SEED OUT [LINES]

AHL is a checkout of coding-horror/basic-computer-games. Each folder in OUT gets page-1.jpg and truth.bas. Needs pillow,
numpy, and Debian's fonts-go, fonts-hermit, fonts-open-sans, fonts-roboto-unhinted and xfonts-terminus.
"""

import random
import re
import sys
import textwrap
from pathlib import Path

import numpy as np
import print_pages
from PIL import Image, ImageDraw, ImageFilter, ImageFont

GAMES = "salvo slalom splat stockmarket superstartrek target tower war weekday hockey"
PAGES_OF_A_KIND, PITCH = 4, 32

Line = tuple[int, str]


def font(name: str) -> Path:
    return next(Path("/usr/share/fonts").rglob(name))


def monospaced(rows: list[str], rng: random.Random, leading: float, bounce: float = 0.5) -> Image.Image:
    """Ink is white on black until the page is scanned."""
    name = rng.choice(["Hermit-light.otf", "Go-Mono.ttf", "ter-u16n_iso-8859-1.pcf.gz", "ter-u12n_iso-8859-1.pcf.gz"])
    path, is_dots = font(name), name.endswith(".gz")
    glyphs = print_pages.dot_glyphs(path, PITCH, rng) if is_dots else print_pages.outline_glyphs(path, PITCH)
    page = Image.new("L", (PITCH * (max(map(len, rows)) + 14), round(leading * (len(rows) + 7))))
    for down, row in enumerate(rows):
        for across, char in enumerate(row):
            corner = PITCH * (across + 7), round(leading * (down + 3) + rng.gauss(0, bounce))
            page.paste(rng.randrange(170, 256), corner, glyphs[char])
    return page


def typeset(lines: list[Line], rng: random.Random) -> Image.Image:
    name = rng.choice(["Roboto-Regular.ttf", "OpenSans-Regular.ttf", "Go-Regular.ttf", "RobotoCondensed-Regular.ttf"])
    face, width, is_flush_right = ImageFont.truetype(str(font(name)), 52), rng.choice([32, 50]), rng.random() < 0.5
    rows = [(number * (at == 0), row) for number, text in lines for at, row in enumerate(textwrap.wrap(text, width))]
    page = Image.new("L", (38 * width + 500, 64 * (len(rows) + 6)))
    pen = ImageDraw.Draw(page)
    for down, (number, row) in enumerate(rows, 3):
        if number:
            x, anchor = (270, "ra") if is_flush_right else (150, "la")
            pen.text((x, 64 * down), str(number), 255, face, anchor)
        pen.text((300, 64 * down), row, 255, face)
    return page


def line_printer(lines: list[Line], rng: random.Random) -> Image.Image:
    """Ruled or green-bar paper with sprocket holes, out of step with the rows."""
    leading = PITCH * rng.uniform(1.65, 1.8)
    page = monospaced([f"{number:05} {text}" for number, text in lines], rng, leading, 1.6)
    paper, rows, shift = Image.new("L", page.size), rng.choice([1, 2, 3]), rng.uniform(0, leading)
    pen, has_bars, tilt = ImageDraw.Draw(paper), rng.random() < 0.5, rng.gauss(0, 6)
    for at, y in enumerate(np.arange(shift, page.height, rows * leading * 1.01)):
        if has_bars and at % 2:
            pen.rectangle((3 * PITCH, y, page.width - 3 * PITCH, y + rows * leading), 45)
        pen.line((3 * PITCH, y, page.width - 3 * PITCH, y + tilt), 70 if has_bars else rng.randint(130, 170), 3)
    for y in range(40, page.height, 5 * PITCH):
        pen.circle((1.5 * PITCH, y), 0.7 * PITCH, 230)
    return Image.fromarray(np.maximum(np.asarray(page), np.asarray(paper)))


def narrow_printer(lines: list[Line], rng: random.Random) -> Image.Image:
    """The ZX Printer's layout: 32 columns, and numbers that are set flush right in four."""
    rows = [row for number, text in lines for row in print_pages.wrapped(f"{number:4} {text}", 32, False)]
    return monospaced(rows, rng, PITCH * 1.62).resize((46 * PITCH, round((len(rows) + 7) * PITCH * 1.1)))


def photograph(lines: list[Line], rng: random.Random) -> Image.Image:
    """Seen at a slant, with a curl and two creases."""
    rows = [row for number, text in lines for row in print_pages.wrapped(f"{number} {text}", 64, False)]
    ink = np.asarray(monospaced(rows, rng, PITCH * rng.uniform(1.65, 1.9)))
    height, width = ink.shape
    y, x = np.mgrid[-0.58 : 0.58 : height * 1j, -0.58 : 0.58 : width * 1j].astype(np.float32)  # type: ignore[misc]
    depth = 1 + rng.uniform(-0.2, 0.2) * y + rng.uniform(-0.15, 0.15) * x
    x, y = x / depth, y / depth
    for _ in range(2):
        angle = rng.choice([0, np.pi / 2]) + rng.gauss(0, 0.15)
        distance = np.abs(x * np.cos(angle) + y * np.sin(angle) - rng.uniform(-0.3, 0.2))
        x, y = x + rng.uniform(-0.05, 0.05) * distance, y + rng.uniform(-0.07, 0.07) * distance * width / height
    y += rng.uniform(-0.025, 0.025) * np.sin(rng.uniform(3, 6) * x + rng.uniform(0, 6)) * (0.5 + y) * width / height
    down, across = ((y + 0.5) * height).clip(0, height - 1), ((x + 0.5) * width).clip(0, width - 1)
    crease = 110 * np.exp(-((distance * width / 4) ** 2))
    return Image.fromarray(np.maximum(ink[down.astype(int), across.astype(int)], crease).astype(np.uint8))


def scanned(page: Image.Image, rng: random.Random) -> Image.Image:
    noise = np.random.default_rng(rng.getrandbits(32))
    page = page.rotate(rng.uniform(-2, 2), Image.Resampling.BILINEAR)
    page = page.filter(ImageFilter.GaussianBlur(rng.uniform(1, 2))).reduce(rng.choice([2, 2, 3]))
    light = Image.fromarray(noise.uniform(0.7, 1, (4, 3)).astype("f")).resize(page.size, Image.Resampling.BICUBIC)
    grey = (235 - rng.uniform(0.6, 0.9) * np.asarray(page)) * np.asarray(light) + noise.normal(0, 5, page.size[::-1])
    return Image.fromarray(grey.clip(0, 255).astype(np.uint8))


def main(ahl: str, seed: str, out: str, length: str = "45") -> None:
    for kind in typeset, line_printer, narrow_printer, photograph:
        for count in range(PAGES_OF_A_KIND):
            rng = random.Random(f"{seed} {kind.__name__} {count}")
            game = min(Path(ahl).glob(f"[0-9]*/{rng.choice(GAMES.split())}.bas")).read_text("latin-1")
            lines = [(int(number), text.strip()) for number, text in re.findall(r"(?m)^(\d+) ([ -~]+)$", game)]
            lines = lines[rng.randrange(max(1, len(lines) - int(length))) :][: int(length)]
            folder = Path(out, f"{kind.__name__}-{count}")
            folder.mkdir(parents=True, exist_ok=True)
            scanned(kind(lines, rng), rng).save(folder / "page-1.jpg", quality=70)
            (folder / "truth.bas").write_text("".join(f"{number} {text}\n" for number, text in lines))


if __name__ == "__main__":
    main(*sys.argv[1:]) if len(sys.argv) in (4, 5) else sys.exit(__doc__)
