//! The readings of each cell of a row, and what else the later stages need to know about it.

use std::ops::Range;
use std::rc::Rc;

use super::Sheet;
use super::blobs::Bounds;
use super::fitting::FittedRow;
use super::fragments::Spacing;
use super::network::{CLASSES, PITCH};
use super::rows::GUTTER;
use super::segmentation::{NARROWEST, Segmentation};
use super::signs::{PlacedSign, signs};
use super::strip::{Glyph, MARK, Strip};
use crate::tools::recover::grey::Grey;
use crate::tools::recover::lattice::{
    Appearance, Cell, Cost, Location, NOTHING, RULED_OUT, SHOWN_PITCH,
};
use crate::tools::recover::reason::Reason;
use crate::tools::recover::statistics::{quantile, sort_by};

/// What looks like the first may always be the second, at this cost. Many typewriters had one key for both
/// characters of the first three pairs, a faint tail may be lost, an asterisk may blur, and the upright strokes may be a crease.
const STAND_INS: [(u8, u8, Cost); 9] = [
    (b'l', b'1', 2.0),
    (b'O', b'0', 4.0),
    (b'0', b'O', 4.0),
    (b'.', b',', 6.0),
    (b':', b';', 6.0),
    (b'#', b'*', 2.0),
    (b'|', b'!', 1.0),
    (b'|', b' ', 1.0),
    (b'\\', b' ', 4.0),
];
/// The small letters that do not show that a row has small letters.
const LIKE_CAPITALS: &[u8] = b"closvwxz";
/// The network leans to `#` where an asterisk is blurred, so this share of its lead is taken away.
const BLURRED_ASTERISK: f32 = 0.6;
/// What a graphic character is read as. A blurred asterisk is often taken for one.
const PLACEHOLDER: u8 = b'*';
const TIE_BREAK: Cost = 0.01;
const MAX_READINGS: usize = 6;
/// The network is surer of itself than real print warrants.
const TEMPERATURE: f32 = 1.3;
/// The cost of dropping a cell, beyond that of its being a mark.
const DROPPED_MARK: Cost = 2.0;
/// Without a grid, a character may have been found twice. Dropping it costs this, times the height of its peak.
const DROPPED_PEAK: Cost = 9.0;
/// With this chance of being a mark, a cell is doubted. With the second, it is taken for one.
const DOUBTED_MARK: f32 = 0.3;
const CERTAIN_MARK: f32 = 0.5;
/// A star in the text is an asterisk, if that reading costs less than this.
const ASTERISK: Cost = 4.0;
/// A cell is in another type if it is less likely than this to be monospaced, if its baseline is this many pixels of
/// the strip away, or if the logarithm of its size is this far off.
const MIN_MONOSPACED: f32 = 0.3;
const MAX_DROP: f32 = 2.5;
const MAX_ZOOM: f32 = 0.25;
/// In cells from the margin: where the gutter ends, and where any line number has ended.
const GUTTER_END: f32 = -0.9;
const NUMBER_END: f32 = 6.0;
/// In cells from the middle of a row's last character: a picture that ends sooner may have cut the row off.
const NEAR_EDGE: f32 = 2.0;
/// The same for the middle of its first.
const NEAR_LEFT_EDGE: f32 = 0.3;
/// In heights of a capital: the most room below a row that is measured, and in what steps.
const MAX_ROOM_BELOW: f32 = 5.0;
const ROOM_STEP: f32 = 0.5;
/// This many blanks may be the gap between two columns.
const COLUMN_GAP: usize = 3;
/// The column's right edge is this quantile of where the rows reach their first such gap.
const EDGE_QUANTILE: f32 = 0.95;
const MIN_FULL_ROWS: usize = 4;
/// In heights of a capital: the room above and below a character in its box.
const BOX_PADDING: f32 = 0.21;
/// The picture of a row that is kept to show, as a multiple of the network's strip.
const SHOWN_ZOOM: f32 = SHOWN_PITCH / PITCH;
/// The pixels of a strip that make a character's shape.
const SHAPE_ROWS: Range<usize> = 2..23;
const SHAPE_COLUMNS: Range<i8> = -5..6;

