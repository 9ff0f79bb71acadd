"""Rows of worn print, with what the network should say of each frame."""

import random
from typing import NamedTuple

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

# Proportional type is read this much wider, so that its narrow letters get frames of their own.
PROPORTIONAL_STRETCH = 1.35

Floats = NDArray[np.float32]


class Cell(NamedTuple):
    """A character on the sheet. The pitch of proportional type is the width of its digits."""

    left: float
    right: float
    label: int
    is_monospaced: bool
    is_inverse: bool
    pitch: float


class Row:
    """Puts characters side by side on a baseline."""

    def __init__(self, page: Image.Image, baseline: int, rng: random.Random) -> None:
        self.page, self.pen, self.baseline, self.rng = page, ImageDraw.Draw(page), baseline, rng
        self.cells: list[Cell] = []
        self.x, self.shake = rng.uniform(-PITCH, 2 * PITCH), rng.choice([0.3, 0.5, 1.0])
        # The hammers of a drum printer strike early or late.
        self.bounce = self.shake if rng.random() < 0.93 else rng.uniform(1.2, 2.2)

    def put(self, tile: Image.Image, width: float, label: int, pitch: float = 0, is_inverse: bool = False) -> None:
        """A pitch is given for what is not monospaced."""
        rng = self.rng
        if (label or is_inverse) and self.x < self.page.width:
            left = self.x + width / 2 - TILE[0] / 2 + rng.gauss(0, 0.2 if is_inverse or pitch else self.shake)
            top = self.baseline - BASELINE + rng.gauss(0, 0.2 if is_inverse else self.bounce)
            self.pen.bitmap((round(left), round(top)), tile, rng.randint(190, 255))
        label = MARK if is_inverse and not label else label
        self.cells.append(Cell(self.x, self.x + width, label, not pitch, is_inverse, pitch or PITCH))
        self.x += width

    def typeset(self, text: str, glyphs: fonts.Glyphs, widths: dict[str, float]) -> None:
        is_typographic = self.rng.random() < 0.6
        for char in text:
            form = self.rng.choice(fonts.TYPOGRAPHIC.get(char, char)) if is_typographic else char
            self.put(glyphs[form], widths[form], ord(char) - 32, widths["0"])


