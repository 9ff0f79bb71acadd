//! Finds the columns of a listing by the line numbers down their margins.

use super::CONVINCING_LINES;
use super::fragments::{Fragment, LineStart, Spacing, blanks, height_of, line_starts};
use super::strip::{Glyph, MARK};
use crate::language::syntax::Dialect;
use crate::tools::recover::statistics::{median, min_by, sort_by};

/// In cells: how far the numbers of one margin may wander, as when they are set flush right.
const WANDER: f32 = 2.6;
/// A number joins a margin if it is in line with one of the last few.
const RECENT_NUMBERS: usize = 3;
/// In cells: the narrowest column.
const MIN_WIDTH: f32 = 14.0;
/// A margin with fewer numbers must keep twice that distance from a stronger one.
const STRONG_MARGIN: usize = 3;
/// In heights of a capital: how far above and below its numbers a column may go on.
pub const REACH: f32 = 20.0;
/// How many of the nearest numbers say where the margin runs, and in what type.
const NEAREST_NUMBERS: usize = 5;
/// A margin's lean is measured between numbers this many lines apart. As many votes go to no lean at all.
const LEAN_SPAN: usize = 3;
/// In cells: edges that are closer than this are in line.
const IN_LINE: f32 = 0.5;

pub struct Margin {
    /// Where the line numbers start, from the top. Never empty.
    pub digits: Vec<Glyph>,
    pub spacing: Spacing,
    /// If the numbers are set flush right, the digits of the longest. `digits` is then where that one would start.
    pub number_width: Option<usize>,
    /// In pixels across for each pixel down. In a photograph, the margin may lean.
    lean: f32,
}

impl Margin {
    fn new(starts: &[LineStart<'_>], spacing: Spacing) -> Margin {
        let number_width = number_width(starts);
        let first_digit = |start: &LineStart<'_>| {
            let pitch = spacing.pitch_of(start.glyphs);
            let missing = number_width.map_or(0.0, |width| width as f32 - start.digits as f32);
            Glyph {
                x: start.glyphs[0].x - missing * pitch,
                pitch,
                height: height_of(start.glyphs),
                ..start.glyphs[0]
            }
        };
        let digits = Vec::from_iter(starts.iter().map(first_digit));
        let pairs = digits.iter().zip(digits.iter().skip(LEAN_SPAN));
        let pairs = pairs.filter(|(a, b)| b.baseline > a.baseline + a.height);
        let leans = pairs.map(|(a, b)| (b.x - a.x) / (b.baseline - a.baseline));
        Margin {
            lean: median(leans.chain([0.0; LEAN_SPAN])).unwrap_or(0.0),
            digits,
            spacing,
            number_width,
        }
    }

    fn nearest(&self, y: f32) -> &Glyph {
        min_by(&self.digits, |digit| (digit.baseline - y).abs()).unwrap_or(&self.digits[0])
    }

    /// The first digit that a line at this level would have.
    pub fn digit_at(&self, y: f32) -> Glyph {
        let below = self.digits.partition_point(|digit| digit.baseline < y);
        let around =
            below.saturating_sub(NEAREST_NUMBERS)..self.digits.len().min(below + NEAREST_NUMBERS);
        let levelled = |digit: &Glyph| Glyph {
            x: digit.x + self.lean * (y - digit.baseline),
            ..*digit
        };
        let mut near: Vec<Glyph> = self.digits[around].iter().map(levelled).collect();
        sort_by(&mut near, |digit| (digit.baseline - y).abs());
        near.truncate(NEAREST_NUMBERS);
        let usual = |measure: fn(&Glyph) -> f32| median(near.iter().map(measure)).unwrap_or(1.0);
        let (height, pitch) = (usual(|digit| digit.height), usual(|digit| digit.pitch));
        // One number may have lost a digit or gained a speck, but two do not agree in that.
        let has_peer = |digit: &&Glyph| {
            let in_line = near
                .iter()
                .filter(|other| (other.x - digit.x).abs() < IN_LINE * pitch);
            in_line.count() > 1
        };
        Glyph {
            baseline: y,
            height,
            pitch,
            contrast: usual(|digit| digit.contrast),
            ..*near.iter().find(has_peer).unwrap_or(&near[0])
        }
    }

    /// How many cells a glyph lies right of the margin, if the margin reaches its level.
    pub fn offset(&self, glyph: &Glyph) -> Option<f32> {
        let digit = self.nearest(glyph.baseline);
        ((digit.baseline - glyph.baseline).abs() < REACH * digit.height)
            .then(|| (glyph.x - digit.x) / digit.pitch)
    }
}