/// A cell in its row.
pub struct Spot {
    pub cell: Cell,
    /// In cells, from the margin.
    pub offset: f32,
    pub is_mark: bool,
    /// It is in another type, or on another baseline.
    pub is_foreign: bool,
}

impl Spot {
    pub fn is_graphic(&self) -> bool {
        self.cell.suspicion == Some(Reason::Graphic)
    }
}

/// It starts with a character, unless it is empty.
pub struct ReadRow {
    pub spots: Vec<Spot>,
    /// The first digit that a line number would have, in the row's own type.
    pub digit: Glyph,
    pub signs: Vec<PlacedSign>,
    /// In heights of a capital: how far the picture goes on below it, up to a few rows.
    pub room_below: f32,
}

/// From the top.
pub fn read(rows: Vec<FittedRow>, sheet: &Sheet<'_>) -> Vec<ReadRow> {
    let row = |FittedRow { strip, digit }| {
        let digit = Glyph {
            baseline: strip.track.baseline(digit.x),
            height: strip.track.height,
            pitch: strip.track.pitch,
            monospaced: f32::from(sheet.spacing == Spacing::Monospaced),
            ..digit
        };
        let mut spots = spots(&strip, digit.x, sheet);
        let cells = Vec::from_iter(spots.iter().map(|spot| (&spot.cell, spot.offset)));
        let signs = signs(&digit, &cells, sheet);
        for spot in spots.iter_mut().filter(|spot| !spot.is_graphic()) {
            let is_misread = |sign: &PlacedSign| {
                sign.covers(&spot.cell, spot.offset)
                    && (spot.offset < GUTTER_END || sign.may_be_read_as(spot.cell.likeliest()))
            };
            spot.is_mark |= signs.iter().any(is_misread);
        }
        let below = (0..(MAX_ROOM_BELOW / ROOM_STEP) as u8).map(|step| f32::from(step) * ROOM_STEP);
        let inside = below
            .take_while(|below| sheet.contains(digit.x, digit.baseline + below * digit.height));
        ReadRow {
            spots,
            digit,
            signs,
            room_below: inside.count() as f32 * ROOM_STEP,
        }
    };
    let mut rows = Vec::from_iter(rows.into_iter().map(row));
    sort_by(&mut rows, |row| row.digit.baseline);
    mark_beyond_column(&mut rows, sheet.spacing);
    rows
}

/// Text beside the listing may be in the same type, and then only the gap between the two tells them apart.
/// Monospaced listings have wide gaps of their own, so there only a gap after a full row counts.
fn mark_beyond_column(rows: &mut [ReadRow], spacing: Spacing) {
    let first_run = |row: &ReadRow| {
        let is_gap = |spots: &[Spot; COLUMN_GAP]| {
            spots[0].offset > NUMBER_END
                && spots
                    .iter()
                    .all(|spot| spot.is_mark || spot.cell.is_blank())
        };
        row.spots
            .array_windows()
            .position(is_gap)
            .unwrap_or(row.spots.len())
    };
    let end_of = |row: &ReadRow| {
        row.spots[..first_run(row)]
            .iter()
            .rfind(|spot| !spot.cell.is_blank())
            .map(|spot| spot.offset)
    };
    let edge = quantile(rows.iter().filter_map(end_of), EDGE_QUANTILE).unwrap_or(f32::MAX);
    let is_full = |row: &ReadRow| end_of(row).is_some_and(|end| (end - edge).abs() < 1.0);
    let wraps_there = rows.iter().filter(|row| is_full(row)).count() >= MIN_FULL_ROWS;
    for row in rows
        .iter_mut()
        .filter(|row| spacing == Spacing::Proportional || wraps_there && is_full(row))
    {
        let length = first_run(row);
        row.spots[length..]
            .iter_mut()
            .for_each(|spot| spot.is_foreign |= spot.offset > edge);
    }
}

