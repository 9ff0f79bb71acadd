//! PRINT, LPRINT and WRITE. A fault becomes their last item, so that the ones before it still print.

use super::keyword::Keyword;
use super::parser::{Parsed, Parser};
use super::tree::{Arg, Broken, Expr, ExprKind, PrintItem, Sink, StatementKind, Want};

impl Parser<'_> {
    pub fn print(&mut self, keyword: Keyword) -> Parsed<StatementKind> {
        let sink = self.sink(keyword)?;
        let mut items = Vec::new();
        let comma = if matches!(sink, Sink::File(_)) {
            self.expect(",")
        } else {
            Ok(())
        };
        let read = comma.and_then(|()| match keyword {
            Keyword::Write => self.written_items(&mut items),
            _ => self.printed_items(&mut items),
        });
        if let Err(broken) = read {
            let fault = self.broken_expr(broken);
            match items.last_mut() {
                Some(PrintItem::Using(_, values)) => values.push(fault),
                _ => items.push(PrintItem::Value(fault)),
            }
        }
        Ok(StatementKind::Print(sink, items))
    }

    pub fn broken_expr(&mut self, broken: Box<Broken>) -> Expr {
        self.recover(&broken);
        Expr {
            span: broken.fault.span,
            kind: ExprKind::Broken(broken),
        }
    }

    fn sink(&mut self, keyword: Keyword) -> Parsed<Sink> {
        if keyword == Keyword::Lprint {
            return Ok(Sink::Printer);
        }
        if !self.eat("#") {
            return Ok(Sink::Screen);
        }
        Ok(Sink::File(self.expression()?))
    }

    fn printed_items(&mut self, items: &mut Vec<PrintItem>) -> Parsed<()> {
        let mut ends_line = true;
        while !self.at_statement_end() {
            ends_line = false;
            if self.eat(",") {
                items.push(PrintItem::NextZone);
            } else if self.eat("TAB(") {
                items.push(PrintItem::Tab(self.closed_expression()?));
            } else if self.eat("SPC(") {
                items.push(PrintItem::Spaces(self.closed_expression()?));
            } else if self.eat("USING") {
                ends_line = self.using(items)?;
            } else if !self.eat(";") {
                items.push(PrintItem::Value(self.expression()?));
                ends_line = true;
            }
        }
        items.extend(ends_line.then_some(PrintItem::NewLine));
        Ok(())
    }

    /// Reads to the end of the statement, and tells whether the line ends there.
    fn using(&mut self, items: &mut Vec<PrintItem>) -> Parsed<bool> {
        let format = self.expression()?;
        if let Err(broken) = self.expect(";") {
            return Err(broken.after([Arg::Value(Want::String, format)]));
        }
        let mut values = Vec::new();
        let ends_line = self.using_values(&mut values);
        items.push(PrintItem::Using(format, values));
        ends_line
    }

    fn using_values(&mut self, values: &mut Vec<Expr>) -> Parsed<bool> {
        loop {
            values.push(self.expression()?);
            if !self.eat(";") && !self.eat(",") {
                self.end()?;
                return Ok(true);
            }
            if self.at_statement_end() {
                return Ok(false);
            }
        }
    }

    fn written_items(&mut self, items: &mut Vec<PrintItem>) -> Parsed<()> {
        let mut more = !self.at_statement_end();
        while more {
            let value = self.expression()?;
            // The original writes the comma before it sees whether there is one.
            more = !self.at_statement_end();
            items.push(PrintItem::Written(value, more));
            if more && !self.eat(";") {
                self.expect(",")?;
            }
        }
        items.push(PrintItem::NewLine);
        Ok(())
    }
}
