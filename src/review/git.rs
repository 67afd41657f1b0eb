//! What git needs in order to show the cells of pattern files.
//!
//! git gives up on a whole command if a text conversion fails. So each command line here falls back
//! on the file as it is, even if the program is stopped or is no longer installed.

use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Change, FileError, files};
use crate::format::{self, Document, Reader, TEXT_BYTES};
use crate::pattern::rule::RuleFiles;
use crate::text::digest;

/// Those of the files whose cells git is set up to show.
pub const EXTENSIONS: [&str; 5] = ["rle", "cells", "mc", "life", "lif"];
/// Past these, a picture is no more use to a reviewer than the file.
const MAX_CELLS_DRAWN: u64 = 1 << 20;
const MAX_BYTES_DRAWN: usize = 1 << 26;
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
    let either_case = |extension: &str| -> String {
        extension
            .chars()
            .map(|letter| format!("[{letter}{}]", letter.to_ascii_uppercase()))
            .collect()
    };
    let usual = EXTENSIONS.map(|extension| format!("*.{extension}"));
    let others =
        EXTENSIONS.map(either_case).map(|name| [format!("*.{name}"), format!("*.{name}.[gG][zZ]")]);
    let globs = usual.into_iter().chain(others.into_iter().flatten());
    let lines: String =
        globs.filter(|glob| !is_set(glob)).map(|glob| glob + " diff=life" + end).collect();
    let needs_break = !lines.is_empty() && !text.is_empty() && !text.ends_with('\n');
    if needs_break { format!("{end}{lines}") } else { lines }
}

/// Whether git should show the cells of a file of this name.
pub fn is_drawn(path: &Path) -> bool {
    EXTENSIONS.contains(&crate::source::file::extension(path).as_str())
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
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum NotDrawn {
    /// It could not be opened.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// It is not a pattern.
    #[error(transparent)]
    Unreadable(#[from] format::ReadError),
    /// It holds what is described, besides its pattern.
    #[error("it also holds {0}")]
    Unread(&'static str),
    /// The two versions differ, but not in their cells, rule or grid.
    #[error("its cells are the same")]
    SameCells,
}

/// A file's bytes, up to just past the limit on text.
pub fn content(path: &Path) -> io::Result<Vec<u8>> {
    let mut content = Vec::new();
    File::open(path)?.take(TEXT_BYTES as u64 + 1).read_to_end(&mut content)?;
    Ok(content)
}

/// A file's pattern, if showing that hides nothing from a reviewer.
fn read(content: &[u8]) -> Result<Document, NotDrawn> {
    let document = Reader::default().rules(RuleFiles::by_name_alone()).only_one().read(content)?;
    match document.unread() {
        Some(unread) => Err(NotDrawn::Unread(unread)),
        None => Ok(document),
    }
}

/// The change between two versions of a file, either of which may be missing. It is called the same
/// only if every byte is.
pub fn verdict(name: &str, versions: [Option<&Path>; 2]) -> Result<Change, NotDrawn> {
    let [old, new] = versions.map(|path| path.map(content).transpose());
    let contents = [old?, new?];
    let [old, new] = contents.each_ref().map(|bytes| bytes.as_deref().map(read).transpose());
    let change = Change::new(name, old?.as_ref(), new?.as_ref(), false);
    if change.is_same() && contents[0] != contents[1] {
        Err(NotDrawn::SameCells)
    } else {
        Ok(change)
    }
}

/// The old and the new copy of a file, where they exist.
pub type Versions = [Option<PathBuf>; 2];

/// Each place under either of the folders that `git difftool -d` makes, with its two versions.
pub fn versions(old: &Path, new: &Path) -> Result<Vec<(PathBuf, Versions)>, FileError> {
    let mut failed = Vec::new();
    let pairs = files::side_by_side([old, new].map(|folder| files::by_place(folder, &mut failed)));
    failed.pop().map_or(Ok(pairs.into_iter().collect()), Err)
}

/// A file as a snapshot, or `None` if it cannot or should not be drawn. The last line is a digest of
/// the file, so that files which differ in any byte never look equal.
///
/// ```
/// use life_sparse::review::git;
///
/// assert!(git::textconv(b"3o!").unwrap().starts_with("#Life 1.05\n#N\n#P 0 0\n***\n"));
/// assert_ne!(git::textconv(b"3o!"), git::textconv(b"ooo!"));
/// assert!(git::textconv(b"x = 3, y = 1, rule = Codd\nCDA!").unwrap().contains("\nCDA\n"));
/// ```
pub fn textconv(content: &[u8]) -> Option<String> {
    let pattern = read(content).ok()?.pattern;
    if pattern.cells().population() > MAX_CELLS_DRAWN.into() {
        return None;
    }
    let snapshot = format::snapshot(&pattern).ok().filter(|text| text.len() <= MAX_BYTES_DRAWN)?;
    Some(format!("{snapshot}#D SHA-256 of the file: {}\n", digest(content)))
}
