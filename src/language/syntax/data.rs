//! The comma-separated items of a DATA statement, or of an answer to INPUT.

use std::cell::OnceCell;

use crate::language::value::{Arith, Kind, Number, number_for};

#[derive(Debug, PartialEq)]
pub struct Datum {
    /// Without its quotes and the blanks around it.
    pub text: Box<[u8]>,
    pub quoted: bool,
    /// Something other than a comma follows the closing quote.
    pub broken: bool,
    number: OnceCell<(Arith<Number>, bool)>,
}

impl Datum {
    /// Its value for a variable of this kind, and whether it is all a number.
    pub fn number(&self, kind: Kind) -> (Arith<Number>, bool) {
        let parse = || number_for(kind, if self.quoted { b"\"" } else { &self.text });
        match kind {
            Kind::Double => parse(),
            _ => *self.number.get_or_init(parse),
        }
    }
}

pub fn split_data(mut text: &[u8]) -> Vec<Datum> {
    let until = |text: &[u8], end: u8| text.iter().take_while(|&&byte| byte != end).count();
    let mut items = Vec::new();
    loop {
        text = text.trim_ascii_start();
        let quoted = text.first() == Some(&b'"');
        let (item, rest) = if quoted {
            let (item, rest) = text[1..].split_at(until(&text[1..], b'"'));
            (item, rest.get(1..).unwrap_or_default())
        } else {
            let (item, rest) = text.split_at(until(text, b','));
            (item.trim_ascii_end(), rest)
        };
        let (junk, rest) = rest.split_at(until(rest, b','));
        let broken = !junk.trim_ascii().is_empty();
        items.push(Datum {
            text: item.into(),
            quoted,
            broken,
            number: OnceCell::new(),
        });
        match rest {
            [] => return items,
            [_comma, rest @ ..] => text = rest,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn quotes_protect_commas_and_blanks() {
        let items = split_data(br#" a b , " c,d " ,,"e"f"#);
        let texts: Vec<&[u8]> = items.iter().map(|item| &*item.text).collect();
        assert_eq!(texts, [&b"a b"[..], b" c,d ", b"", b"e"]);
        assert!(items[3].broken && !items[1].broken);
    }
}
