//! Finding and reading the pattern files under a folder.

use std::fs::{self, File};
use std::io::Read;
use std::path::{Path, PathBuf};

use super::FileError;
use crate::format::{self, Document, Format};

/// Every file under a folder, in order. Hidden names, links to folders, and the folders that
/// `enters` turns down are passed over.
pub(super) fn under(
    folder: &Path,
    enters: &dyn Fn(&Path) -> bool,
) -> Vec<Result<PathBuf, FileError>> {
    let entries = fs::read_dir(folder).and_then(Iterator::collect::<Result<Vec<_>, _>>);
    let mut entries = match entries {
        Ok(entries) => entries,
        Err(error) => return vec![Err(FileError::new(folder, error))],
    };
    entries.retain(|entry| !entry.file_name().as_encoded_bytes().starts_with(b"."));
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut files = Vec::new();
    for entry in entries {
        let path = entry.path();
        if entry.file_type().is_ok_and(|kind| kind.is_dir()) {
            files.extend(if enters(&path) { under(&path, enters) } else { Vec::new() });
        } else if path.is_file() || !path.exists() {
            // A broken link is kept, to be reported. A pipe or device could be read for ever.
            files.push(Ok(path));
        }
    }
    files
}

/// Whether a file is named as a pattern is. Most JSON is not a board, so that is looked into.
pub(super) fn is_pattern(path: &Path) -> bool {
    let starts_as_matrix = || {
        let mut start = Vec::new();
        let _ = File::open(path).and_then(|file| file.take(256).read_to_end(&mut start));
        start.retain(u8::is_ascii_graphic);
        start.starts_with(b"[[") || path.extension().is_some_and(|last| last == "gz")
    };
    Format::from_path(path).is_some_and(|format| format != Format::Board || starts_as_matrix())
}

pub(super) fn read(path: &Path) -> Result<Document, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    format::read_from(file).map_err(|error| FileError::new(path, error))
}