/// `None` unless the numbers keep their right ends in line where they get longer, more often than their left ends.
fn number_width(starts: &[LineStart<'_>]) -> Option<usize> {
    let votes = |digit: fn(&LineStart<'_>) -> Glyph| {
        let is_in_line = |[a, b]: &&[LineStart<'_>; 2]| {
            a.digits < b.digits && (digit(a).x - digit(b).x).abs() < IN_LINE * digit(a).pitch
        };
        starts.array_windows().filter(is_in_line).count()
    };
    let is_flush_right =
        votes(|start| start.glyphs[start.digits - 1]) > votes(|start| start.glyphs[0]);
    // A speck may lengthen one number, but not two in a row.
    let widths = starts.array_windows().map(|[a, b]| a.digits.min(b.digits));
    widths.max().filter(|_| is_flush_right)
}

/// From left to right.
pub fn margins(fragments: &[Fragment], dialect: &'static Dialect) -> Vec<Margin> {
    let mut starts = Vec::from_iter(
        fragments
            .iter()
            .flat_map(|fragment| line_starts(fragment, dialect)),
    );
    sort_by(&mut starts, |start| start.glyphs[0].baseline);
    let mut groups = aligned(starts);
    // A wrapped row or a string can look like the start of a line, but not often.
    groups.sort_by_key(|group| std::cmp::Reverse(group.len()));
    let mut kept: Vec<Margin> = Vec::new();
    for mut group in groups {
        let width = if group.len() < STRONG_MARGIN {
            2.0 * MIN_WIDTH
        } else {
            MIN_WIDTH
        };
        let is_within = |other: &Margin, digit: &Glyph| {
            other
                .offset(digit)
                .is_some_and(|cells| (-MIN_WIDTH..width).contains(&cells))
        };
        group.retain(|start| !kept.iter().any(|other| is_within(other, &start.glyphs[0])));
        if group.is_empty() {
            continue;
        }
        // Prose has numbers too, so a few in proportional type count only beside a listing in such type.
        let spacing = Spacing::of(&group);
        let is_prose = spacing == Spacing::Proportional
            && group.len() < CONVINCING_LINES
            && kept
                .first()
                .map_or(group.len() < STRONG_MARGIN, |strongest| {
                    strongest.spacing != spacing
                });
        group.retain(|start| spacing.admits(start.glyphs));
        kept.extend((!is_prose && !group.is_empty()).then(|| Margin::new(&group, spacing)));
    }
    sort_by(&mut kept, |margin| margin.digits[0].x);
    kept
}

/// Groups the starts that stand below each other. They are in order from the top.
fn aligned(starts: Vec<LineStart<'_>>) -> Vec<Vec<LineStart<'_>>> {
    let mut groups: Vec<Vec<LineStart<'_>>> = Vec::new();
    for start in starts {
        let digit = start.glyphs[0];
        let is_in_line =
            |other: &LineStart<'_>| (other.glyphs[0].x - digit.x).abs() < WANDER * digit.pitch;
        let near = groups
            .iter_mut()
            .filter(|group| group.iter().rev().take(RECENT_NUMBERS).any(is_in_line));
        match min_by(near, |group| -(group.len() as f32)) {
            Some(group) => group.push(start),
            None => groups.push(vec![start]),
        }
    }
    groups
}

/// For each margin, the words that lie right of it and of no nearer one.
pub fn words_by_margin<'a>(fragments: &'a [Fragment], margins: &[Margin]) -> Vec<Vec<&'a [Glyph]>> {
    let owner = |glyph: &Glyph| {
        let offsets = margins
            .iter()
            .enumerate()
            .filter_map(|(at, margin)| Some((at, margin.offset(glyph)?)));
        min_by(
            offsets.filter(|&(_, cells)| cells > -WANDER),
            |&(_, cells)| cells,
        )
        .map(|(at, _)| at)
    };
    let mut owned = vec![Vec::new(); margins.len()];
    for letters in fragments
        .iter()
        .flat_map(|fragment| fragment.split(|glyph| glyph.byte == MARK))
    {
        // A row that runs on across another column's margin without a gap is not split there.
        let words =
            letters.chunk_by(|a, b| blanks(a, b) == 0 || blanks(a, b) == 1 && owner(a) == owner(b));
        for word in words {
            // A word may start left of its margin, with a checksum.
            let at = owner(&word[0]).or_else(|| {
                word.iter()
                    .take(super::fragments::MAX_DIGITS)
                    .find_map(owner)
            });
            if let Some(at) = at.filter(|&at| margins[at].spacing.admits(word)) {
                owned[at].push(word);
            }
        }
    }
    owned
}
