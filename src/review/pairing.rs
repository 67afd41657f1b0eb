//! Pairing the patterns that were deleted from a folder with those that were added, as renames.

use std::collections::VecDeque;
use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use hashbrown::HashMap;

use super::files;
use crate::cells::Fingerprint;
use crate::format::Document;
use crate::geometry::Bounds;

/// A pattern, and its place in its folder.
pub(super) type Version = (PathBuf, Document);

#[derive(Default, PartialEq, Eq, Hash)]
struct Likeness {
    file_name: Option<Box<OsStr>>,
    shape: Option<Fingerprint>,
    bounds: Option<Bounds>,
    title: Option<String>,
}

/// What a pair must share, from the surest sign of a rename to the least sure.
const SIGNS: [fn(Likeness) -> Option<Likeness>; 5] = [
    Some,
    |all| Some(Likeness { shape: all.shape, bounds: Some(all.bounds?), ..Likeness::default() }),
    |all| {
        Some(Likeness { shape: all.bounds.and(all.shape), ..Likeness::default() })
            .filter(|it| it.shape.is_some())
    },
    |all| Some(Likeness { file_name: all.file_name, ..Likeness::default() }),
    |all| Some(Likeness { title: Some(all.title?), ..Likeness::default() }),
];

fn likeness((place, document): &Version) -> Likeness {
    let cells = document.pattern.cells();
    Likeness {
        file_name: place.file_name().map(Box::from),
        shape: Some(cells.fingerprint()),
        bounds: cells.bounds(),
        title: document.pattern.metadata().name.clone(),
    }
}

/// Every version, with the one that it became or came from if there is one.
pub(super) fn pair(deleted: Vec<Version>, added: Vec<Version>) -> Vec<[Option<Version>; 2]> {
    let mut deleted: Vec<Option<Version>> = deleted.into_iter().map(Some).collect();
    let mut pairs: Vec<[Option<Version>; 2]> =
        added.into_iter().map(|new| [None, Some(new)]).collect();
    for sign in SIGNS {
        // A snapshot can look just like its pattern, but is never a version of it.
        let key = |version: &Version| {
            Some((pattern_beside(&version.0).is_some(), sign(likeness(version))?))
        };
        let mut waiting = HashMap::<_, VecDeque<usize>>::new();
        for (index, old) in deleted.iter().enumerate() {
            if let Some(key) = old.as_ref().and_then(key) {
                waiting.entry(key).or_default().push_back(index);
            }
        }
        for [old, new] in pairs.iter_mut().filter(|[old, _]| old.is_none()) {
            let index =
                new.as_ref().and_then(key).and_then(|key| waiting.get_mut(&key)?.pop_front());
            *old = index.and_then(|index| deleted[index].take());
        }
    }
    pairs.extend(deleted.into_iter().flatten().map(|old| [Some(old), None]));
    pairs
}

/// `a/gun.rle` for a file named as a snapshot is: `a/gun.rle.life` or `a/snapshots/gun.rle.life`.
pub(super) fn pattern_beside(place: &Path) -> Option<PathBuf> {
    let stem = place.with_extension("");
    let folder = stem.parent().filter(|folder| folder.ends_with(files::SNAPSHOT_FOLDER));
    let beside = folder.zip(stem.file_name()).map(|(folder, name)| folder.with_file_name(name));
    files::is_named_as_snapshot(place).then(|| beside.unwrap_or(stem))
}
