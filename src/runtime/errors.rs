//! ON ERROR and RESUME, and the errors that only print a message.

use std::rc::Rc;

use super::Machine;
use super::args::Args;
use super::ending::{Ending, Failure};
use super::layout::{Layout, Position};
use super::signal::{Flow, Raised};
use crate::language::error::{Code, Error};
use crate::language::syntax::Span;

/// What ERL gives for a direct statement.
const DIRECT_LINE: u16 = 65535;

#[derive(Default)]
pub struct ErrorTrap {
    handler: Option<u16>,
    /// While the handler runs: the error, and the statement that it cut short.
    handling: Option<(Raised, Position)>,
    pub err: u8,
    pub erl: u16,
}

impl ErrorTrap {
    pub fn has_handler(&self) -> bool {
        self.handler.is_some()
    }

    pub fn is_handling(&self) -> bool {
        self.handling.is_some()
    }

    pub fn leave_handler(&mut self) {
        self.handling = None;
    }

    /// RESUME cannot go back into a direct line that has been replaced.
    pub fn leave_direct_line(&mut self, layout: &Layout) {
        self.handling
            .take_if(|(_, position)| *position >= layout.program_end());
    }
}

impl Machine {
    /// Jumps to the handler, or gives the error back if there is none that is free.
    pub(super) fn trap(&mut self, raised: Raised) -> Option<Failure> {
        let blamed = raised.blame.unwrap_or(self.position);
        self.errors.err = raised.error.code.0;
        self.errors.erl = self.layout.line(blamed).number.unwrap_or(DIRECT_LINE);
        let handler = self
            .errors
            .handler
            .and_then(|number| self.layout.find(number).ok());
        if self.errors.handling.take().is_none()
            && let Some(handler) = handler
        {
            self.errors.handling = Some((raised, self.position));
            self.position = handler;
            return None;
        }
        if self.position < self.layout.direct_start() {
            self.paused_at = None;
        }
        Some(self.failure(raised.error, blamed, raised.span))
    }

    pub(super) fn failure(
        &mut self,
        error: Error,
        position: Position,
        span: Option<Span>,
    ) -> Failure {
        let placed = self.layout.line(position);
        let whole_statement = self
            .layout
            .statement(position)
            .map(|statement| statement.span);
        let span = span
            .or(whole_statement)
            .unwrap_or(Span::from(0..placed.line.text().len()));
        self.current_line = placed.number.unwrap_or(self.current_line);
        Failure {
            error,
            number: placed.number,
            line: Rc::clone(&placed.line),
            span,
        }
    }

    /// Without ON ERROR, Overflow and Division by zero are printed and the program goes on.
    #[cold]
    #[inline(never)]
    pub(super) fn soft_error(&mut self, code: Code) -> Flow<()> {
        if code == Code::ILLEGAL_CALL {
            let cause =
                "SQR and fractional powers take no negative number, and LOG takes no 0 either";
            return Err(code.because(cause).into());
        }
        if self.errors.handler.is_some() {
            return Err(code.into());
        }
        self.screen.write(code.message().as_bytes());
        self.screen.new_line();
        Ok(())
    }

    pub(super) fn on_error(&mut self, args: &Args) -> Flow<()> {
        let handler = args.line(0).filter(|&number| number != 0);
        handler.map(|number| self.layout.find(number)).transpose()?;
        self.errors.handler = handler;
        // Inside the handler, ON ERROR GOTO 0 gives up on the error.
        if handler.is_none()
            && let Some((raised, position)) = self.errors.handling.take()
        {
            let failure = self.failure(raised.error, raised.blame.unwrap_or(position), raised.span);
            return Err(Ending::Failed(failure).into());
        }
        Ok(())
    }

    pub(super) fn resume(&mut self, args: &Args) -> Flow<()> {
        let Some((_, position)) = self.errors.handling.take() else {
            // Trapping this would lead straight back here.
            self.errors.handler = None;
            return Err(Code::RESUME_WITHOUT_ERROR.into());
        };
        self.errors.err = 0;
        let head = self.layout.head(position);
        self.next = match args.line(1) {
            _ if args.has(0) => self.layout.after(head),
            None | Some(0) => head,
            Some(number) => self.layout.find(number)?,
        };
        Ok(())
    }
}
