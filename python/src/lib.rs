//! `life_sparse._core`: the library's calls, with Python's numbers, exceptions and signals.
//!
//! The public API is the Python in `package/`, and `_core.pyi` types what is here.

mod analysis;
mod building;
mod errors;
mod files;
mod frames;
mod pattern;
mod pictures;
mod search;
mod values;
mod work;

#[pyo3::pymodule]
mod _core {
    #[pymodule_export]
    use crate::analysis::{Matches, compare, identify};
    #[pymodule_export]
    use crate::building::{Collisions, predecessor};
    #[pymodule_export]
    use crate::files::{Document, format_of, load, names, read, save, save_bytes, write};
    #[pymodule_export]
    use crate::frames::Frames;
    #[pymodule_export]
    use crate::pattern::Pattern;
    #[pymodule_export]
    use crate::pictures::{Image, Style, animate, draw, draw_comparison, text_picture};
    #[pymodule_export]
    use crate::search::{Checkpoint, Results, Search, random_root, soup};
    #[pymodule_export]
    use crate::work::Limits;

    #[pymodule_export]
    const VERSION: &str = env!("CARGO_PKG_VERSION");
}
