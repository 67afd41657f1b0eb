//! Where patterns come from, and where they are saved.

pub mod bundled;
pub mod file;
pub mod input;
pub mod names;
