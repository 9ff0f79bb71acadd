//! The comparison as JSON.

use serde_json::{Value, json};

use super::{Cell, Comparison, Pair, Status};

pub fn json(comparison: &Comparison) -> String {
    let counts = &comparison.counts;
    let counts = json!({
        "same": counts.same,
        "changed": counts.code + counts.text,
        "only-program": counts.only_program,
        "only-listing": counts.only_listing,
    });
    // A row for each line, so that grep and diff work on it too.
    let lines = comparison
        .pairs
        .iter()
        .map(|pair| format!("\n{}", line(pair)));
    let lines = lines.collect::<Vec<_>>().join(",");
    format!("{{\"lines\":[{lines}\n],\"counts\":{counts}}}\n")
}

fn line(pair: &Pair) -> Value {
    let (status, change) = match pair.status {
        Status::Same => ("same", None),
        Status::Changed(_) => ("changed", Some(pair.status.label())),
        Status::OnlyProgram => ("only-program", None),
        Status::OnlyListing => ("only-listing", None),
    };
    let text = |cells: &Vec<Cell>| cells.iter().map(|cell| cell.0).collect::<String>();
    json!({
        "number": pair.number,
        "status": status,
        "change": change,
        "program": pair.versions[0].as_ref().map(text),
        "listing": pair.versions[1].as_ref().map(text),
    })
}
