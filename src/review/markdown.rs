//! Markdown in which a user's text can be nothing but text.

use crate::text::{counted, sanitize};

/// A comment on GitHub holds 65,536 characters, and a bot may add some of its own.
const MAX_LENGTH: usize = 64_000;
const MAX_CODE_LENGTH: usize = 200;

/// Text as inline code, cut short if it is long. Unlike backticks, this holds any text, and no renderer finds a link,
/// mention or tag in it.
pub(super) fn code(text: &str) -> String {
    let mut symbols: Vec<char> = sanitize(text).chars().collect();
    if symbols.len() > MAX_CODE_LENGTH {
        symbols.splice(MAX_CODE_LENGTH.., ['…']);
    }
    let is_in_word = |at: usize| {
        let sides = [at.wrapping_sub(1), at + 1];
        sides.iter().all(|&side| symbols.get(side).is_some_and(char::is_ascii_alphanumeric))
    };
    let escaped = symbols.iter().enumerate().map(|(at, &symbol)| match symbol {
        '<' => "&lt;".into(),
        '>' => "&gt;".into(),
        '&' => "&amp;".into(),
        '_' if is_in_word(at) => symbol.into(),
        '.' if symbols[..at].ends_with(&['w'; 3]) => "&#46;".into(),
        '.' | ',' | '-' | '/' | '\'' | '?' | '=' | '+' => symbol.into(),
        _ if symbol.is_ascii_punctuation() => format!("&#{};", u32::from(symbol)),
        _ => String::from(symbol),
    });
    format!("<code>{}</code>", escaped.collect::<String>())
}

/// The heading of a file's section. A file that was renamed has two names.
pub(super) fn heading(names: &[&str], status: &str) -> String {
    let names: Vec<String> = names.iter().map(|name| code(name.trim_start_matches("./"))).collect();
    format!("### {}: {status}\n", names.join(" → "))
}

/// A summary, and then as many of the sections as fit in a comment.
pub(super) fn comment(summary: String, sections: &[String]) -> String {
    let mut text = summary;
    for (shown, section) in sections.iter().enumerate() {
        if text.len() + section.len() > MAX_LENGTH {
            let left = counted((sections.len() - shown) as u64, "more file");
            return text + &format!("\n{left} would not fit.\n");
        }
        text = text + "\n" + section;
    }
    text
}

/// A block of the library's own words, which never has a line of backticks.
pub(super) fn fenced(lines: &str) -> String {
    format!("```text\n{lines}```\n")
}
