//! Which characters a person should look at.

use super::line::{Choice, checksum, final_checksum_matches, matches_checksum};
use super::order::DecodedNumber;
use super::program_model::first_fault;
use crate::language::syntax::Dialect;
use crate::listing::zones::{Zone, zone_after};
use crate::tools::recover::lattice::{Appearance, Cell, Cost, Lattice, NOTHING, text_of};
use crate::tools::recover::reason::Reason;
use crate::tools::recover::recovery::{Checksum, Doubt, Line};
use crate::tools::recover::statistics::longest_increasing;

const MAX_ALTERNATIVES: usize = 3;
/// A character is doubted if its shape fits another reading better by this much, since it may be a misprint.
const OVERRULED: Cost = 3.0;

/// A character is doubted if an alternative costs less than this more. In a garbled text nearly every character has
/// one that is not far off.
fn doubt_threshold(cell: &Cell) -> Cost {
    match cell.appearance {
        Appearance::Typed(_) => 3.0,
        Appearance::Printed { .. } | Appearance::Wrap => 7.0,
    }
}

pub fn line(
    lattice: &Lattice,
    number: &DecodedNumber,
    choice: &Choice,
    dialect: &'static Dialect,
) -> Line {
    let text = text_of(&choice.bytes).trim_ascii_end().to_vec();
    let matches = matches_checksum(lattice, number.value, &text);
    let letters = |cells: &[Cell; 2]| {
        if matches {
            checksum(number.value, &text)
        } else {
            cells.each_ref().map(Cell::likeliest)
        }
    };
    let mut doubts = Vec::new();
    let close = number
        .alternatives
        .iter()
        .filter(|alternative| alternative.1 < doubt_threshold(&lattice.number[0]))
        .take(MAX_ALTERNATIVES);
    let alternatives: Vec<_> = close
        .map(|&(value, cost)| (value.to_string().into_bytes(), cost))
        .collect();
    if !alternatives.is_empty() && !matches {
        doubts.push(Doubt {
            cell: None,
            reason: Reason::Unclear,
            alternatives,
        });
    }
    if lattice.number[0].suspicion == Some(Reason::Cut) {
        doubts.push(Doubt {
            cell: None,
            reason: Reason::Cut,
            alternatives: Vec::new(),
        });
    }
    doubts.extend(
        (0..lattice.text.len()).filter_map(|at| of_cell(&lattice.text[at], at, choice, matches)),
    );
    let whole = |reason, cell| Doubt {
        cell,
        reason,
        alternatives: Vec::new(),
    };
    if lattice.checksum.is_some() && !matches
        || final_checksum_matches(number.value, &text, dialect) == Some(false)
    {
        doubts.push(whole(Reason::Checksum, None));
    } else if !matches
        && doubts.is_empty()
        && let Some(at) = first_fault(&text, dialect)
    {
        let mut printed = (0..choice.bytes.len()).filter(|&cell| choice.bytes[cell] != NOTHING);
        doubts.push(whole(
            Reason::Syntax,
            printed.nth(at.min(text.len().saturating_sub(1))),
        ));
    }
    Line {
        number: number.value,
        head: lattice.number[usize::from(number.digits[0] == NOTHING)..].to_vec(),
        signs: lattice.signs.clone(),
        heading: lattice.heading.clone(),
        cells: lattice.text.clone(),
        choice: choice.bytes.clone(),
        checksum: lattice.checksum.as_ref().map(|cells| Checksum {
            letters: letters(cells),
            matches,
        }),
        doubts,
    }
}

fn of_cell(cell: &Cell, at: usize, choice: &Choice, is_verified: bool) -> Option<Doubt> {
    let byte = choice.bytes[at];
    let is_void = |byte: u8| [b' ', NOTHING].contains(&byte);
    // A blank more or less at a wrap is no reason to look.
    let differs = |other: u8| !(is_void(byte) && is_void(other));
    let shape_gap = cell.cost(byte).unwrap_or(0.0) - cell.readings[0].1;
    let is_overruled = |other: u8| {
        other == cell.likeliest()
            && shape_gap > OVERRULED
            && !is_verified
            && !matches!(cell.appearance, Appearance::Wrap)
    };
    let close = choice.alternatives[at].iter().filter(|&&(other, cost)| {
        differs(other) && (cost < doubt_threshold(cell) || is_overruled(other))
    });
    let alternatives: Vec<_> = close
        .take(MAX_ALTERNATIVES)
        .map(|&(other, cost)| (text_of(&[other]), cost))
        .collect();
    let reason = match alternatives[..] {
        _ if cell.suspicion == Some(Reason::Graphic) && !is_verified => Reason::Graphic,
        [] => cell
            .suspicion
            .filter(|&reason| !is_verified && (reason == Reason::Cut || !is_void(byte)))?,
        _ => Reason::Unclear,
    };
    Some(Doubt {
        cell: Some(at),
        reason,
        alternatives,
    })
}

pub fn mark_disorder(lines: &mut [Line]) {
    let in_order = longest_increasing(&lines.iter().map(|line| line.number).collect::<Vec<_>>());
    for (_, line) in lines
        .iter_mut()
        .enumerate()
        .filter(|(at, _)| in_order.binary_search(at).is_err())
    {
        line.doubts.insert(
            0,
            Doubt {
                cell: None,
                reason: Reason::Order,
                alternatives: Vec::new(),
            },
        );
    }
}

/// Some authors never close a line's last string. With the others, an open one has lost its end.
pub fn mark_open_strings(lines: &mut [Line]) {
    let is_open = |line: &Line| zone_after(&line.text()) == Zone::String;
    let quoting = lines
        .iter()
        .filter(|line| line.choice.contains(&b'"'))
        .count();
    if lines.iter().filter(|line| is_open(line)).count() > 2 + quoting / 4 {
        return;
    }
    let is_verified = |line: &Line| line.checksum.is_some_and(|checksum| checksum.matches);
    for line in lines
        .iter_mut()
        .filter(|line| is_open(line) && line.doubts.is_empty() && !is_verified(line))
    {
        let last = line.choice.iter().rposition(|&byte| byte > b' ');
        line.doubts.push(Doubt {
            cell: last,
            reason: Reason::Cut,
            alternatives: Vec::new(),
        });
    }
}
