//! Keeping the names, authors and comments of the pieces of a pattern.

use hashbrown::HashSet;

use crate::pattern::Metadata;

/// The first piece's own credit, and then a comment for each other piece, however often it is used.
pub(super) fn of_all<'a>(mut pieces: impl Iterator<Item = &'a Metadata>) -> Metadata {
    let Some(first) = pieces.next() else { return Metadata::default() };
    let mut whole = first.clone();
    // A piece may itself have been made with one of the others.
    let mut known: HashSet<String> = first.comments.iter().cloned().collect();
    for piece in pieces.filter(|&piece| piece != first) {
        let heading = described(piece).map(|piece| format!("Made with: {piece}"));
        let lines: Vec<String> = heading.into_iter().chain(piece.comments.clone()).collect();
        if !lines.iter().all(|line| known.contains(line)) {
            known.extend(lines.clone());
            whole.comments.extend(lines);
        }
    }
    whole
}

/// A part of a pattern has neither its name nor its author.
pub(super) fn of_part(whole: &Metadata) -> Metadata {
    let heading = described(whole).map(|whole| format!("Cropped from: {whole}"));
    let comments = heading.into_iter().chain(whole.comments.clone()).collect();
    Metadata { name: None, author: None, comments }
}

fn described(Metadata { name, author, .. }: &Metadata) -> Option<String> {
    match (name, author) {
        (Some(name), Some(author)) => Some(format!("{name} ({author})")),
        (None, Some(author)) => Some(format!("a pattern by {author}")),
        (name, None) => name.clone(),
    }
}
