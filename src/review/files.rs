//! Finding and reading the pattern files under a folder.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::{FileCause, FileError};
use crate::format::{Cause, Document, Format, Reader};
use crate::pattern::rule::RuleFiles;
use crate::source::file;

pub(super) const SNAPSHOT_FOLDER: &str = "snapshots";
pub(super) const SNAPSHOT_EXTENSION: &str = "life";
/// Boards are kept in these too, but so is much else.
const SHARED_EXTENSIONS: [&str; 5] = ["json", "csv", "tsv", "txt", "pbm"];

/// For each place in a folder, the file that holds it.
pub(super) type Files = BTreeMap<PathBuf, PathBuf>;

/// The pattern files under a folder, in order, without hidden files and snapshots.
pub fn patterns_under(folder: &Path) -> Vec<Result<PathBuf, FileError>> {
    let mut found = under(folder, |entry| is_hidden(entry) || entry.file_name() == SNAPSHOT_FOLDER);
    found.retain(|file| file.as_ref().map_or(true, |path| is_pattern(path)));
    found
}

/// Every file under a folder but git's own. Those that cannot be listed are added to `failed`.
pub(super) fn by_place(folder: &Path, failed: &mut Vec<FileError>) -> Files {
    let mut files = Files::new();
    for found in under(folder, |entry| entry.file_name() == ".git") {
        match found {
            Ok(file) => _ = files.insert(file.strip_prefix(folder).unwrap_or(&file).into(), file),
            Err(error) => failed.push(error),
        }
    }
    files
}

/// Each place that either side has, with its two files.
pub(super) fn side_by_side(sides: [Files; 2]) -> BTreeMap<PathBuf, [Option<PathBuf>; 2]> {
    let mut places = BTreeMap::<PathBuf, [Option<PathBuf>; 2]>::new();
    for (side, files) in sides.into_iter().enumerate() {
        for (place, file) in files {
            places.entry(place).or_default()[side] = Some(file);
        }
    }
    places
}

/// Every file under a folder, in order, but for what `skips` picks out. Links to folders are not
/// followed.
pub(super) fn under(
    folder: &Path,
    skips: impl Fn(&DirEntry) -> bool,
) -> Vec<Result<PathBuf, FileError>> {
    let walk = WalkDir::new(folder).min_depth(1).sort_by_file_name().into_iter();
    let files = walk.filter_entry(|entry| !skips(entry)).filter_map(|entry| match entry {
        // A broken link is kept, to be reported. A pipe or device could be read for ever.
        Ok(entry) => {
            Some(entry.into_path()).filter(|path| path.is_file() || !path.exists()).map(Ok)
        }
        Err(error) => {
            let path = error.path().unwrap_or(folder).to_owned();
            let cause = error.into_io_error().unwrap_or(std::io::ErrorKind::Other.into());
            Some(Err(FileError::new(&path, cause)))
        }
    });
    files.collect()
}

pub(super) fn is_hidden(entry: &DirEntry) -> bool {
    entry.file_name().as_encoded_bytes().starts_with(b".")
}

pub(super) fn could_be_pattern(path: &Path) -> bool {
    let extension = file::extension(path);
    Format::from_path(path).is_some()
        || extension == "mcl"
        || SHARED_EXTENSIONS.contains(&extension.as_str())
}

/// Whether a file is named as the snapshot of a pattern is, as in `gun.rle.life`.
pub(super) fn is_named_as_snapshot(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension == SNAPSHOT_EXTENSION)
        && could_be_pattern(&path.with_extension(""))
}

/// Whether a file is meant as a pattern. Where its name does not tell, the reader does.
pub(super) fn is_pattern(path: &Path) -> bool {
    let extension = file::extension(path);
    if !SHARED_EXTENSIONS.contains(&extension.as_str()) {
        return could_be_pattern(path);
    }
    match read(path) {
        // Any prose could have a few lines that look like a picture.
        Ok(document) => extension != "txt" || document.unread().is_none(),
        Err(FileError { cause: FileCause::Read(error), .. }) => {
            matches!(error.cause(), Cause::RaggedRow { .. } | Cause::Blank { .. })
        }
        Err(_) => false,
    }
}

/// For a pattern that will not be run, and so needs no rule file.
pub(super) fn read(path: &Path) -> Result<Document, FileError> {
    read_with(path, &RuleFiles::by_name_alone())
}

pub(super) fn read_with(path: &Path, rules: &RuleFiles) -> Result<Document, FileError> {
    let file = File::open(path).map_err(|error| FileError::new(path, error))?;
    Reader::default()
        .rules(rules.clone())
        .only_one()
        .read_from(file)
        .map_err(|error| FileError::new(path, error))
}
