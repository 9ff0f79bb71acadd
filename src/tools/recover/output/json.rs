//! A recovery as JSON.

use serde_json::{Value, json};

use crate::language::codepage::Codepage;
use crate::tools::recover::lattice::Location;
use crate::tools::recover::recovery::{Checksum, Doubt, Line, Recovery};

pub fn json(recovery: &Recovery, codepage: &Codepage) -> String {
    let place = |place: Location| {
        let source = &recovery.sources[place.source()];
        match place {
            Location::Picture {
                area: [x, y, width, height],
                ..
            } => {
                let (file, page) = (&source.file, source.page.unwrap_or(1));
                json!({"file": file, "page": page, "x": x, "y": y, "width": width, "height": height})
            }
            Location::Text { row, column, .. } => {
                json!({"file": source.file, "row": row, "column": column})
            }
        }
    };
    let checksum = |Checksum { letters, matches }| json!({"letters": codepage.decode(&letters), "matches": matches});
    let line = |line: &Line| {
        let doubt = |doubt: &Doubt| {
            json!({
                "column": line.column(doubt),
                "reason": doubt.reason.code(),
                "readings": doubt.alternatives.iter().map(|alternative| codepage.decode(&alternative.0)).collect::<Vec<_>>(),
                "place": place(line.location(doubt)),
            })
        };
        let object = json!({
            "number": line.number,
            "text": codepage.decode(&line.text()),
            "doubts": line.doubts.iter().map(doubt).collect::<Vec<Value>>(),
            "checksum": line.checksum.map(checksum),
            "place": place(Location::around(line.head.iter().chain(&line.cells))),
        });
        // A row for each line, so that grep and diff work on it too.
        format!("\n{object}")
    };
    let lines = Vec::from_iter(recovery.lines.iter().map(line)).join(",");
    let variants = Vec::from_iter(recovery.left_out().map(line)).join(",");
    let counts = json!({"lines": recovery.lines.len(), "doubted": recovery.doubted().count()});
    format!("{{\"lines\":[{lines}\n],\"variants\":[{variants}\n],\"counts\":{counts}}}\n")
}
