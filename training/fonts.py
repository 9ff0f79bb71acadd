"""Type to print with: outline fonts, bitmap fonts struck as dots, and the designs of strokes.txt."""

import gzip
import io
import random
import re
from functools import cache
from pathlib import Path

import numpy as np
from corpus import PRINTABLE
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont, PcfFontFile

# Every glyph is drawn on a tile, centred on its cell, with capitals of one height.
PITCH, CAP, BASELINE, TILE = 24, 28, 38, (48, 54)
FONTS = Path("/usr/share/fonts")

# Each family is as likely as the next.
# Go Mono, mononoki, Fira Code, Hermit, Fantasque and Terminus are left out, to measure with.
MONOSPACED = [
    "3270-R*", "Anonymous?Pro.ttf", "Anonymous?Pro?[BI].ttf", "DejaVuSansMono*.ttf", "FreeMono*.ttf", "Glass_TTY*",
    "Hack-*.ttf", "Inconsolata.otf", "JetBrainsMono-*Light*.ttf", "LeagueMono-*Light.otf", "LeagueMono-*Regular.otf",
    "LiberationMono-*.ttf", "NimbusMonoPS-*.otf", "NimbusMonoPS-Regular.otf", "NotoMono-Regular.ttf", "OCRA.ttf",
    "OCRB.otf", "TlwgMono*.ttf", "TlwgTypist*.ttf", "agave-r*", "cmuntt.ttf", "cmunbt[lo].ttf", "monof55.ttf",
    "Courier?Prime*.[ot]tf", "*[Gg][Nn][Uu]*[Tt]ypewriter*", "Amiga-Regular.ttf",
]
PROPORTIONAL = [
    "LiberationSerif-*.ttf", "LiberationSans-*.ttf", "DejaVuSerif*.ttf", "C059-*.otf", "P052-*.otf",
    "URWBookman-*.otf", "URWGothic-*.otf", "NimbusSans-*.otf", "NimbusSans-Regular.otf", "NimbusSansNarrow-*.otf",
    "NimbusRoman-*.otf", "FreeSans*.ttf", "DejaVuSans.ttf", "cmun[rs][ms].ttf", "cmunorm.ttf",
]
# What a typesetter may put for an ASCII character.
TYPOGRAPHIC = {'"': "\u201c\u201d", "'": "\u2018\u2019", "-": "\u2013"}
BITMAPS = [
    "5x7-ISO8859-1", "5x8-ISO8859-1", "6x9-ISO8859-1", "6x10-ISO8859-1", "6x12-ISO8859-1", "6x13-ISO8859-1",
    "6x13B-ISO8859-1", "7x13-ISO8859-1", "7x14-ISO8859-1", "7x14B-ISO8859-1", "8x13-ISO8859-1", "8x13O-ISO8859-1",
    "8x13B-ISO8859-1", "9x15-ISO8859-1", "9x18B-ISO8859-1", "10x20-ISO8859-1", "clR6x12-ISO8859-1", "clR5x8",
    "clR6x8", "clR7x8", "clR8x8", "clB8x8", "clR6x10", "clR7x10", "clI8x8", "courR10-ISO8859-1", "courR12-ISO8859-1",
    "courB12-ISO8859-1",
]

Glyphs = dict[str, Image.Image]
Point = tuple[float, float]


@cache
def family(pattern: str) -> list[Path]:
    found = sorted(path for path in FONTS.rglob(pattern) if path.is_file())
    if not found:
        raise SystemExit(f"no font matches {pattern} under {FONTS}; docs/recover.md names the packages")
    return found


@cache
def outline(path: Path, is_monospaced: bool) -> tuple[Glyphs, dict[str, float]]:
    """The glyphs and their widths."""
    font = ImageFont.truetype(str(path), 100 * CAP / -ImageFont.truetype(str(path), 100).getbbox("H", anchor="ls")[1])
    width = round(TILE[0] * font.getlength("H") / PITCH) if is_monospaced else TILE[0]
    glyphs, chars = {}, PRINTABLE + ("" if is_monospaced else "".join(TYPOGRAPHIC.values()))
    for char in chars:
        tile = Image.new("L", (width, TILE[1]))
        ImageDraw.Draw(tile).text((width / 2, BASELINE), char, 255, font, anchor="ms")
        glyphs[char] = tile.resize(TILE, Image.Resampling.BILINEAR)
    return glyphs, {char: PITCH if is_monospaced else font.getlength(char) for char in chars}


@cache
def bitmap(name: str) -> dict[str, list[Point]]:
    """The dots of each glyph: cells across from its middle, and capitals up from its baseline."""
    font = PcfFontFile.PcfFontFile(io.BytesIO(gzip.decompress(family(f"{name}.pcf.gz")[0].read_bytes())))

    def dots(char: str) -> list[Point]:
        glyph = font.glyph[ord(char)]
        assert glyph
        _, (left, top, _, _), _, pixels = glyph
        return [(left + x, top + y) for y, x in np.argwhere(np.asarray(pixels))]

    xs, ys = zip(*dots("H"), strict=True)
    middle, advance = (min(xs) + max(xs)) / 2, (font.glyph[ord("H")] or [[0]])[0][0]
    return {c: [((x - middle) / advance, (max(ys) - y) / (max(ys) - min(ys))) for x, y in dots(c)] for c in PRINTABLE}


