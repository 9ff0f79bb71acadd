"""Rows of worn print, with what the network should say of each frame."""

import random

import fonts
import numpy as np
from corpus import PRINTABLE, Writer
from fonts import BASELINE, CAP, PITCH, TILE
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFilter

# The strip that the network sees, at half the size of the tiles. src/tools/recover/page/network.rs must agree.
HEIGHT, STRIP_BASELINE, STRIDE, WIDTH = 24, 18, 3, 288
MARK = len(PRINTABLE)
ROWS_A_SHEET, MARGIN = 12, 70

Floats = NDArray[np.float32]
# A character on the sheet: its left and right, its class, and whether it is monospaced.
Cell = tuple[float, float, int, bool]


class Press:
    def __init__(self, lines: list[str], seed: int) -> None:
        self.rng, self.noise = random.Random(seed), np.random.default_rng(seed)
        self.writer = Writer(lines, self.rng)
        self.marks = [fonts.mark(self.rng) for _ in range(2000)]
        self.grain = self.noise.standard_normal((1400, 1600), np.float32)

    def sheet(self) -> list[tuple[Floats, Floats]]:
        """Rows in one type and one state of wear. Some are cut roughly, as before their size is known."""
        rng = self.rng
        is_rough = rng.random() < 0.3
        stretch = np.exp(rng.uniform(-0.65, 0.45) if is_rough else rng.gauss(0, 0.04))
        width, leading = round(2 * WIDTH / stretch), round(CAP * rng.uniform(1.2, 2.1))
        page = Image.new("L", (width, leading * ROWS_A_SHEET + MARGIN))
        baselines = [MARGIN + leading * row - 15 for row in range(ROWS_A_SHEET)]
        glyphs = fonts.monospaced(rng)
        rows = [self.row(page, baseline, glyphs, is_rough) for baseline in baselines]
        self.spoil(page, baselines)
        page = self.worn(page)
        slant = rng.choice([0, 0, 0, 0, rng.gauss(0, 0.04), rng.uniform(0.1, 0.28)])
        return [self.cut(page, y, cells, stretch, slant, is_rough) for y, cells in zip(baselines, rows, strict=True)]

    def row(self, page: Image.Image, baseline: int, glyphs: fonts.Glyphs, is_rough: bool) -> list[Cell]:
        rng, pen = self.rng, ImageDraw.Draw(page)
        cells: list[Cell] = []
        x, shake = rng.uniform(-PITCH, 2 * PITCH), rng.choice([0.3, 0.5, 1.0])

        def put(tile: Image.Image, width: float, label: int, is_monospaced: bool) -> None:
            nonlocal x
            if label and x < page.width:
                left, top = x + width / 2 - TILE[0] / 2 + rng.gauss(0, shake), baseline - BASELINE + rng.gauss(0, shake)
                pen.bitmap((round(left), round(top)), tile, rng.randint(190, 255))
            cells.append((x, x + width, label, is_monospaced))
            x += width

        kind = rng.choices(["code", "prose", "marks"], [70, 26, 4] if is_rough else [94, 5, 1])[0]
        if kind == "code":
            for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 1, 3])):
                put(rng.choice(self.marks), rng.uniform(24, 34), MARK, False)
            if rng.random() < 0.04:  # COMPUTE! set its checksums in narrow type.
                width = rng.uniform(0.5, 0.8)
                for char in rng.choices("ABCDEFGHIJKLMNOPQ", k=2):
                    put(fonts.scaled(glyphs[char], width, 0.6 + width / 3), PITCH * width, ord(char) - 32, True)
                x += PITCH * rng.uniform(0.7, 1.2)
            for char in self.writer.code(rng.choice([60, 60, 60, rng.randint(4, 20)])):
                put(glyphs[char], PITCH, ord(char) - 32, True)
            x += rng.uniform(0, 1.5 * PITCH)
            kind = rng.choice(["prose", "marks", "rule", "", ""])
        if kind == "rule":
            y, length = baseline - rng.uniform(4, 24), rng.uniform(80, 400)
            pen.line((x, y, x + length, y), 255, rng.randint(2, 7))
            cells.append((x, x + length, MARK, False))
        elif kind == "prose":
            type_, widths = fonts.proportional(rng)
            tracking = rng.uniform(0.93, 1.05)
            for char in self.writer.prose(60) if rng.random() < 0.75 else self.writer.code(60):
                put(type_[char], widths[char] * tracking, ord(char) - 32, False)
        elif kind == "marks":
            for _ in range(rng.randint(1, 3) if cells else 30):
                put(rng.choice(self.marks), rng.uniform(20, 50), MARK, False)
        for _ in range(rng.choice([0, 0, 2, 6])):
            left, top = rng.uniform(0, page.width), baseline - rng.uniform(-10, 40)
            pen.ellipse((left, top, left + rng.uniform(0.5, 2.5), top + rng.uniform(0.5, 2.5)), rng.randint(80, 255))
        return cells

    def spoil(self, page: Image.Image, baselines: list[int]) -> None:
        """A dead pin, underlining, and a reader's pencil."""
        rng, pen = self.rng, ImageDraw.Draw(page)
        dead_pin = rng.uniform(2, CAP - 2) if rng.random() < 0.06 else None
        for y in baselines:
            if dead_pin:
                pen.line((0, y - dead_pin, page.width, y - dead_pin), 0, 2)
            if rng.random() < 0.03:
                x, level = rng.uniform(0, page.width), y + rng.uniform(3, 10)
                pen.line((x, level, x + rng.uniform(40, 400), level + rng.gauss(0, 2)), rng.randint(90, 255), 2)
        for _ in range(rng.choice([0, 0, 0, 0, 0, 2])):
            ends = [(rng.uniform(0, page.width), rng.uniform(0, page.height)) for _ in range(2)]
            pen.line(ends, rng.randint(60, 150), 2)

    def field(self, size: tuple[int, int], coarseness: float) -> Floats:
        """Noise whose grains are so many pixels wide."""
        top, left = self.rng.randrange(100), self.rng.randrange(100)
        patch = self.grain[top : top + int(size[1] / coarseness) + 2, left : left + int(size[0] / coarseness) + 2]
        return np.asarray(Image.fromarray(patch).resize(size, Image.Resampling.BILINEAR))

    def worn(self, page: Image.Image) -> Image.Image:
        rng = self.rng
        blur = ImageFilter.BoxBlur((rng.uniform(0.3, 2.1), rng.uniform(0.3, 2.1)))
        ink = np.asarray(page.filter(blur), np.float32) / 255
        if rng.random() < 0.1:  # The other side of the leaf shows through.
            ink = np.maximum(ink, ink[::-1, ::-1] * rng.uniform(0.08, 0.22))
        ink *= 1 + self.field(page.size, rng.uniform(2, 7)) * rng.choice([0.05, 0.15, 0.3])
        ink *= 1 + self.field(page.size, 60) * rng.uniform(0, 0.2)
        ink /= np.quantile(ink[::5, ::5], 0.98) + 0.05
        if rng.random() < 0.45:  # Film for the press, or a scanner that knows no grey.
            ink = (ink - rng.uniform(0.2, 0.62)) * rng.uniform(2, 8) + 0.5
        page = Image.fromarray((ink.clip(0, 1) * 255).astype(np.uint8))
        coarseness = rng.choice([1.5, 2, rng.uniform(2, 3), rng.uniform(2, 5.2)])
        across = max(coarseness, rng.choice([0, 0, rng.uniform(2.5, 4.2)]))  # Condensed print has fewer pixels across.
        small = page.resize((round(page.width / across), round(page.height / coarseness)), Image.Resampling.BILINEAR)
        if coarseness < 2.3 and rng.random() < 0.15:
            small = small.point([0] * 110 + [255] * 146)
        return small.resize(page.size, Image.Resampling.BILINEAR)

    def cut(
        self, page: Image.Image, baseline: int, cells: list[Cell], stretch: float, slant: float, is_rough: bool
    ) -> tuple[Floats, Floats]:
        rng = self.rng
        zoom = np.exp(rng.uniform(-0.25, 0.4) if is_rough else rng.gauss(0, 0.05))
        drop, tilt = rng.gauss(0, 1.4 if is_rough else 0.5), rng.gauss(0, 0.003)
        top = baseline - (STRIP_BASELINE + drop - tilt * WIDTH / 2) * 2 / zoom
        matrix = (2 / stretch, slant * 2 / zoom, -slant * 22 / zoom, -tilt * 2 / zoom, 2 / zoom, top)
        picture = page.transform((WIDTH, HEIGHT), Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)
        strip = np.array(picture, np.float32)
        strip /= max(strip.max(), 60)
        strip *= rng.uniform(0.7, 1.25)
        strip += self.field((WIDTH, HEIGHT), rng.uniform(1, 2)) * rng.uniform(0, 0.08) + rng.uniform(-0.08, 0.05)

        # Each frame: class, nearness to a character's middle, monospaced, drop, log zoom, log stretch.
        x = (np.arange(WIDTH // STRIDE) + 0.5) * STRIDE
        left, right, label, is_monospaced = np.array([(-999, -998, 0, False), *cells]).T
        at = np.searchsorted(left, x * 2 / stretch) - 1
        label = np.where(x * 2 / stretch < right[at], label[at], 0)
        off = x - (left + right)[at] * stretch / 4
        middle = np.exp(-((off / 2.2) ** 2) / 2) * (label > 0)
        ones = np.ones_like(x)
        geometry = [drop + tilt * (x - WIDTH / 2), np.log(zoom) * ones, np.log(stretch) * ones]
        truth = [label, middle, is_monospaced[at], *geometry]
        return strip.clip(0, 1), np.array(truth, np.float32)