class Press:
    def __init__(self, lines: list[str], seed: int) -> None:
        self.rng, self.noise = random.Random(seed), np.random.default_rng(seed)
        self.writer = Writer(lines, self.rng)
        self.marks = [fonts.mark(self.rng) for _ in range(2000)]
        self.graphics = [fonts.graphic(self.rng) for _ in range(500)]
        self.grain = self.noise.standard_normal((1400, 1800), np.float32)

    def sheet(self) -> list[tuple[Floats, Floats]]:
        """Rows in one type and one state of wear. Some are cut roughly, as before their size is known."""
        rng = self.rng
        is_rough, is_typeset = rng.random() < 0.27, rng.random() < 0.24
        if is_typeset:
            glyphs, widths = fonts.proportional(rng)
            stretch = np.exp(rng.uniform(-0.3, 0.25) if is_rough else rng.gauss(np.log(PROPORTIONAL_STRETCH), 0.08))
            stretch *= PITCH / widths["0"]
        else:
            glyphs = fonts.monospaced(rng)
            stretch = np.exp(rng.uniform(-0.65, 0.45) if is_rough else rng.gauss(0, 0.04))
        width, leading = round(2 * WIDTH / stretch), round(CAP * rng.uniform(1.15, 2.1))
        page = Image.new("L", (width, leading * ROWS_A_SHEET + MARGIN))
        rows = [Row(page, MARGIN + leading * row - 15, rng) for row in range(ROWS_A_SHEET)]
        for row in rows:
            if is_typeset:
                row.typeset(self.writer.code(rng.choice([50, 50, rng.randint(4, 20)])), glyphs, widths)
                self.add_neighbour(row, rng.choice(["marks", "rule", "", "", ""]))
            elif rng.random() < (0.78 if is_rough else 0.96):
                self.add_code(row, glyphs)
                self.add_neighbour(row, rng.choice(["prose", "marks", "rule", "", ""]))
            else:
                self.add_neighbour(row, rng.choices(["prose", "marks"], [3, 1])[0])
        self.spoil(page, [row.baseline for row in rows])
        page = self.worn(page)
        slant = rng.choice([0, 0, 0, 0, rng.gauss(0, 0.04), rng.gauss(0, 0.08), rng.uniform(0.1, 0.28)])
        return [self.cut(page, row.baseline, row.cells, stretch, slant, is_rough) for row in rows]

    def add_code(self, row: Row, glyphs: fonts.Glyphs) -> None:
        rng = self.rng
        for _ in range(rng.choice([0, 0, 0, 0, 0, 1, 1, 3])):
            row.put(rng.choice(self.marks), rng.uniform(24, 34), MARK, PITCH)
        if rng.random() < 0.04:  # COMPUTE! set its checksums in narrow type.
            width = rng.uniform(0.5, 0.8)
            for char in rng.choices("ABCDEFGHIJKLMNOPQ", k=2):
                row.put(fonts.scaled(glyphs[char], width, 0.6 + width / 3), PITCH * width, ord(char) - 32)
            row.x += PITCH * rng.uniform(0.7, 1.2)
        start, descent = rng.randrange(20), rng.randint(2, 5)
        special = range(start, start + rng.choice([1, 2, 4, 12])) if rng.random() < 0.14 else range(0)
        graphic_share, graphic = rng.choice([0, 0.3, 1]), rng.choice(self.graphics)
        for at, char in enumerate(self.writer.code(rng.choice([60, 60, 60, rng.randint(4, 20)]))):
            if at not in special:
                row.put(glyphs[char], PITCH, ord(char) - 32)
            elif rng.random() < graphic_share:
                graphic = rng.choice([graphic, rng.choice(self.graphics)])
                row.put(graphic, PITCH, MARK)
            else:
                row.put(fonts.inverse(glyphs[char], descent), PITCH, ord(char) - 32, is_inverse=True)

    def add_neighbour(self, row: Row, kind: str) -> None:
        """What else a page has beside a listing, and some dirt."""
        rng = self.rng
        row.x += rng.uniform(0, 1.5 * PITCH)
        if kind == "rule":
            y, length = row.baseline - rng.uniform(4, 24), rng.uniform(80, 400)
            row.pen.line((row.x, y, row.x + length, y), 255, rng.randint(5, 9))
            row.cells.append(Cell(row.x, row.x + length, MARK, False, False, PITCH))
        elif kind == "prose":
            row.typeset(self.writer.prose(60), *fonts.proportional(rng))
        elif kind == "marks":
            for _ in range(rng.randint(1, 3) if row.cells else 30):
                row.put(rng.choice(self.marks), rng.uniform(20, 50), MARK, PITCH)
        for _ in range(rng.choice([0, 0, 2, 6])):
            left, top = rng.uniform(0, row.page.width), row.baseline - rng.uniform(-10, 40)
            speck = (left, top, left + rng.uniform(0.5, 2.5), top + rng.uniform(0.5, 2.5))
            row.pen.ellipse(speck, rng.randint(80, 255))

    def spoil(self, page: Image.Image, baselines: list[int]) -> None:
        """A dead pin, ruled paper, underlining, a crease, and a reader's pencil."""
        rng, pen = self.rng, ImageDraw.Draw(page)
        dead_pin = rng.uniform(2, CAP - 2) if rng.random() < 0.06 else None
        rule = (rng.randint(60, 255), rng.randint(1, 3)) if rng.random() < 0.1 else None
        for y in baselines:
            if rule and rng.random() < 0.6:
                level, mask = y - rng.uniform(-10, CAP + 8), Image.new("L", (page.width, 16))
                ImageDraw.Draw(mask).line((0, 8, page.width, 8 + rng.gauss(0, 2)), *rule)
                pen.bitmap((0, round(level) - 8), mask, 255)
            if dead_pin:
                pen.line((0, y - dead_pin, page.width, y - dead_pin), 0, 2)
            if rng.random() < 0.03:
                x, level = rng.uniform(0, page.width), y + rng.uniform(3, 10)
                pen.line((x, level, x + rng.uniform(40, 400), level + rng.gauss(0, 2)), rng.randint(90, 255), 2)
        if rng.random() < 0.12:
            x = rng.uniform(0, page.width)
            pen.line((x, 0, x + rng.gauss(0, 30), page.height), rng.choice([0, 0, 50]), rng.randint(2, 5))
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
        if rng.random() < 0.1:  # The stylus of a spark printer starts each pass a little early or late.
            shifts = np.repeat(self.noise.normal(0, rng.uniform(0.4, 1.1), page.height // 4 + 1).round(), 4)
            ink = np.stack([np.roll(row, int(shift)) for row, shift in zip(ink, shifts, strict=False)])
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
        if rng.random() < 0.05:  # The edge of a green bar, or of a tinted box.
            strip[:: rng.choice([1, -1])][: rng.randrange(HEIGHT)] += rng.uniform(0.05, 0.3)

        # Each frame: class, nearness to a character's middle, monospaced, inverse, drop, log zoom, log stretch.
        x = (np.arange(WIDTH // STRIDE) + 0.5) * STRIDE
        left, right, label, is_monospaced, is_inverse, pitch = np.array([(-999, -998, 0, 0, 0, PITCH), *cells]).T
        at = np.searchsorted(left, x * 2 / stretch) - 1
        label = np.where(x * 2 / stretch < right[at], label[at], 0)
        off = x - (left + right)[at] * stretch / 4
        middle = np.exp(-((off / 2.2) ** 2) / 2) * (label > 0)
        ones = np.ones_like(x)
        geometry = [drop + tilt * (x - WIDTH / 2), np.log(zoom) * ones, np.log(stretch * pitch[at] / PITCH)]
        truth = [label, middle, is_monospaced[at], is_inverse[at] * (label > 0), *geometry]
        return strip.clip(0, 1), np.array(truth, np.float32)