fn spots(strip: &Strip, margin: f32, sheet: &Sheet<'_>) -> Vec<Spot> {
    let (track, is_monospaced) = (&strip.track, sheet.spacing == Spacing::Monospaced);
    let shown = sheet.page.keeps_pictures.then(|| {
        let mut unstretched = track.clone();
        unstretched.stretch = 1.0;
        Rc::new(unstretched.cut(&sheet.page.grey, sheet.frame, SHOWN_ZOOM))
    });
    let [start, gutter_end] =
        [-GUTTER, GUTTER_END].map(|offset| track.across(margin + offset * track.pitch));
    let segmentation = Segmentation::of(strip, sheet.spacing, start, gutter_end);
    let spot = |&across: &f32| {
        let ((readings, mark), prediction) = (readings(strip, across), strip.prediction(across));
        let is_graphic = is_monospaced && mark > CERTAIN_MARK && prediction.looks_monospaced();
        let mut cell = Cell {
            readings,
            appearance: Appearance::Printed {
                shape: shape(&strip.ink, across),
                row: shown.clone(),
                across: across * SHOWN_ZOOM / track.stretch,
            },
            location: location(strip, across, sheet),
            suspicion: match is_graphic || is_monospaced && prediction.looks_inverse() {
                true => Some(Reason::Graphic),
                false => (mark > DOUBTED_MARK).then_some(Reason::Stray),
            },
        };
        let offset = (track.x(across) - margin) / track.pitch;
        // A star is a sign in the margin, and an asterisk in the text.
        let character = cell.readings.iter().find(|reading| reading.0 > b' ');
        let is_asterisk = offset > 1.0
            && mark > DOUBTED_MARK
            && character.is_some_and(|&(byte, cost)| b"*#".contains(&byte) && cost < ASTERISK);
        if let Some(chance) = segmentation.blank_chance(across) {
            cell.readings = vec![(b' ', -chance.ln())];
            cell.allow(NOTHING, -(1.0 - chance).ln().max(-RULED_OUT));
            cell.suspicion = None;
        } else if is_asterisk {
            cell.allow(b'*', 0.0);
            cell.suspicion = None;
        } else if is_graphic && strip.glyphs.len() > 1 {
            cell.readings
                .iter_mut()
                .for_each(|reading| reading.1 += DROPPED_MARK);
            cell.allow(PLACEHOLDER, 0.0);
        } else if !is_monospaced && !cell.is_blank() {
            let peak = [-1.0, 1.0].map(|shift| strip.prediction(across + shift).middle);
            cell.allow(
                NOTHING,
                cell.readings[0].1 + DROPPED_PEAK * peak[0].max(peak[1]),
            );
        }
        // With no neighbours, a wrapped character is easily taken for a mark.
        let is_lone = strip.glyphs.len() == 1 && offset.abs() < 0.5;
        let is_proportional = is_monospaced
            && prediction.monospaced < MIN_MONOSPACED
            && !segmentation.has_grid_at(across);
        Spot {
            offset,
            is_mark: mark > CERTAIN_MARK && !is_asterisk && !is_lone,
            is_foreign: is_proportional
                || prediction.drop.abs() > MAX_DROP
                || prediction.zoom.ln().abs() > MAX_ZOOM,
            cell,
        }
    };
    let is_outside = |offset: f32| {
        let x = margin + offset * track.pitch;
        !sheet.contains(x, track.baseline(x) - track.height / 2.0)
    };
    let spots = segmentation
        .cells
        .iter()
        .map(spot)
        .skip_while(|spot| spot.cell.is_blank());
    let mut spots =
        Vec::from_iter(spots.filter(|spot| spot.offset < 1.0 || !is_outside(spot.offset)));
    // Among capitals, a small l is a typewriter's 1. The later stages go by the likeliest reading.
    if !spots
        .iter()
        .map(|spot| spot.cell.likeliest())
        .any(|byte| byte.is_ascii_lowercase() && !LIKE_CAPITALS.contains(&byte))
    {
        for cell in spots
            .iter_mut()
            .map(|spot| &mut spot.cell)
            .filter(|cell| cell.likeliest() == b'l')
        {
            cell.allow(b'1', cell.readings[0].1 - TIE_BREAK);
        }
    }
    // Without a grid, the length of a run of narrow characters is unsure.
    let runs =
        spots.chunk_by_mut(|a, b| !is_monospaced && a.cell.likeliest() == b.cell.likeliest());
    for run in runs.filter(|run| run.len() > 1 && NARROWEST.contains(&run[0].cell.likeliest())) {
        run[0].cell.suspicion = Some(Reason::Unclear);
    }
    let last = spots.iter_mut().rfind(|spot| !spot.cell.is_blank());
    if let Some(last) = last.filter(|last| is_outside(last.offset + NEAR_EDGE)) {
        last.cell.suspicion = Some(Reason::Cut);
    }
    if let Some(first) = spots
        .first_mut()
        .filter(|first| is_outside(first.offset - NEAR_LEFT_EDGE))
    {
        first.cell.suspicion = Some(Reason::Cut);
    }
    spots
}

