//! What git needs in order to show the cells of pattern files.
//!
//! git gives up on a whole command if a text conversion fails. So each command line here falls back
//! on the file as it is, even if the program is stopped or is no longer installed.

use crate::format::{self, Document, Warning};

const EXTENSIONS: [&str; 5] = ["rle", "cells", "mc", "life", "lif"];
/// Past these, a picture is no more use to a reviewer than the file.
const MOST_CELLS_DRAWN: u64 = 1 << 20;
const MOST_BYTES_DRAWN: usize = 1 << 26;
const LIMITS: &str = "--timeout 20s --memory 1GiB";

/// The lines that `.gitattributes` lacks, ready to be appended to its `content`.
///
/// ```
/// use life_sparse::review::git;
///
/// let added = git::missing_attributes(b"*.rle diff=life");
/// assert!(added.starts_with("\n*.cells diff=life\n"));
/// assert_eq!(git::missing_attributes(format!("*.rle diff=life{added}").as_bytes()), "");
/// ```
pub fn missing_attributes(content: &[u8]) -> String {
    let text = String::from_utf8_lossy(content);
    let is_set = |glob: &str| {
        let sets = |line: &str| {
            let mut words = line.split_whitespace();
            words.next() == Some(glob) && words.any(|word| word == "diff=life")
        };
        text.lines().any(sets)
    };
    let end = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let globs = EXTENSIONS.iter().map(|extension| format!("*.{extension}"));
    let lines: String =
        globs.filter(|glob| !is_set(glob)).map(|glob| glob + " diff=life" + end).collect();
    let needs_break = !lines.is_empty() && !text.is_empty() && !text.ends_with('\n');
    if needs_break { format!("{end}{lines}") } else { lines }
}

/// Keys and values for `git config`. `program` is how a shell starts `life-sparse`.
pub fn settings(program: &str) -> Vec<(&'static str, String)> {
    let textconv = format!(
        r#"show() {{ {program} git-textconv {LIMITS} -- "$1" 2>/dev/null || cat -- "$1"; }}; show"#
    );
    let difftool = format!(
        r#"{program} git-difftool {LIMITS} -- "$MERGED" "$LOCAL" "$REMOTE" || git --no-pager diff --no-index --no-ext-diff --no-textconv -- "$LOCAL" "$REMOTE" || true"#
    );
    vec![
        ("diff.life.textconv", textconv),
        ("diff.life.xfuncname", "^#P .*$".into()),
        ("difftool.life.cmd", difftool),
    ]
}

/// Why a file is better shown as it is.
#[derive(Clone, Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NotDrawn {
    /// It has the markers of a merge conflict.
    #[error("it has the markers of a merge conflict")]
    Conflicted,
    /// It is not a pattern.
    #[error(transparent)]
    Unreadable(#[from] format::ReadError),
    /// Its cells are not all that there is to it.
    #[error("{0}")]
    Doubtful(Warning),
}

/// A file's pattern, if showing that hides nothing from a reviewer.
pub fn read(content: &[u8]) -> Result<Document, NotDrawn> {
    let marks_conflict = |line: &[u8]| line.starts_with(b"<<<<<<<") || line.starts_with(b">>>>>>>");
    if content.split(|&byte| byte == b'\n').any(marks_conflict) {
        return Err(NotDrawn::Conflicted);
    }
    let document = format::read(content)?;
    document
        .warnings
        .first()
        .cloned()
        .map_or(Ok(document), |warning| Err(NotDrawn::Doubtful(warning)))
}

/// A file as a snapshot, or `None` if it cannot or should not be drawn.
///
/// ```
/// use life_sparse::review::git;
///
/// assert_eq!(git::textconv(b"3o!").unwrap(), "#Life 1.05\n#N\n#P 0 0\n***\n");
/// assert_eq!(git::textconv(b"x = 3, y = 1, rule = LifeHistory\nCDA!"), None);
/// ```
pub fn textconv(content: &[u8]) -> Option<String> {
    let pattern = read(content).ok()?.pattern;
    let is_small = pattern.cells().population() <= MOST_CELLS_DRAWN.into();
    is_small.then(|| format::snapshot(&pattern).ok())?.filter(|text| text.len() <= MOST_BYTES_DRAWN)
}
