//! Markdown in which a user's text can be nothing but text.

use crate::text::sanitize;

/// A comment on GitHub holds 65,536 characters, and a bot may add some of its own.
pub(super) const MAX_LENGTH: usize = 64_000;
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

/// A block of the library's own words, which never has a line of backticks.
pub(super) fn fenced(lines: &str) -> String {
    format!("```text\n{lines}```\n")
}
