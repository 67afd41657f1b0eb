//! Making the text of a file safe to show.

/// UTF-8 or else Latin-1, with control characters replaced.
pub(super) fn printable(bytes: &[u8]) -> String {
    let shown = |c: char| {
        let reorders_or_breaks = matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}');
        if (c.is_control() && c != '\t') || reorders_or_breaks {
            char::REPLACEMENT_CHARACTER
        } else {
            c
        }
    };
    match str::from_utf8(bytes) {
        Ok(text) => text.chars().map(shown).collect(),
        Err(_) => bytes.iter().map(|&byte| shown(byte.into())).collect(),
    }
}
