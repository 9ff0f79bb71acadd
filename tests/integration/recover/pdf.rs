//! A PDF is read as a viewer shows it, or as text if it was never scanned.

use std::io::Write;

use flate2::Compression;
use flate2::write::ZlibEncoder;

use super::{GAME, listing, recover};
use crate::support::paper::printed;
use crate::support::pdf::{PdfPage, pdf, pdf_of};

fn with_content(content: impl FnOnce(&[u8]) -> Vec<u8>) -> Vec<u8> {
    let mut page = PdfPage::scan(printed(GAME));
    page.content = content(&page.content);
    pdf_of(vec![page])
}

fn typeset(text: &str, mode: u8) -> Vec<u8> {
    let rows: String = text.lines().map(|row| format!("({row}) Tj T* ")).collect();
    format!("BT /F 12 Tf {mode} Tr 15 TL 40 400 Td {rows} ET\n").into()
}

#[test]
fn what_is_clipped_away_hides_nothing() {
    let cover = b"0 0 1 0.01 re W n BI /W 1 /H 1 /BPC 8 /CS /G ID \xFF EI";
    assert_eq!(
        listing(with_content(|scan| [scan, cover].concat()), &[]),
        GAME
    );
}

#[test]
fn a_picture_may_stand_in_the_content() {
    let paper = printed(GAME);
    let (width, height) = (paper.width, paper.height());
    let head = format!("{width} 0 0 {height} 0 0 cm BI /W {width} /H {height} /BPC 8 /CS /G ID ");
    let file = with_content(|_| [head.as_bytes(), &paper.pixels, b" EI"].concat());
    assert_eq!(listing(file, &[]), GAME);
}

#[test]
fn text_is_taken_exactly_and_within_the_region() {
    let text = format!("{GAME}80 PRINT \"Il1|  O0\"\n");
    let file = with_content(|_| typeset(&text, 0));
    assert_eq!(listing(&file, &[]), text);
    assert_eq!(
        listing(&file, &["--region", "0,0,100,19"]),
        text.split("30 ").next().unwrap()
    );
}

#[test]
fn the_hidden_text_of_a_scan_is_ignored() {
    let file = with_content(|scan| [&typeset("10 REM 0CR\n20 END", 3), scan].concat());
    assert_eq!(listing(file, &[]), GAME);
}

#[test]
fn an_overlong_stream_is_refused() {
    let mut packer = ZlibEncoder::new(Vec::new(), Compression::fast());
    packer.write_all(&vec![0; 2 << 20]).unwrap();
    let packed = Some(("/Filter/FlateDecode", packer.finish().unwrap()));
    let file = pdf_of(vec![PdfPage {
        packed,
        ..PdfPage::scan(printed(""))
    }]);
    recover(file, &[]).fails(2, &["damaged", "far more data"]);
}

#[test]
fn a_pdf_that_lacks_its_last_page_is_damaged() {
    let file = pdf(&[Some(printed(GAME)), Some(printed(GAME))]);
    recover(&file[..file.len() * 3 / 4], &[]).fails(2, &["damaged", "its end is missing"]);
}
