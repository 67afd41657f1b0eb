//! Keeping the names, authors and comments of the pieces of a pattern.

use hashbrown::HashSet;

use crate::pattern::Metadata;

/// Authors' names can have commas in them.
const BETWEEN_AUTHORS: &str = "; ";

/// The credit for a whole. Each piece is credited once, however often it is used.
pub(super) fn of_all(pieces: &[&Metadata]) -> Metadata {
    if let [only] = pieces {
        return (*only).clone();
    }
    let authors = pieces.iter().filter_map(|piece| piece.author.as_deref());
    let authors = distinct(authors.flat_map(|names| names.split(BETWEEN_AUTHORS)));
    let mut comments: Vec<String> = Vec::new();
    for piece in distinct(pieces.iter()) {
        let lines = lines_for(piece);
        // An earlier piece may itself have been made with this one.
        if !lines.is_empty() && !comments.windows(lines.len()).any(|earlier| earlier == lines) {
            comments.extend(lines);
        }
    }
    let author = (!authors.is_empty()).then(|| authors.join(BETWEEN_AUTHORS));
    Metadata { name: None, author, comments }
}

fn lines_for(piece: &Metadata) -> Vec<String> {
    let heading = piece.name.as_ref().map(|name| match &piece.author {
        Some(author) => format!("Made with: {name} ({author})"),
        None => format!("Made with: {name}"),
    });
    heading.into_iter().chain(piece.comments.iter().cloned()).collect()
}

fn distinct<T: Copy + Eq + std::hash::Hash>(items: impl Iterator<Item = T>) -> Vec<T> {
    let mut seen = HashSet::new();
    items.filter(|&item| seen.insert(item)).collect()
}
