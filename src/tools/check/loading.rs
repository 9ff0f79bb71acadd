//! Reports what the loader guessed or refused, and lines that are out of order.

use std::collections::HashMap;
use std::rc::Rc;

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use crate::language::program::Line;
use crate::listing::{Entry, Reading, RepairKind as R};

pub fn check(reading: &Reading) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    // The index of the first of its kind, and how many followed.
    let mut repeats: HashMap<Rule, (usize, usize)> = HashMap::new();
    for repair in &reading.repairs {
        let entry = &reading.entries[repair.entry];
        let (rule, fixable) = match repair.kind {
            R::Typography(_) => (Rule::Typography, true),
            R::Foreign(..) => (Rule::ForeignCharacter, false),
            R::Skipped => (Rule::SkippedText, false),
            R::Wrapped => (Rule::WrappedLine, true),
            R::Unnumbered => (Rule::UnnumberedLine, true),
            R::Misread(_) => (Rule::ScanningSlip, true),
            R::Checksum { .. } => (Rule::Checksum, false),
            R::Buried => (Rule::BuriedLine, true),
            R::LeftBuried(_) => continue,
            R::Unglued => (Rule::GluedKeywords, true),
            R::Repeated(_) => (Rule::RepeatedLine, false),
            R::CutShort => (Rule::CutShort, false),
            R::Refused(_) => (Rule::Limit, false),
        };
        if matches!(
            repair.kind,
            R::Typography(_) | R::Skipped | R::Wrapped | R::Unglued
        ) {
            let (first, more) = repeats.entry(rule).or_insert((found.len(), 0));
            if *first < found.len() {
                *more += 1;
                found[*first].help = Some(format!("and {more} more like it"));
                continue;
            }
        }
        found.push(Diagnostic {
            fixable,
            ..whole(entry, rule, repair.kind.to_string())
        });
    }
    found.extend(out_of_order(&reading.entries));
    if reading.program().is_empty() {
        let entry = Entry::alone(None, &Rc::new(Line::new(b"")));
        found.push(whole(
            &entry,
            Rule::NoLines,
            "the file holds no program".into(),
        ));
    }
    found
}

fn whole(entry: &Entry, rule: Rule, message: String) -> Diagnostic {
    Diagnostic::new(rule, entry, 0..entry.line.text().len(), message)
}

/// One line that breaks the order has more likely lost or gained a digit than been typed late.
fn out_of_order(entries: &[Entry]) -> Vec<Diagnostic> {
    let lines: Vec<(u16, &Entry)> = entries
        .iter()
        .filter_map(|e| Some((e.number?, e)))
        .collect();
    let mut found = Vec::new();
    for &[(above, _), (number, entry), (below, _)] in lines.array_windows() {
        let step_back = number < above && number < below || number > below && number > above;
        // Two lines that changed places are one warning.
        let named = found
            .last()
            .is_some_and(|last: &Diagnostic| last.entry.number == Some(above));
        if step_back && above.saturating_add(1) < below && !named {
            let message = format!("line {number} stands between lines {above} and {below}");
            let help = "lines run in the order of their numbers; is this one mistyped?";
            found.push(whole(entry, Rule::OutOfOrder, message).help(help));
        }
    }
    found
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn guesses_are_summed_up_and_refusals_do_not_end_the_check() {
        assert_eq!(
            found("10 FORI=1TO2:?I\n20 NEXTI\n70000 END\n30 ?)"),
            [
                "10 glued-keywords: FOR I=1 TO 2:?I",
                "0 limit: 70000 END",
                "30 syntax: )"
            ]
        );
    }

    #[test]
    fn a_misplaced_line_is_named() {
        assert_eq!(found("100 CLS\n11 CLS\n120 CLS"), ["11 out-of-order: CLS"]);
    }
}
