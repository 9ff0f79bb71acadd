//! Syntax colouring, for the line being typed and for LIST.

use crate::tools::colouring::{Role, roles};

/// A whole line, with its number if it has one, in the colours of the user's theme.
pub fn coloured(line: &str) -> String {
    let characters: Vec<char> = line.chars().collect();
    let (mut out, mut done) = (String::new(), 0);
    for (range, role) in roles(line.chars().map(u32::from)) {
        let colour = match role {
            Role::Keyword => "1;36",
            Role::LineNumber => "33",
            Role::Number => "35",
            Role::String => "32",
            Role::Remark => "2",
        };
        out.extend(&characters[done..range.start]);
        done = range.end;
        let text: String = characters[range].iter().collect();
        out.push_str(&format!("\x1b[{colour}m{text}\x1b[0m"));
    }
    out.extend(&characters[done..]);
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn colours_fall_on_their_tokens_after_wide_characters() {
        let shown = coloured("10 A$=\"é€\":goto 10 'x").replace("\x1b[0m", "}");
        assert_eq!(
            shown.replace("\x1b[", "{"),
            "{33m10 }A$={32m\"é€\"}:{1;36mgoto} {33m10} {2m'}{2mx}"
        );
    }
}
