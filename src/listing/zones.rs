//! Which bytes of a line are code, and which are text that is never run.
//!
//! The lexer cannot serve here: to it `REMARKABLE` is a name, and so is the `THENREM` of a glued line.

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Zone {
    Code,
    Data,
    String,
    Remark,
}

/// The zone of each byte, and then that of a byte to come. A string starts after its opening quote.
pub fn zones(text: &[u8]) -> impl Iterator<Item = Zone> {
    let (mut statement, mut quoted) = (Zone::Code, false);
    (0..=text.len()).map(move |at| {
        let (before, rest) = text.split_at(at);
        statement = match (statement, rest.first()) {
            _ if quoted => statement,
            (Zone::Code, Some(b'\'')) => Zone::Remark,
            (Zone::Code, Some(b'R' | b'r')) if opens(before, rest, "REM") => Zone::Remark,
            (Zone::Code, Some(b'D' | b'd')) if opens(before, rest, "DATA") => Zone::Data,
            (Zone::Data, Some(b':')) => Zone::Code,
            _ => statement,
        };
        let zone = if quoted { Zone::String } else { statement };
        quoted ^= rest.first() == Some(&b'"') && statement != Zone::Remark;
        zone
    })
}

pub fn zone_after(text: &[u8]) -> Zone {
    zones(text).last().unwrap_or(Zone::Code)
}

pub fn has_odd_quotes(text: &[u8]) -> bool {
    text.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}

/// Where the colons are that part statements.
pub fn colons(line: &[u8]) -> impl Iterator<Item = usize> {
    let bytes = zones(line).zip(line).enumerate();
    bytes.filter_map(|(at, byte)| (byte == (Zone::Code, &b':')).then_some(at))
}

/// With the colon before it.
pub fn last_statement(line: &[u8]) -> &[u8] {
    &line[colons(line).last().unwrap_or(0)..]
}

/// Whether the keyword starts a statement here. `REMAIN=5` sets a variable.
fn opens(before: &[u8], rest: &[u8], keyword: &str) -> bool {
    let is = |part: Option<&[u8]>, word: &str| {
        part.is_some_and(|part| part.eq_ignore_ascii_case(word.as_bytes()))
    };
    if !is(rest.get(..keyword.len()), keyword) {
        return false;
    }
    let (before, rest) = (before.trim_ascii_end(), &rest[keyword.len()..]);
    let last_word = before.last_chunk::<4>().map(|word| &word[..]);
    let glued = rest
        .iter()
        .take_while(|b| b.is_ascii_alphanumeric())
        .count();
    let next = rest[glued..].iter().find(|byte| !b" $%!#".contains(byte));
    (matches!(before, [] | [.., b':']) || is(last_word, "THEN") || is(last_word, "ELSE"))
        && !(glued > 0 && matches!(next, Some(b'=' | b'(')))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn part(text: &str, zone: Zone) -> String {
        let bytes = zones(text.as_bytes()).zip(text.chars());
        bytes
            .filter(|pair| pair.0 == zone)
            .map(|pair| pair.1)
            .collect()
    }

    #[test]
    fn a_remark_starts_only_where_a_statement_can() {
        assert_eq!(part("PREMIUM=1:REM it's", Zone::Remark), "REM it's");
        assert_eq!(part("IF A THENREMARK", Zone::Remark), "REMARK");
        assert_eq!(part(r#"REMAIN=1:?"'":DATA it's"#, Zone::Remark), "");
    }

    #[test]
    fn data_ends_at_a_colon_outside_quotes() {
        assert_eq!(part(r#"DATA 1,":",2:CLS"#, Zone::Data), r#"DATA 1,",2"#);
        assert_eq!(last_statement(br#"CLS:?":" ' a:b"#), br#":?":" ' a:b"#);
    }
}
