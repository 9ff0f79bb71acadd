//! The characters that a scanner or a tired eye takes for each other.

/// Each digit, and what it is mistaken for.
const LOOKALIKES: [(u8, &[u8]); 4] = [(b'0', b"Oo"), (b'1', b"Il"), (b'5', b"S$"), (b'8', b"B")];

fn digit_like(byte: u8) -> Option<u8> {
    let found = LOOKALIKES.iter().find(|(_, others)| others.contains(&byte));
    found.map(|&(digit, _)| digit)
}

/// One byte for all that look alike, in a word whose case is not known.
pub fn blur(byte: u8) -> u8 {
    let cases = [byte.to_ascii_uppercase(), byte.to_ascii_lowercase()];
    cases.into_iter().find_map(digit_like).unwrap_or(byte)
}

/// The number that a word would be if its letters were misread digits, such as 10 for `lO`.
pub fn as_digits(word: &[u8]) -> Option<String> {
    let has_digit = word.iter().any(u8::is_ascii_digit);
    let digit = |&byte: &u8| match byte {
        b'0'..=b'9' | b'.' => Some(byte),
        // Without a real digit to go by, SO and BOSS would be numbers.
        _ => digit_like(byte).filter(|&digit| byte != b'$' && (has_digit || digit <= b'1')),
    };
    let digits: Vec<u8> = word.iter().map(digit).collect::<Option<_>>()?;
    String::from_utf8(digits)
        .ok()
        .filter(|digits| digits.as_bytes() != word)
}
