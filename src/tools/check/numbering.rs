//! Gaps in otherwise regular numbering, where the typist's eye may have skipped a line.

use super::diagnostic::Diagnostic;
use super::draft::Draft;
use super::rule::Rule;
use super::survey::Survey;
use crate::language::syntax::{Span, StatementKind};
use crate::tools::walk::ends_flow;

pub fn check(survey: &Survey<'_>, found: &mut Vec<Diagnostic>) {
    let step = survey.step;
    let pairs = || survey.drafts.array_windows();
    let uneven = || {
        pairs().filter(|[above, below]| {
            below.number - above.number != step && !starts_section(above, below, step)
        })
    };
    let regular = pairs()
        .filter(|[above, below]| below.number - above.number == step)
        .count();
    let irregular = uneven().count();
    if regular < 3 * irregular || irregular > 2 + regular / 20 {
        return;
    }
    for [above, below] in uneven() {
        if (below.number - above.number) % step != 0 {
            continue;
        }
        let (first, last) = (above.number + step, below.number - step);
        let help = if first == last {
            format!("was line {first} left out?")
        } else {
            format!("were lines {first} to {last} left out?")
        };
        let message = format!(
            "the numbers go up by {step}, but jump here from {} to {}",
            above.number, below.number
        );
        let warning = below.report(Rule::NumberingGap, Span::from(0..0), message);
        found.push(warning.help(help));
    }
}

/// Authors leave room before a round number, and before the last line.
fn starts_section(above: &Draft, below: &Draft, step: u16) -> bool {
    let [number, step] = [below.number, step].map(u32::from);
    let far = number - u32::from(above.number) > 2 * step;
    let last = above.parsed().statements.last();
    let apart = last.is_some_and(|last| ends_flow(&last.kind))
        || matches!(
            below.parsed().statements[0].kind,
            StatementKind::Remark | StatementKind::Data(_)
        );
    number % (10 * step) == 0 && (far || apart) || far && apart || number % 100 == 99
}

#[cfg(test)]
mod tests {
    use crate::tools::check::found;

    fn gaps(numbers: &[u16]) -> Vec<String> {
        let lines: Vec<String> = numbers
            .iter()
            .map(|number| format!("{number} CLS"))
            .collect();
        found(&lines.join("\n"))
    }

    #[test]
    fn a_gap_counts_only_among_regular_numbers() {
        assert_eq!(
            gaps(&[10, 20, 30, 50, 60, 100, 110]),
            ["50 numbering-gap: "]
        );
        assert!(gaps(&[10, 20, 25, 30, 50, 55, 70]).is_empty());
    }
}
