//! A recovery as JSON.

use serde_json::{Value, json};

use crate::language::codepage::Codepage;
use crate::tools::recover::draft::Place;
use crate::tools::recover::recovery::{Checksum, Doubt, Line, Recovery};

pub fn json(recovery: &Recovery, codepage: &Codepage) -> String {
    let place = |place: Place| {
        let source = &recovery.sources[place.source()];
        match place {
            Place::Picture {
                area: [x, y, width, height],
                ..
            } => {
                let (file, page) = (&source.file, source.page.unwrap_or(1));
                json!({"file": file, "page": page, "x": x, "y": y, "width": width, "height": height})
            }
            Place::Text { row, column, .. } => {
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
                "readings": doubt.rivals.iter().map(|rival| codepage.decode(&rival.0)).collect::<Vec<_>>(),
                "place": place(line.place(doubt)),
            })
        };
        let object = json!({
            "number": line.number,
            "text": codepage.decode(&line.text()),
            "doubts": line.doubts.iter().map(doubt).collect::<Vec<Value>>(),
            "checksum": line.checksum.map(checksum),
            "place": place(Place::around(line.head.iter().chain(&line.cells))),
        });
        // A row for each line, so that grep and diff work on it too.
        format!("\n{object}")
    };
    let [lines, variants] = [&recovery.lines, &recovery.variants]
        .map(|lines| lines.iter().map(line).collect::<Vec<_>>().join(","));
    let counts = json!({"lines": recovery.lines.len(), "doubted": recovery.doubted().count()});
    format!("{{\"lines\":[{lines}\n],\"variants\":[{variants}\n],\"counts\":{counts}}}\n")
}
