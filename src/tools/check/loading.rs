//! Reports what the loader guessed or refused, and lines that are out of order.

use std::collections::HashMap;
use std::rc::Rc;

use super::diagnostic::Diagnostic;
use crate::language::program::Line;
use crate::listing::{Entry, Reading, RepairKind as R};

pub fn check(reading: &Reading) -> Vec<Diagnostic> {
    let mut found: Vec<Diagnostic> = Vec::new();
    // The index of the first of its kind, and how many followed.
    let mut repeats: HashMap<&str, (usize, usize)> = HashMap::new();
    for repair in &reading.repairs {
        let entry = &reading.entries[repair.entry];
        let (code, fixable) = match repair.kind {
            R::Typography(_) => ("typography", true),
            R::Foreign(..) => ("foreign-character", false),
            R::Skipped => ("skipped-text", false),
            R::Wrapped => ("wrapped-line", true),
            R::Unnumbered => ("unnumbered-line", true),
            R::Misread(_) => ("scanning-slip", true),
            R::Checksum { .. } => ("checksum", false),
            R::Buried => ("buried-line", true),
            R::LeftBuried(_) => continue,
            R::Unglued => ("glued-keywords", true),
            R::Repeated(_) => ("repeated-line", false),
            R::Refused(_) => ("limit", false),
        };
        if matches!(
            repair.kind,
            R::Typography(_) | R::Skipped | R::Wrapped | R::Unglued
        ) {
            let (first, more) = repeats.entry(code).or_insert((found.len(), 0));
            if *first < found.len() {
                *more += 1;
                found[*first].help = Some(format!("and {more} more like it"));
                continue;
            }
        }
        let certain = matches!(
            repair.kind,
            R::Refused(_) | R::Misread(_) | R::Buried | R::Checksum { .. }
        );
        let diagnostic = whole(entry, code, repair.kind.to_string());
        found.push(diagnostic.error_if(certain).fixable(fixable));
    }
    found.extend(out_of_order(&reading.entries));
    if reading.program().is_empty() {
        let entry = Entry::alone(None, &Rc::new(Line::new(b"")));
        found.push(whole(&entry, "no-lines", "the file holds no program".into()).warning());
    }
    found
}

fn whole(entry: &Entry, code: &'static str, message: String) -> Diagnostic {
    Diagnostic::new(entry, 0..entry.line.text().len(), code, message)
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
            let help = "lines run in the order of their numbers; is this one mistyped?".to_owned();
            found.push(whole(entry, "out-of-order", message).warning().help(help));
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
