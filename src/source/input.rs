//! What a command's INPUT stands for: a file, a name, or the pattern itself.
//!
//! ```
//! use life_sparse::format::Reader;
//! use life_sparse::input::Input;
//!
//! for argument in ["glider", "xq4_153", "bo$2bo$3o!"] {
//!     let document = Input::find(argument).read(&Reader::default())?;
//!     assert_eq!(document.pattern.cells().population(), 5);
//! }
//! assert!(matches!(Input::find("gliders/mine.rle"), Input::File(_)));
//! # Ok::<(), life_sparse::input::InputError>(())
//! ```

use std::collections::BTreeMap;
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use super::bundled::{self, Bundled};
use super::file::Origin;
use super::names::{self, Named};
use crate::format::{Document, Entry, ReadError, Reader, TEXT_BYTES};

/// Where a pattern is to be had.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub enum Input<'a> {
    /// Standard input.
    Standard,
    /// A file, which need not exist.
    File(&'a Path),
    /// One of the patterns that come with the library.
    Bundled(&'static Bundled),
    /// A bundled pattern, in place of a missing file of the same name, such as `glider.rle`.
    StandIn(&'static Bundled),
    /// A well-known object.
    Named(Named),
    /// The text of the pattern.
    Inline(&'a [u8]),
}

/// Every pattern that has a name, in alphabetical order: what to type, and a line about it.
///
/// ```
/// let list = life_sparse::input::named_patterns();
/// let (_, about) = list.iter().find(|(name, _)| name == "eater").unwrap();
/// assert!(about.ends_with("Also eater-1, fishhook."));
/// ```
pub fn named_patterns() -> Vec<(String, String)> {
    let typed = |name: &str| name.to_lowercase().replace(' ', "-").replace('\'', "");
    let mut list = BTreeMap::new();
    for bundled in bundled::all() {
        list.insert(
            bundled.name().into(),
            (bundled.pattern().metadata().comments.join(" "), Vec::new()),
        );
    }
    for object in names::all() {
        let name = typed(object.name);
        let usual =
            bundled::of_object(&object).map_or(name.clone(), |bundled| bundled.name().into());
        let (_, others) = list.entry(usual.clone()).or_insert((object.description(), Vec::new()));
        others.extend((name != usual).then_some(name));
    }
    let line = |(name, (about, mut others)): (String, (String, Vec<String>))| {
        others.extend(names::nicknames(&name).map(String::from));
        let also =
            if others.is_empty() { String::new() } else { format!(" Also {}.", others.join(", ")) };
        (name, about + &also)
    };
    list.into_iter().map(line).collect()
}

/// Why an [`Input`] gave no pattern.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The file could not be opened.
    #[error(transparent)]
    Open(#[from] io::Error),
    /// It is a folder.
    #[error("this is a folder, not a pattern file")]
    Folder,
    /// What it holds could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
}

impl<'a> Input<'a> {
    /// The first of these that fits: `-`, an existing path, a name, or the pattern itself.
    /// Anything else is a file that is missing.
    pub fn find(argument: &'a (impl AsRef<OsStr> + ?Sized)) -> Self {
        let argument = argument.as_ref();
        let path = Path::new(argument);
        let text = argument.to_string_lossy();
        if text == "-" {
            return Self::Standard;
        }
        if path.exists() && !path.is_dir() {
            return Self::File(path);
        }
        // An object that is bundled too lies the same way round under each of its names.
        let named = || {
            let object = names::find(&text)?;
            Some(bundled::of_object(&object).map_or(Self::Named(object), Self::Bundled))
        };
        let bundled = |found: &'static Bundled| {
            if found.file_name() == text { Self::StandIn(found) } else { Self::Bundled(found) }
        };
        match bundled::find(&text).map(bundled).or_else(named) {
            Some(input) => input,
            None if is_a_pattern(&text) && !path.is_dir() => {
                Self::Inline(argument.as_encoded_bytes())
            }
            None => Self::File(path),
        }
    }

    /// Keeps a bundled pattern from standing in for a missing file of its name.
    #[must_use]
    pub fn without_stand_in(self) -> Self {
        match self {
            Self::StandIn(bundled) => Self::File(Path::new(bundled.file_name())),
            other => other,
        }
    }

    /// Reads it. What is found by name has its own format, whatever `reader` says.
    pub fn read(&self, reader: &Reader) -> Result<Document, InputError> {
        Ok(match self {
            Self::Standard => reader.read_from(io::stdin().lock())?,
            Self::File(path) => reader.for_file(path).read_from(open(path)?)?,
            Self::Inline(text) => reader.read(text)?,
            Self::Bundled(bundled) | Self::StandIn(bundled) => {
                Reader::default().read(bundled.text())?
            }
            Self::Named(object) => object.pattern().into(),
        })
    }

    /// Its bytes, up to just past the limit on text. `None` for what is found by name.
    pub fn bytes(&self) -> Result<Option<Vec<u8>>, InputError> {
        let stream: Box<dyn Read> = match self {
            Self::Standard => Box::new(io::stdin()),
            Self::File(path) => Box::new(open(path)?),
            Self::Inline(text) => return Ok(Some(text.to_vec())),
            _ => return Ok(None),
        };
        let mut bytes = Vec::new();
        stream.take(TEXT_BYTES as u64 + 1).read_to_end(&mut bytes)?;
        Ok(Some(bytes))
    }

    /// Reads each of its patterns, as [`Reader::read_each`] does.
    pub fn read_each(
        &self,
        reader: &Reader,
        mut take: impl FnMut(Entry) -> bool,
    ) -> Result<(), InputError> {
        match self {
            Self::Standard => reader.read_each(io::stdin().lock(), take),
            Self::File(path) => reader.for_file(path).read_each(open(path)?, take),
            Self::Inline(text) => reader.read_each(*text, take),
            _ => _ = take(Entry { line: None, document: Ok(self.read(reader)?) }),
        }
        Ok(())
    }

    /// The file that `document` has just been read from, to be kept safe from outputs.
    pub fn origin(&self, document: &Document) -> Option<Origin> {
        match self {
            Self::Standard => Some(Origin::new("/dev/stdin", document)),
            Self::File(path) => Some(Origin::new(path, document)),
            Self::StandIn(bundled) => Some(Origin::new(bundled.file_name(), document)),
            _ => None,
        }
    }
}

fn open(path: &Path) -> Result<File, InputError> {
    if path.is_dir() { Err(InputError::Folder) } else { Ok(File::open(path)?) }
}

/// Whether an argument that names nothing is meant as a pattern, and not as a path.
fn is_a_pattern(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = extension.len() > 1 && extension.chars().all(|c| c.is_ascii_alphanumeric());
    let is_path = has_extension || (text.contains(['/', '\\']) && !text.contains('='));
    let is_address =
        !has_extension && text.split_once("object/").is_some_and(|(_, code)| is_apgcode(code));
    let has_marks = text.contains(['$', '!', '[', '{']) || text.starts_with('(');
    text.contains('\n')
        || text.starts_with("{\"")
        || is_address
        || (!is_path && (is_apgcode(text) || has_marks))
}

fn is_apgcode(text: &str) -> bool {
    let prefix = text.split_once('_').map_or("", |(prefix, _)| prefix);
    ["xs", "xp", "xq", "yl", "ov", "zz"]
        .contains(&prefix.trim_end_matches(|c: char| c.is_ascii_digit()))
}
