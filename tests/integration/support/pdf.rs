//! Small PDFs, written by hand.

use super::paper::{Paper, printed};

/// A page of the paper's size. Its content may use the font `/F`, which is Courier, and the picture `/Scan`.
pub struct PdfPage {
    pub paper: Paper,
    pub content: Vec<u8>,
    /// The picture's filter and data, in place of the paper's pixels.
    pub packed: Option<(&'static str, Vec<u8>)>,
}

impl PdfPage {
    pub fn scan(paper: Paper) -> PdfPage {
        PdfPage {
            content: format!("{} 0 0 {} 0 0 cm /Scan Do\n", paper.width, paper.height()).into(),
            paper,
            packed: None,
        }
    }
}

/// `None` is an empty page.
pub fn pdf(pages: &[Option<Paper>]) -> Vec<u8> {
    let empty = || PdfPage {
        content: Vec::new(),
        ..PdfPage::scan(printed(""))
    };
    pdf_of(Vec::from_iter(
        pages
            .iter()
            .map(|page| page.clone().map_or_else(empty, PdfPage::scan)),
    ))
}

pub fn pdf_of(pages: Vec<PdfPage>) -> Vec<u8> {
    let stream = |keys: &str, data: &[u8]| {
        let head = format!("<<{keys}/Length {}>>\nstream\n", data.len());
        [head.as_bytes(), data, b"\nendstream"].concat()
    };
    let kids = Vec::from_iter((1..=pages.len()).map(|page| format!("{} 0 R", 3 * page)));
    let mut objects = vec![
        b"<</Type/Catalog/Pages 2 0 R>>".to_vec(),
        format!(
            "<</Type/Pages/Count {}/Kids[{}]>>",
            pages.len(),
            kids.join(" ")
        )
        .into_bytes(),
    ];
    for PdfPage {
        paper,
        content,
        packed,
    } in pages
    {
        let (width, height, own) = (paper.width, paper.height(), objects.len() + 1);
        let font = "/Font<</F<</Type/Font/Subtype/Type1/BaseFont/Courier>>>>";
        let resources = format!("/Resources<</XObject<</Scan {} 0 R>>{font}>>", own + 2);
        let keys = format!(
            "/Parent 2 0 R/MediaBox[0 0 {width} {height}]/Contents {} 0 R",
            own + 1
        );
        let (filter, data) = packed.unwrap_or(("", paper.pixels));
        let image = format!(
            "/Subtype/Image/Width {width}/Height {height}/ColorSpace/DeviceGray/BitsPerComponent 8{filter}"
        );
        objects.push(format!("<</Type/Page{keys}{resources}>>").into_bytes());
        objects.extend([stream("", &content), stream(&image, &data)]);
    }
    let size = objects.len() + 1;
    let (mut file, mut table) = (
        b"%PDF-1.4\n".to_vec(),
        format!("xref\n0 {size}\n0000000000 65535 f \n"),
    );
    for (at, object) in objects.iter().enumerate() {
        table += &format!("{:010} 00000 n \n", file.len());
        file.extend(
            [
                format!("{} 0 obj\n", at + 1).as_bytes(),
                object,
                b"\nendobj\n",
            ]
            .concat(),
        );
    }
    let end = format!(
        "{table}trailer\n<</Size {size}/Root 1 0 R>>\nstartxref\n{}\n%%EOF\n",
        file.len()
    );
    [file, end.into_bytes()].concat()
}
