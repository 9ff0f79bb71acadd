//! EDIT with no line: the whole program in the user's own editor.

use std::path::Path;
use std::process::{Command, Stdio};
use std::{env, fs, io};

use super::document::Document;
use super::{Answer, Repl};
use crate::app::files::contents;
use crate::app::report::{Report, tell};
use crate::hosts::state;
use crate::listing::saving::first_faithful;
use crate::listing::{self, RepairKind};

impl Repl {
    /// The file is a recovery file, and stays if anything in it is not taken up.
    pub(super) fn edit_outside(&mut self) -> Answer {
        let editor = ["VISUAL", "EDITOR"].iter().flat_map(env::var);
        let Some(editor) = editor.into_iter().find(|name| !name.trim().is_empty()) else {
            let help = "set VISUAL or EDITOR, as in `EDITOR=nano rbasic`; EDIT 10 edits one line";
            return Err(Report::error("no editor is set").with_help(help).into());
        };
        let (program, codepage) = (self.machine.program(), &self.codepage);
        let text = first_faithful(
            Document::default().texts(program, codepage),
            program,
            codepage,
        )?;
        let failure =
            |error: io::Error| Report::error(format!("cannot edit with {editor}: {error}"));
        let path = state::keep(&text).map_err(failure)?;
        let ran = run(&editor, &path, self.lines.is_live());
        // A Ctrl-C was meant for the editor.
        let _ = self.signals.check();
        let edited = contents(&path).map_err(failure)?;
        let outcome = match ran {
            Ok(()) if edited == text => Ok(true),
            Ok(()) => self.take_up(&edited),
            Err(error) => Err(failure(error).into()),
        };
        if edited == text || matches!(outcome, Ok(true)) {
            let _ = fs::remove_file(&path);
        } else {
            tell(format!("The edited text is kept in {}", path.display()));
        }
        outcome.map(drop)
    }

    /// Tells whether all of the text is now in the program.
    fn take_up(&mut self, text: &[u8]) -> Answer<bool> {
        let reading = listing::read_whole(text, &self.codepage)?;
        reading.notes().into_iter().for_each(tell);
        let (mut edited, old) = (reading.program(), self.machine.program());
        // An unchanged line keeps its doubts.
        for (number, line) in old.lines() {
            if edited.get(number) == Some(line) {
                edited.share(number, line);
            }
        }
        if edited != *old {
            let before = self.change(|program| *program = edited);
            self.show_change(&before, super::undo::LINES_SHOWN);
        }
        let is_loss =
            |kind: &RepairKind| matches!(kind, RepairKind::Repeated(_) | RepairKind::Foreign(..));
        let has_no_number = |entry: &listing::Entry| {
            entry.number.is_none() && !entry.line.text().trim_ascii().is_empty()
        };
        Ok(!reading.repairs.iter().any(|it| is_loss(&it.kind))
            && !reading.entries.iter().any(has_no_number))
    }
}

/// The setting may hold flags, so a shell reads it. On a pipe the editor must not eat the commands.
fn run(editor: &str, path: &Path, is_live: bool) -> io::Result<()> {
    let mut command = Command::new(if cfg!(windows) { "cmd" } else { "sh" });
    if cfg!(windows) {
        command.arg("/C").args(editor.split_whitespace());
    } else {
        command.args(["-c", &format!("{editor} \"$@\""), "sh"]);
    }
    let keys = if is_live {
        Stdio::inherit()
    } else {
        Stdio::null()
    };
    match command.arg(path).stdin(keys).status()? {
        status if status.success() => Ok(()),
        status => Err(io::Error::other(format!("it ended with {status}"))),
    }
}