/// With the chance that it is a mark, and no character.
fn readings(strip: &Strip, across: f32) -> (Vec<(u8, Cost)>, f32) {
    let [left, right] = [-1.0, 1.0].map(|shift| &strip.prediction(across + shift).classes);
    let scores: [f32; CLASSES] =
        std::array::from_fn(|class| (left[class] + right[class]) / 2.0 / TEMPERATURE);
    let best = scores.into_iter().fold(f32::MIN, f32::max);
    let total = best
        + scores
            .iter()
            .map(|score| (score - best).exp())
            .sum::<f32>()
            .ln();
    let mut readings = Vec::from_iter(
        (b' '..MARK)
            .zip(scores)
            .map(|(byte, score)| (byte, total - score)),
    );
    let mark = total - scores[CLASSES - 1];
    readings.push((NOTHING, mark + DROPPED_MARK));
    let [hash, asterisk] = [b'#', b'*'].map(|byte| usize::from(byte - b' '));
    readings[asterisk].1 -= (readings[asterisk].1 - readings[hash].1).max(0.0) * BLURRED_ASTERISK;
    for (printed, meant, extra) in STAND_INS {
        let cost = |byte: u8| readings[usize::from(byte - b' ')].1;
        readings[usize::from(meant - b' ')].1 = cost(meant).min(cost(printed) + extra);
    }
    sort_by(&mut readings, |reading| reading.1);
    let limit = readings[0].1 + RULED_OUT;
    readings.truncate(MAX_READINGS);
    readings.retain(|reading| reading.1 <= limit);
    readings.shrink_to_fit();
    (readings, (-mark).exp())
}

fn shape(ink: &Grey, across: f32) -> Rc<[u8]> {
    let row = |y: usize| {
        SHAPE_COLUMNS.map(move |x| ink.bilinear(across + f32::from(x), y as f32 + 0.5) as u8)
    };
    SHAPE_ROWS.flat_map(row).collect()
}

fn location(strip: &Strip, across: f32, sheet: &Sheet<'_>) -> Location {
    let (track, page) = (&strip.track, sheet.page);
    let (x, padding) = (track.x(across), BOX_PADDING * track.height);
    let levels = [-track.height - padding, padding].map(|below| track.baseline(x) + below);
    let sides = [-0.5, 0.5].map(|side| x + side * track.pitch).into_iter();
    let bounds =
        Bounds::around(sides.flat_map(|x| levels.map(|y| page.to_original(sheet.frame, x, y))));
    Location::Picture {
        source: page.source,
        area: [bounds.left, bounds.top, bounds.width(), bounds.height()]
            .map(|pixels| pixels.round() as u32),
    }
}
