//! Where the listing's part of a row ends: at a rule, at other type, or at a wide gap in the code.

use super::cells::Spot;
use crate::language::syntax::Dialect;
use crate::listing::zones::{Zone, zone_after};
use crate::listing::{is_incomplete, starts_mid_statement};

/// This many blanks in code end a row: what follows is something else on the page.
const WIDE_GAP: usize = 4;
/// The same in a string or a remark.
const WIDE_GAP_IN_TEXT: usize = 8;
/// This many characters show what kind of thing follows.
const SAMPLE: usize = 6;
/// The type has changed if more than this share of the sample is odd.
const ODD_SHARE: f32 = 0.67;
/// This many dashes or the like, in code, are a rule.
const MIN_RULE: usize = 3;
/// Up to this many characters after a gap may be dirt.
const MAX_SPECKS: usize = 2;

pub struct RowEnd {
    /// How many spots belong to the listing.
    pub length: usize,
    /// What follows them may be the listing's all the same.
    pub is_doubtful: bool,
}

/// `text` is the line so far, without its number. The row's first `skipped` spots are a number.
pub fn row_end(
    spots: &[Spot],
    skipped: usize,
    mut text: Vec<u8>,
    dialect: &'static Dialect,
) -> RowEnd {
    let mut blanks = 0;
    for (at, spot) in spots.iter().enumerate().skip(skipped) {
        if !is_inked(spot) {
            blanks += 1;
        } else if ends_before(&spots[at..], &text, blanks, dialect) {
            let zone = zone_after(&text);
            let is_alike = sample(&spots[at..]).all(|spot| !is_other(spot));
            // The star that closes a framed remark looks like a sign in the margin.
            let is_frame = zone == Zone::Remark && sample(&spots[at..]).count() == 1;
            return RowEnd {
                length: at - blanks.saturating_sub(1),
                is_doubtful: blanks == 0 || is_alike || is_frame || is_incomplete(&text, dialect),
            };
        } else {
            blanks = 0;
        }
        text.push(spot.cell.likeliest());
    }
    RowEnd {
        length: spots.len() - blanks.saturating_sub(1),
        is_doubtful: false,
    }
}

fn is_inked(spot: &Spot) -> bool {
    spot.is_mark || !spot.cell.is_blank()
}

fn is_other(spot: &Spot) -> bool {
    spot.is_mark || spot.is_foreign
}

fn sample(spots: &[Spot]) -> impl Iterator<Item = &Spot> {
    spots.iter().filter(|spot| is_inked(spot)).take(SAMPLE)
}

/// `rest` starts with ink, after this many blanks.
fn ends_before(rest: &[Spot], text: &[u8], blanks: usize, dialect: &'static Dialect) -> bool {
    if blanks == 0 && !rest[0].is_mark && !b"-_=~".contains(&rest[0].cell.likeliest()) {
        return false;
    }
    let (zone, has_begun) = (zone_after(text), !text.trim_ascii().is_empty());
    if blanks < 2 && rest[0].is_graphic() && matches!(zone, Zone::String | Zone::Remark) {
        return false;
    }
    let is_code = has_begun && !matches!(zone, Zone::String | Zone::Remark);
    let may_be_whole = blanks > 0 && is_code && !is_incomplete(text, dialect);
    let is_odd = |spot: &Spot| {
        is_other(spot)
            || may_be_whole
                && spot.cell.is_unclear()
                && (blanks > 1 || !spot.cell.likeliest().is_ascii_alphanumeric())
    };
    let may_change = rest[0].is_mark || blanks > usize::from(!is_odd(&rest[0]));
    let odd = sample(rest).filter(|spot| is_odd(spot)).count();
    let changes_type = may_change && odd as f32 > ODD_SHARE * sample(rest).count() as f32;
    let closes_string = || {
        zone == Zone::String
            && rest
                .iter()
                .any(|spot| !is_other(spot) && spot.cell.likeliest() == b'"')
    };
    let next = Vec::from_iter(rest.iter().take(SAMPLE).map(|spot| spot.cell.likeliest()));
    let is_rule = is_code
        && next
            .iter()
            .take_while(|byte| b"-_=~".contains(byte))
            .count()
            >= MIN_RULE;
    let is_speck = sample(rest).count() <= MAX_SPECKS;
    let is_wide_gap = match zone {
        Zone::String => {
            blanks >= WIDE_GAP_IN_TEXT
                && (is_speck || sample(rest).any(is_other))
                && !closes_string()
        }
        Zone::Remark => blanks >= WIDE_GAP_IN_TEXT && !is_speck && sample(rest).any(is_other),
        _ => is_code && blanks + usize::from(is_speck) >= WIDE_GAP,
    };
    let goes_on = || {
        let is_plain = is_code && odd == 0;
        let is_keyword = next[0].is_ascii_alphabetic() && starts_mid_statement(&next, dialect);
        matches!(text.trim_ascii_end(), [.., b':' | b','])
            || b":'".contains(&next[0]) && (is_plain || !is_speck)
            || is_plain && next[0] == b'"' && text.trim_ascii_end().ends_with(b"PRINT")
            || is_plain && (is_keyword || is_incomplete(text, dialect))
    };
    changes_type && !closes_string() || is_rule || is_wide_gap && !goes_on()
}
