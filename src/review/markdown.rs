//! Markdown in which a user's text can be nothing but text.

use crate::words::harmless;

/// Text as inline code. Unlike backticks, this holds any text, and no renderer finds a link,
/// mention or tag in it.
pub(super) fn code(text: &str) -> String {
    let symbols: Vec<char> = harmless(text).chars().collect();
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
