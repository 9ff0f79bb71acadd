//! Advice for faults that are sound code in another BASIC.

use super::spelling::upper;
use crate::language::syntax::Fault;

const WORDS: [(&str, &str); 12] = [
    ("HOME TEXT CLG", "use CLS"),
    ("HTAB VTAB", "use LOCATE"),
    ("DO LOOP REPEAT UNTIL", "use WHILE and WEND"),
    ("ENDIF ELSEIF", "an IF ends with its line"),
    ("SELECT CASE", "use IF or ON … GOTO"),
    ("SUB FUNCTION DECLARE", "use GOSUB or DEF FN"),
    ("SLEEP PAUSE DELAY", "wait in a loop on TIMER"),
    ("PLOT HPLOT SET", "use PSET or LINE"),
    ("INK PAPER INVERSE NORMAL", "use COLOR"),
    ("EXIT", "leave with GOTO"),
    ("UCASE$ LCASE$", "change each letter with ASC and CHR$"),
    ("LTRIM$ RTRIM$", "cut the blanks off with MID$"),
];

pub fn for_word(word: &[u8]) -> Option<String> {
    let word = upper(word);
    let lists = |(words, _): &&(&str, &str)| words.split(' ').any(|listed| listed == word);
    let (_, advice) = WORDS.iter().find(lists)?;
    Some(format!("GW-BASIC has no {word}; {advice}"))
}

pub fn for_fault(text: &[u8], fault: &Fault) -> Option<String> {
    let span = fault.span.range();
    let statement = text[..span.end].rsplit(|&byte| byte == b':').next()?;
    let statement = upper(statement.trim_ascii());
    let advice = if text[span.start..].starts_with(b"_") || text[span.end..].starts_with(b"_") {
        "a name cannot hold `_`; a point will do instead"
    } else if statement.ends_with("PRINT @") || statement.ends_with("PRINT@") {
        "GW-BASIC has no PRINT @; use LOCATE"
    } else if statement.ends_with("END IF") {
        "GW-BASIC has no END IF; an IF ends with its line"
    } else {
        return for_word(&text[span]);
    };
    Some(advice.into())
}
