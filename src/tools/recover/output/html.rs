//! The proof sheet: each row of a line under its own strip of the scan.

use std::rc::Rc;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;

use crate::language::codepage::Codepage;
use crate::tools::html::{escaped, page};
use crate::tools::recover::grey::Grey;
use crate::tools::recover::lattice::{Appearance, Cell, NOTHING, SHOWN_PITCH};
use crate::tools::recover::recovery::{Doubt, Line, Recovery};

const STYLE: &str = include_str!("proof.css");

pub fn html(recovery: &Recovery, codepage: &Codepage) -> String {
    let mut files: Vec<&str> = recovery
        .sources
        .iter()
        .map(|source| &*source.file)
        .collect();
    files.dedup();
    let title = escaped(&files.join(", "));
    let lines: String = recovery
        .lines
        .iter()
        .map(|each| line(each, codepage))
        .collect();
    let variants: String = recovery
        .left_out()
        .map(|each| line(each, codepage))
        .collect();
    let heading = if variants.is_empty() {
        ""
    } else {
        "<h2>Left out: other programs, and variants for other machines</h2>\n"
    };
    let body = format!(
        r#"<h1>{title}</h1>
<p>{}.</p>
<input type="checkbox" id="hide"> <label for="hide">Show only the lines to look at</label>
<main>
{lines}{heading}{variants}</main>
"#,
        recovery.summary()
    );
    page(&title, STYLE, &body)
}

/// A cell with its reading, and whether it is in doubt.
type Shown<'a> = (&'a Cell, u8, bool);

fn line(line: &Line, codepage: &Codepage) -> String {
    let is_doubted = |cell: Option<usize>| line.doubts.iter().any(|doubt| doubt.cell == cell);
    let digits = format!("{:01$}", line.number, line.head.len()).into_bytes();
    let head = line
        .head
        .iter()
        .zip(digits)
        .map(|(cell, digit)| (cell, digit, is_doubted(None)));
    let text = line
        .cells
        .iter()
        .zip(&line.choice)
        .enumerate()
        .map(|(at, (cell, &byte))| (cell, byte, is_doubted(Some(at))));
    let cells: Vec<Shown<'_>> = head.chain(text).collect();
    let is_one_row = |a: &Shown<'_>, b: &Shown<'_>| match (a.0.picture(), b.0.picture()) {
        (Some((one, _)), Some((other, _))) => Rc::ptr_eq(one, other),
        (one, other) => one.is_none() && other.is_none(),
    };
    let rows = cells
        .chunk_by(is_one_row)
        .filter(|row| !matches!(row[0].0.appearance, Appearance::Wrap));
    let rows: String = rows
        .enumerate()
        .map(|(at, cells)| row(cells, if at == 0 { line.head.len() } else { 0 }, codepage))
        .collect();
    let notes: String = line
        .doubts
        .iter()
        .map(|doubt| note(line, doubt, codepage))
        .collect();
    match notes.is_empty() {
        true => format!("<section class=\"sure\">{rows}</section>\n"),
        false => format!("<section>{rows}<ul>{notes}</ul></section>\n"),
    }
}

/// The first so many cells are the number.
fn row(cells: &[Shown<'_>], digits: usize, codepage: &Codepage) -> String {
    let character = |(at, &(cell, byte, is_doubted)): (usize, &Shown<'_>)| {
        let gap = if at == digits && digits > 0 { " " } else { "" };
        // Under a picture, every cell keeps its place.
        let text = match byte {
            NOTHING if cell.picture().is_none() && !is_doubted => String::new(),
            _ => escaped(&codepage.decode(&[byte.max(b' ')])),
        };
        if is_doubted {
            format!("{gap}<mark>{text}</mark>")
        } else {
            format!("{gap}{text}")
        }
    };
    let text: String = cells.iter().enumerate().map(character).collect();
    let strip = cells[0]
        .0
        .picture()
        .zip(cells[cells.len() - 1].0.picture())
        .map(|((grey, first), (_, last))| {
            let left = (first - SHOWN_PITCH / 2.0).max(0.0) as usize;
            let width = ((last + SHOWN_PITCH * 1.5) as usize)
                .min(grey.width)
                .saturating_sub(left)
                .max(1);
            let data = BASE64_STANDARD.encode(
                Grey::from_fn(width, grey.height, |x, y| {
                    grey.at((left + x).min(grey.width - 1), y)
                })
                .png(),
            );
            format!(
                "<img alt=\"\" style=\"width:{:.2}ch\" src=\"data:image/png;base64,{data}\">",
                width as f32 / SHOWN_PITCH
            )
        });
    format!(
        "<div>{}<code>{text}</code></div>",
        strip.unwrap_or_default()
    )
}

fn note(line: &Line, doubt: &Doubt, codepage: &Codepage) -> String {
    let reading = |text: &[u8]| match text {
        [] => "nothing".into(),
        b" " => "a blank".into(),
        _ => format!("<code>{}</code>", escaped(&codepage.decode(text))),
    };
    let alternatives: Vec<String> = doubt
        .alternatives
        .iter()
        .map(|alternative| reading(&alternative.0))
        .collect();
    let place = match line.column(doubt) {
        0 => format!("Line {}", line.number),
        column => format!("Column {column}"),
    };
    match alternatives.is_empty() {
        true => format!("<li>{place}: {}</li>", doubt.reason.words()),
        false => format!("<li>{place} may be {}</li>", alternatives.join(" or ")),
    }
}
