//! Writing a file whole or not at all, and never over something that would be lost.
//!
//! ```
//! use life_sparse::file::Destination;
//! use life_sparse::format::Format;
//!
//! let folder = tempfile::tempdir()?;
//! let file = Destination::new(folder.path().join("blinker.cells"))?;
//! file.save(&"3o!".parse()?, Format::Plaintext)?;
//!
//! // Plaintext has no place for a torus, so this pattern would have another future.
//! let on_torus = "x = 3, y = 1, rule = B3/S23:T8,8\n3o!".parse()?;
//! assert!(file.save(&on_torus, Format::Plaintext).is_err());
//! assert_eq!(std::fs::read_to_string(file.path())?, "OOO\n");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod destination;
mod error;
mod origin;
mod staged;
mod stream;
mod writer;

use std::path::Path;

pub(crate) use destination::SEARCH_FORMAT;
pub use destination::{Destination, save_new};
pub use error::{Refusal, SaveError};
pub use origin::Origin;
pub use stream::is_stream;
pub(crate) use stream::resolve_links;
pub use writer::Writer;

/// A file's extension in lower case, looking past `.gz`.
pub fn extension(path: &Path) -> String {
    let path = if is_gzip(path) { path.with_extension("") } else { path.to_owned() };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Whether a file of this name is compressed when it is written.
pub fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}
