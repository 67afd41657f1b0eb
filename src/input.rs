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

use std::ffi::OsStr;
use std::fs::File;
use std::io;
use std::path::Path;

use crate::bundled::{self, Bundled};
use crate::format::{Document, Format, ReadError, Reader};
use crate::names::{self, Named};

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
    /// A well-known object.
    Named(Named),
    /// The text of the pattern.
    Inline(&'a [u8]),
}

/// Why an [`Input`] gave no pattern.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum InputError {
    /// The file could not be opened.
    #[error(transparent)]
    Open(#[from] io::Error),
    /// What it holds could not be read.
    #[error(transparent)]
    Read(#[from] ReadError),
}

impl<'a> Input<'a> {
    /// The first of these that fits: `-`, an existing path, a name, or the pattern itself.
    /// Anything else is a file that is missing.
    pub fn find(argument: &'a (impl AsRef<OsStr> + ?Sized)) -> Self {
        let argument = argument.as_ref();
        let (path, text) = (Path::new(argument), argument.to_string_lossy());
        if text == "-" {
            return Self::Standard;
        }
        if path.exists() && !path.is_dir() {
            return Self::File(path);
        }
        let named = || names::find(&text).map(Self::Named);
        match bundled::find(&text).map(Self::Bundled).or_else(named) {
            Some(input) => input,
            None if is_a_pattern(&text) && !path.is_dir() => {
                Self::Inline(argument.as_encoded_bytes())
            }
            None => Self::File(path),
        }
    }

    /// Reads it. What is found by name has its own format, whatever `reader` says.
    pub fn read(&self, reader: &Reader) -> Result<Document, InputError> {
        Ok(match self {
            Self::Standard => reader.read_from(io::stdin().lock())?,
            Self::File(path) => reader.read_from(File::open(path)?)?,
            Self::Inline(text) => reader.read(text)?,
            Self::Bundled(bundled) => Reader::default().read(bundled.text())?,
            Self::Named(object) => {
                Document { pattern: object.pattern(), format: Format::Rle, warnings: Vec::new() }
            }
        })
    }
}

/// Whether an argument that names nothing is meant as a pattern, and not as a path.
fn is_a_pattern(text: &str) -> bool {
    let extension = text.rsplit_once('.').map_or("", |(_, extension)| extension);
    let has_extension = extension.len() > 1 && extension.chars().all(|c| c.is_ascii_alphanumeric());
    let is_path = has_extension || (text.contains(['/', '\\']) && !text.contains('='));
    let is_address =
        !has_extension && text.split_once("object/").is_some_and(|(_, code)| is_apgcode(code));
    let has_marks = text.contains(['$', '!', '[', '{']) || text.starts_with('(');
    text.contains('\n') || is_address || (!is_path && (is_apgcode(text) || has_marks))
}

fn is_apgcode(text: &str) -> bool {
    let prefix = text.split_once('_').map_or("", |(prefix, _)| prefix);
    ["xs", "xp", "xq", "yl", "ov", "zz"]
        .contains(&prefix.trim_end_matches(|c: char| c.is_ascii_digit()))
}
