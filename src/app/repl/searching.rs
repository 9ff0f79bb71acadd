//! FIND and XREF.

use super::{Answer, Repl};
use crate::language::syntax::upper_case;
use crate::tools::xref::{Role, Xref, runs_on};

impl Repl {
    /// Case and blanks do not count, since listings differ in both.
    pub(super) fn find(&mut self, text: &str) -> Answer {
        let unquoted = text
            .strip_prefix('"')
            .map(|it| it.strip_suffix('"').unwrap_or(it));
        let wanted = unquoted.filter(|it| !it.trim().is_empty()).unwrap_or(text);
        let essence = |text: &str| text.to_uppercase().replace([' ', '\t'], "");
        // LIST spells a question mark out, except in a string.
        let readings = [wanted, &wanted.replace('?', "PRINT")].map(essence);
        let mut found = String::new();
        for (number, line) in self.machine.program().lines() {
            let text = essence(&self.codepage.decode(&upper_case(line.text())));
            if readings.iter().any(|reading| text.contains(reading)) {
                found += &self.listed(number, line);
            }
        }
        self.page_or(found, format!("No line has {wanted}"))
    }

    pub(super) fn cross_refer(&mut self, wanted: &str) -> Answer {
        let program = self.machine.program();
        let xref = Xref::of(program);
        match wanted.parse() {
            _ if wanted.is_empty() => {
                self.page_or(xref.text(program), "There is nothing to list".into())
            }
            Ok(line) => self.page_or(
                self.leads(&xref, line),
                format!("Nothing leads to line {line}"),
            ),
            Err(_) => self.page_or(
                self.uses(&xref, wanted),
                format!("The program has no {wanted}"),
            ),
        }
    }

    fn uses(&self, xref: &Xref, wanted: &str) -> String {
        let mut text = String::new();
        for (name, uses) in xref.find(wanted) {
            if !uses.contains_key(&Role::Set) && !name.starts_with("FN") {
                text += &format!("{name} is never set\n");
            }
            for (role, lines) in uses {
                let heading = format!("{name} is {} in", role.word());
                text += &self.group(&heading, lines.iter().copied());
            }
        }
        text
    }

    fn leads(&self, xref: &Xref, target: u16) -> String {
        let program = self.machine.program();
        let mut lines =
            Vec::from_iter(xref.leads.get(&target).into_iter().flatten().map(|it| it.0));
        lines.dedup();
        let text = self.group(&format!("Line {target} is named in"), lines.into_iter());
        text + &match program.lines().take_while(|it| it.0 < target).last() {
            _ if program.get(target).is_none() => format!("There is no line {target}"),
            None => format!("The program starts at line {target}"),
            Some((above, line)) if runs_on(line) => self.group(
                &format!("The line above runs on into {target}"),
                [above].into_iter(),
            ),
            Some(_) => String::new(),
        }
    }

    /// Nothing, if there are no lines.
    fn group(&self, heading: &str, numbers: impl Iterator<Item = u16>) -> String {
        let row = |number| {
            Some(format!(
                "  {}",
                self.listed(number, self.machine.program().get(number)?)
            ))
        };
        match numbers.filter_map(row).collect::<String>() {
            none if none.is_empty() => none,
            rows => format!("{heading}\n{rows}"),
        }
    }
}
