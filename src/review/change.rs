//! What became of one pattern file.

use std::fmt;

use serde::Serialize;

use super::markdown::{code, fenced, heading};
use crate::cells::CellSet;
use crate::diff::{Comparison, Side};
use crate::format::Document;
use crate::pattern::Metadata;
use crate::text::sanitize;

const MAX_COMMENTS_SHOWN: usize = 20;

/// The change to one named file, which may have been added or deleted. `Display` gives the name
/// and then the comparison's report.
///
/// ```
/// use life_sparse::format;
/// use life_sparse::review::Change;
///
/// let (old, new) = (format::read("2o$o!")?, format::read("#C *Now* a block\n2o$2o!")?);
/// let markdown = Change::new("<b>.rle", Some(&old), Some(&new), false).to_markdown();
/// assert!(markdown.starts_with("### <code>&lt;b&gt;.rle</code>"));
/// assert!(markdown.contains("1 born") && !markdown.contains("*Now*"));
/// # Ok::<(), format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Change {
    name: String,
    old_name: Option<String>,
    /// Whether each side exists.
    exists: [bool; 2],
    comparison: Comparison,
    /// Lines of name, author and comments that only the old file has, and that only the new has.
    remarks: [Vec<String>; 2],
}

impl Change {
    /// Compares two versions of a file. A missing one counts as the other with no cells.
    pub fn new(
        name: &str,
        old: Option<&Document>,
        new: Option<&Document>,
        ignores_position: bool,
    ) -> Self {
        let present = old.or(new).map(|document| &document.pattern).cloned();
        let empty = present.unwrap_or_default().with_cells(CellSet::default());
        let [before, after] =
            [("the old", old), ("the new", new)].map(|(name, side)| match (side, old.or(new)) {
                (Some(document), _) => Side::of_file(name, document),
                (None, Some(other)) => Side::new(name, &empty).read_as(other.format),
                (None, None) => Side::new(name, &empty),
            });
        let compare =
            if ignores_position { Comparison::ignoring_position } else { Comparison::new };
        let lines = [old, new].map(|side| side.map(|document| lines(document.pattern.metadata())));
        let [then, now] = lines.map(Option::unwrap_or_default);
        Self {
            name: name.into(),
            old_name: None,
            exists: [old.is_some(), new.is_some()],
            comparison: compare(before, after),
            remarks: [only_in(&then, &now), only_in(&now, &then)],
        }
    }

    pub(super) fn renamed_from(self, old_name: &str) -> Self {
        Self { old_name: Some(old_name.into()), ..self }
    }

    /// Its old name if it was renamed, and then its name.
    pub(super) fn names(&self) -> impl Iterator<Item = &str> {
        self.old_name.iter().chain([&self.name]).map(String::as_str)
    }

    /// Whether more than its name and comments changed.
    pub(super) fn alters_pattern(&self) -> bool {
        self.exists != [true; 2] || !self.comparison.is_equal()
    }

    /// `same`, `changed`, `added`, `deleted` or `renamed`. A file that was renamed may have changed too.
    pub fn status(&self) -> &'static str {
        match self.exists {
            [false, true] => "added",
            [true, false] => "deleted",
            _ if self.old_name.is_some() => "renamed",
            _ if self.comparison.is_equal() => "same",
            _ => "changed",
        }
    }

    /// Whether both versions exist, with the same cells, rule and grid.
    pub fn is_same(&self) -> bool {
        self.status() == "same"
    }

    /// The two versions, compared.
    pub fn comparison(&self) -> &Comparison {
        &self.comparison
    }

    /// A section for a pull request. Names and comments stay text, whatever is in them.
    pub fn to_markdown(&self) -> String {
        let mut text = heading(&self.names().collect::<Vec<_>>(), self.status());
        if self.old_name.is_none() || self.alters_pattern() {
            text = text + "\n" + &fenced(&self.comparison.report().to_string());
        }
        let listed =
            ["Removed", "Added"].into_iter().zip(&self.remarks).flat_map(|(what, lines)| {
                lines
                    .iter()
                    .take(MAX_COMMENTS_SHOWN)
                    .map(move |line| format!("- {what}: {}\n", code(line)))
            });
        let listed: String = listed.collect();
        if !listed.is_empty() {
            text += &format!("\n{listed}");
        }
        text
    }

    pub(super) fn has_new_remarks(&self) -> bool {
        self.remarks.iter().any(|lines| !lines.is_empty())
    }

    pub(super) fn summary(&self) -> impl Serialize {
        #[derive(Serialize)]
        struct Summary<'a, C> {
            path: &'a str,
            status: &'a str,
            #[serde(skip_serializing_if = "Option::is_none")]
            from: Option<&'a str>,
            #[serde(flatten)]
            comparison: C,
        }
        Summary {
            path: &self.name,
            status: self.status(),
            from: self.old_name.as_deref(),
            comparison: self.comparison.summary(),
        }
    }
}

impl fmt::Display for Change {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let names = sanitize(&self.names().collect::<Vec<_>>().join(" → "));
        write!(f, "{}: {names}\n{}", self.status(), self.comparison.report())
    }
}

fn lines(Metadata { name, author, comments }: &Metadata) -> Vec<&str> {
    name.iter()
        .chain(author)
        .chain(comments)
        .map(String::as_str)
        .filter(|line| !line.is_empty())
        .collect()
}

fn only_in(ours: &[&str], theirs: &[&str]) -> Vec<String> {
    let theirs: hashbrown::HashSet<_> = theirs.iter().collect();
    ours.iter().filter(|line| !theirs.contains(line)).map(|&line| line.into()).collect()
}
