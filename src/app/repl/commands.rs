//! The prompt's own commands. They are not reserved, so `FIND=3` is an assignment.

use super::{CommandResult, Repl};
use crate::app::help;
use crate::app::report::Report;
use crate::language::error::Code;
use crate::language::syntax::{Dialect, StatementKind, parse, parse_variable};
use crate::listing::zones::has_odd_quotes;
use crate::runtime::Ending;

pub struct PromptCommand {
    pub name: &'static str,
    /// Whether the text after the name is a valid argument.
    accepts: fn(&str, &Dialect) -> bool,
    handler: CommandHandler,
}

enum CommandHandler {
    /// Takes the argument, and does not run the BASIC program.
    Plain(fn(&mut Repl, &str) -> CommandResult),
    /// Runs the BASIC program, and returns how that ended.
    RunsProgram(fn(&mut Repl) -> CommandResult<Ending>),
}

const fn command(
    name: &'static str,
    accepts: fn(&str, &Dialect) -> bool,
    handler: CommandHandler,
) -> PromptCommand {
    PromptCommand {
        name,
        accepts,
        handler,
    }
}

#[rustfmt::skip]
pub const COMMANDS: [PromptCommand; 19] = {
    use CommandHandler::{Plain, RunsProgram};
    [
        command("BREAK", |it, _| it.is_empty() || it.starts_with(char::is_numeric), Plain(Repl::set_breakpoint)),
        command("UNBREAK", |it, _| it.is_empty() || is_line_number(it), Plain(Repl::remove_breakpoints)),
        command("WATCH", |it, dialect| it.is_empty() || is_variable(it, dialect), Plain(Repl::set_watch)),
        command("UNWATCH", |it, dialect| it.is_empty() || is_variable(it, dialect), Plain(Repl::remove_watches)),
        command("STEP", no_argument, RunsProgram(Repl::step)),
        command("OVER", no_argument, RunsProgram(Repl::step_over)),
        command("VARS", |it, _| !it.contains(' '), Plain(Repl::show_variables)),
        command("STACK", no_argument, Plain(|repl, _| repl.show_stack())),
        command("FIND", |it, _| !it.is_empty(), Plain(Repl::find)),
        command("REPLACE", |it, _| it.starts_with('"'), Plain(Repl::replace_text)),
        command("XREF", |it, _| !it.replacen("FN ", "", 1).contains(' '), Plain(Repl::show_xref)),
        command("CHECK", no_argument, Plain(|repl, _| repl.check())),
        command("FIX", no_argument, Plain(|repl, _| repl.fix())),
        command("REVIEW", no_argument, Plain(|repl, _| repl.review())),
        command("COMPARE", |it, _| it.starts_with('"') && it.len() > 2, Plain(Repl::compare)),
        command("UNDO", no_argument, Plain(|repl, _| repl.undo())),
        command("REDO", no_argument, Plain(|repl, _| repl.redo())),
        command("EDIT", no_argument, Plain(|repl, _| repl.edit_externally())),
        command("HELP", |_, _| true, Plain(Repl::help)),
    ]
};

fn no_argument(text: &str, _: &Dialect) -> bool {
    text.is_empty()
}

fn is_line_number(text: &str) -> bool {
    text.parse::<u16>().is_ok()
}

fn is_variable(text: &str, dialect: &Dialect) -> bool {
    parse_variable(text.trim_end_matches("()").as_bytes(), dialect).is_ok()
}

/// The command that a row starts with, and the text after it.
pub fn split<'a>(row: &'a str, dialect: &Dialect) -> Option<(&'static PromptCommand, &'a str)> {
    let row = row.trim();
    let (name, rest) = row.split_at(row.find([' ', '\t', '"']).unwrap_or(row.len()));
    let command = COMMANDS
        .iter()
        .find(|it| it.name.eq_ignore_ascii_case(name))?;
    let is_basic = match &parse(row.as_bytes(), dialect).statements[0].kind {
        StatementKind::Let(..) => true,
        _ => command.name == "EDIT" && !rest.is_empty(),
    };
    (!is_basic).then_some((command, rest.trim_start()))
}

/// Whether a row is a command with a valid argument. In a paste, a row that merely starts with a command's
/// name may be the continuation of a wrapped line, such as `STEP 2` or `FIND THE GOLD"`.
pub fn is_whole_command(row: &str, dialect: &Dialect) -> bool {
    let is_valid = |(command, rest): (&PromptCommand, &str)| {
        (command.accepts)(rest, dialect)
            && (rest.starts_with('"') || !has_odd_quotes(rest.as_bytes()))
    };
    split(row, dialect).is_some_and(is_valid)
}

impl PromptCommand {
    pub fn run(&self, repl: &mut Repl, rest: &str) -> CommandResult<Ending> {
        match self.handler {
            _ if !(self.accepts)(rest, repl.dialect()) => Err(usage_error(self.name)),
            CommandHandler::Plain(handler) => handler(repl, rest).map(|()| Ending::Finished),
            CommandHandler::RunsProgram(handler) => handler(repl),
        }
    }
}

pub fn usage_error(name: &str) -> Box<Report> {
    let forms = help::forms(name).join(", or ");
    Code::SYNTAX.because(format!("type {forms}")).into()
}

impl Repl {
    fn help(&mut self, topic: &str) -> CommandResult {
        let text = if topic.is_empty() {
            Some(help::overview(self.dialect()))
        } else {
            let model = self.session.machine.settings.model;
            help::topic(topic, model).or_else(|| help::topic(topic.split(' ').next()?, model))
        };
        let unknown = || {
            Code::SYNTAX.because(format!(
                "there is no help for {topic}; HELP alone lists the keywords"
            ))
        };
        self.page(&text.ok_or_else(unknown)?);
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::machines::TEST_DIALECT;

    #[test]
    fn every_command_has_help() {
        for PromptCommand { name, .. } in COMMANDS {
            assert!(help::overview(TEST_DIALECT).contains(name), "{name}");
            assert!(!help::forms(name).is_empty(), "{name}");
        }
    }

    #[test]
    fn an_assignment_is_not_a_command() {
        for row in [
            "FIND=3",
            "find = 3",
            "WATCH (1)=2",
            "VARS$=\"\"",
            "BREAKS",
            "EDIT 10",
        ] {
            assert!(split(row, TEST_DIALECT).is_none(), "{row}");
        }
        for row in [
            "FIND A=3",
            "find\"=\"",
            "HELP =",
            "BREAK 10 IF A=1",
            " step ",
            "EDIT",
        ] {
            assert!(is_whole_command(row, TEST_DIALECT), "{row}");
        }
        for row in ["STEP 2", "FIND THE GOLD\"", "WATCH OUT", "CHECK THE MAP"] {
            assert!(!is_whole_command(row, TEST_DIALECT), "{row}");
        }
    }
}
