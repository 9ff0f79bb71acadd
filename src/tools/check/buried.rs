//! Numbers that may start a line, but that loading left inside the one before.

use super::diagnostic::Diagnostic;
use super::rule::Rule;
use super::survey::Survey;
use crate::listing::zones::{Zone, zone_after};
use crate::listing::{Reading, RepairKind};

pub fn check(reading: &Reading, survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    // Of those that one line holds, the last so far.
    let mut above = (0, 0);
    for repair in &reading.repairs {
        let (RepairKind::LeftBuried(number), Some(line)) = (&repair.kind, repair.line) else {
            continue;
        };
        let entry = &reading.entries[repair.entry];
        let text = entry.line.text();
        let Some(start) = (0..text.len()).rfind(|&at| entry.origin.place(at) == repair.place)
        else {
            continue;
        };
        let is_wanted = survey.mentioned.contains(number) && !survey.starts.contains_key(number);
        let previous = if above.0 == line { above.1 } else { line };
        let is_next = number.saturating_sub(previous) == survey.step;
        above = (line, *number);
        // A remark often quotes a line, or is one that was put out of use.
        if zone_after(&text[..start]) == Zone::Remark && !is_wanted && !is_next {
            continue;
        }
        let digits = text[start..]
            .iter()
            .take_while(|byte| byte.is_ascii_digit());
        let span = start..start + digits.count();
        let finding = Diagnostic::new(Rule::BuriedLine, entry, span, repair.kind.to_string());
        found.push(
            finding
                .doubtful_if(!is_wanted)
                .help("if it is, start a new row here"),
        );
    }
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    #[test]
    fn a_line_that_loading_parted_is_named() {
        for first in ["A=1", "PRINT \"A\"", "GOSUB 30"] {
            let listing = format!("10 {first} 20 PRINT 1\n30 GOTO 20");
            assert_eq!(found(&listing), ["20 buried-line: PRINT 1"]);
        }
    }

    #[test]
    fn one_in_a_remark_data_or_an_open_string_is_pointed_out() {
        for first in ["PRINT \"A", "REM GO ON", "DATA 1,2"] {
            let listing = format!("10 {first} 20 PRINT 1\n30 GOTO 20");
            assert!(
                found(&listing).contains(&"10 buried-line: 20".into()),
                "{first}"
            );
        }
    }

    #[test]
    fn numbers_that_belong_to_the_line_stay() {
        assert!(found("10 PRINT \"TYPE 20 PRINT 1\":REM 15 CLS\n30 END").is_empty());
    }
}