@cache
def designs() -> dict[str, list[str]]:
    rows = (Path(__file__).parent / "strokes.txt").read_text().splitlines()
    return {row[0]: row[2:].split(" | ") for row in rows if not row.startswith("##")}


@cache
def pins(design: str, is_solid: bool) -> list[Point]:
    """Where the pins strike. No pin can strike on two half-dots in a row."""
    dots: list[Point] = []
    for path in design.split(","):
        points = [(int(x), int(y)) for x, y in path.split()]  # type: ignore[str-unpack]
        for (x0, y0), (x1, y1) in zip(points, points[1:] or points, strict=False):
            steps = max(abs(y1 - y0), abs(x1 - x0) // 2, 1) * (3 if is_solid else 1)
            line = [(x0 + (x1 - x0) * at / steps, y0 + (y1 - y0) * at / steps) for at in range(steps + 1)]
            dots += line if is_solid else [(round(x), round(y)) for x, y in line]
    return [((x - 4) / 12, (6 - y) / 6) for x, y in sorted(set(dots))]


@cache
def pixels(design: str, across: int, down: int, is_bold: bool) -> list[Point]:
    """A design on the grid of a screen font, whose capitals are so many pixels wide and high in a cell of eight."""
    steps = across - 1 - is_bold
    grid = {(round((x * 1.5 + 0.5) * steps + 0.01), round(y * (down - 1) + 0.01)) for x, y in pins(design, True)}
    grid |= {(x + is_bold, y) for x, y in grid}
    return [((x - (across - 1) / 2) / 8, y / (down - 1)) for x, y in sorted(grid)]


def struck(dots: dict[str, list[Point]], radius: float, rng: random.Random) -> Glyphs:
    # Condensed print is widened to the usual pitch before it is read, and its dots with it.
    across, width = radius * rng.choice([1, 1, rng.uniform(0.9, 1.5)]), PITCH * rng.uniform(0.88, 1.08)
    dot = Image.new("L", (64, 64))
    ImageDraw.Draw(dot).ellipse((0, 0, 63, 63), 255)
    dot = dot.resize((round(2 * across), round(2 * radius)), Image.Resampling.BOX)
    glyphs = {}
    for char, points in dots.items():
        glyphs[char] = Image.new("L", TILE)
        pen = ImageDraw.Draw(glyphs[char])
        for x, y in points:
            left, top = TILE[0] / 2 + x * width - dot.width / 2, BASELINE - dot.height - y * (CAP - dot.height)
            pen.bitmap((round(left), round(top)), dot, 255)
    return glyphs


def monospaced(rng: random.Random) -> Glyphs:
    kind = rng.random()
    if kind < 0.12:
        across, down, is_bold = rng.choice([(6, 6, False), (6, 6, False), (6, 7, False), (6, 7, True), (5, 7, False)])
        dots = {char: pixels(rng.choice(each), across, down, is_bold) for char, each in designs().items()}
        return struck(dots | {" ": []}, rng.uniform(1.7, 2.7), rng)
    if kind < 0.38:
        is_solid = rng.random() < 0.3
        dots = {char: pins(rng.choice(each), is_solid) for char, each in designs().items()}
        return struck(dots | {" ": []}, rng.uniform(1.5, 2.9), rng)
    if kind < 0.56:
        dots = bitmap(rng.choice(BITMAPS))
        pins_high = len({y for _, y in dots["H"]})
        glyphs = struck(dots, max(1.3, CAP / pins_high * rng.uniform(0.45, 0.75)), rng)
    else:
        glyphs = dict(outline(rng.choice(family(rng.choice(MONOSPACED))), True)[0])
        other = outline(rng.choice(family(rng.choice(MONOSPACED))), True)[0]
        glyphs |= {char: other[char] for char in rng.sample(PRINTABLE, 12)}
    if rng.random() < 0.25:
        glyphs["0"] = slashed(glyphs["0"], rng)
    glyphs |= {char: restyled(glyphs[char], not char.isalnum(), rng) for char in rng.sample(PRINTABLE, 30)}
    return glyphs


def slashed(zero: Image.Image, rng: random.Random) -> Image.Image:
    glyph, reach, x, y = zero.copy(), rng.uniform(0.7, 1.1), TILE[0] / 2, BASELINE - CAP / 2
    ImageDraw.Draw(glyph).line((x - 9 * reach, y + 15 * reach, x + 9 * reach, y - 15 * reach), 255, 3)
    return glyph


def restyled(glyph: Image.Image, is_sign: bool, rng: random.Random) -> Image.Image:
    """Printers differ in the width of each character, and most in where a sign stands in its cell."""
    width, height = rng.uniform(0.85, 1.12), rng.gauss(1, 0.06 if is_sign else 0.02)
    return scaled(glyph, width, height, rng.gauss(0, 2.2 if is_sign else 0.7))


def proportional(rng: random.Random) -> tuple[Glyphs, dict[str, float]]:
    """The glyphs, and their widths with some tracking."""
    upright = rng.random() < 0.85
    paths = family(rng.choice(PROPORTIONAL))
    paths = [path for path in paths if not (upright and re.search("Italic|Oblique|BdIta", path.name))]
    glyphs, widths = outline(rng.choice(paths), False)
    tracking = rng.choice([0, rng.uniform(-1.8, 0), rng.uniform(-1, 2)])
    widths = {char: max(width + tracking, 7.5) for char, width in widths.items()}
    widths[" "] *= rng.choice([1, 1, rng.uniform(0.8, 1.8)])
    if rng.random() < 0.25:
        glyphs = glyphs | {"0": slashed(glyphs["0"], rng)}
    return glyphs, widths


def scaled(glyph: Image.Image, width: float, height: float, shift: float = 0) -> Image.Image:
    matrix = (1 / width, 0, TILE[0] / 2 * (1 - 1 / width) + shift, 0, 1 / height, BASELINE * (1 - 1 / height))
    return glyph.transform(TILE, Image.Transform.AFFINE, matrix, Image.Resampling.BILINEAR)


def mark(rng: random.Random) -> Image.Image:
    """Something that is no character: a sign in the margin, a bracket, or a bit of a picture."""
    tile = Image.new("L", TILE)
    pen, x, y, kind = ImageDraw.Draw(tile), TILE[0] / 2, BASELINE - CAP / 2 + rng.uniform(-3, 3), rng.random()
    if kind < 0.55:
        corners, dent = rng.choice([(3, 1.0), (4, 1.0), (24, 1.0), (10, 0.45), (12, 0.6)])
        size, turn = rng.uniform(11, 18), rng.choice([0, 0, np.pi]) + (np.pi / 4 if corners == 4 else 0)
        angles = turn + np.arange(corners) * 2 * np.pi / corners
        reaches = [size * dent ** (at % 2) for at in range(corners)]
        points = [(x + reach * np.sin(a), y - reach * np.cos(a)) for reach, a in zip(reaches, angles, strict=True)]
        pen.polygon(points, 255 if corners == 24 or rng.random() < 0.7 else 0, 255, rng.randint(2, 3))
    elif kind < 0.8:
        pen.line((x, rng.choice([0, 0, 6]), x, TILE[1]), 255, rng.randint(2, 7))
        level = rng.uniform(0, TILE[1])
        pen.line((x, level, x + rng.choice([0, -24, 24]), level), 255, rng.randint(2, 7))
    else:
        for _ in range(rng.randint(2, 4)):
            scribble = [(rng.uniform(4, 44), rng.uniform(-10, 64)) for _ in range(3)]
            pen.line(scribble, rng.randint(120, 255), rng.randint(2, 9))
    return tile.filter(ImageFilter.SMOOTH)


def cell_box(descent: int) -> tuple[int, int, int, int]:
    """A whole cell of a screen font, which reaches so many pixels below the baseline."""
    return (TILE[0] - PITCH) // 2, BASELINE - CAP - 8 + descent, (TILE[0] + PITCH) // 2, BASELINE + descent


def inverse(glyph: Image.Image, descent: int) -> Image.Image:
    block = Image.new("L", TILE)
    ImageDraw.Draw(block).rectangle(cell_box(descent), 255)
    return ImageChops.subtract(block, glyph)


def graphic(rng: random.Random) -> Image.Image:
    """A graphic character: quarter blocks, a chequered tint, a bar or a corner, or a card's suit."""
    tile, (left, top, right, bottom) = Image.new("L", TILE), cell_box(rng.randint(2, 4))
    pen, x, y, kind = ImageDraw.Draw(tile), (left + right) / 2, (top + bottom) / 2, rng.random()
    if kind < 0.35:
        quarters = [(left, top, x, y), (x, top, right, y), (left, y, x, bottom), (x, y, right, bottom)]
        for quarter in rng.sample(quarters, rng.randint(1, 4)):
            pen.rectangle(quarter, 255)
    elif kind < 0.5:
        size, (first, last) = rng.choice([3, 4, 6]), rng.choice([(top, bottom), (top, bottom), (top, y), (y, bottom)])
        for down, across in np.ndindex(int(last - first) // size, PITCH // size):
            corner = (left + across * size, first + down * size)
            pen.rectangle((*corner, corner[0] + size - 1, corner[1] + size - 1), 255 * ((down + across) % 2))
    elif kind < 0.75:
        for end in rng.sample([(left, y), (right, y), (x, top), (x, bottom)], rng.randint(2, 3)):
            pen.line((x, y, *end), 255, 5)
    else:
        pen.regular_polygon((x, y, rng.uniform(10, 13)), rng.choice([3, 4, 24]), rng.choice([45, 180]), 255)
        return inverse(tile, 4) if rng.random() < 0.5 else tile
    return tile
