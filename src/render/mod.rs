//! Pictures of cells: text for a terminal, and PNG, SVG and animated GIF.
//!
//! All of them start from one [`Raster`], which is sampled from the tree. So a pattern of any size
//! draws quickly, and a square that holds even one live cell is never blank. [`Still`] and
//! [`Animator`] choose what to show; a [`Canvas`] draws just what it is told to.
//!
//! ```
//! use life_sparse::format;
//! use life_sparse::render::{Canvas, Style};
//!
//! let glider = format::read("bo$2bo$3o!")?.pattern;
//! let canvas = Canvas::new(glider.cells().bounds(), glider.topology(), &Style::default())?;
//! assert!(canvas.draw(glider.cells()).png()?.starts_with(b"\x89PNG"));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod animator;
mod bitmap;
mod canvas;
mod comparison;
mod counter;
mod draw;
mod escapees;
mod framing;
mod image;
mod looping;
mod palette;
mod pixels;
mod plot;
mod raster;
mod rings;
mod schedule;
mod still;
mod story;
mod svg;
mod text;

use crate::find::FindError;
use crate::simulation::SimulationError;
pub use animator::{Animator, Gif};
use bitmap::Animation;
pub use canvas::{Canvas, Style};
pub use image::Image;
pub use palette::Theme;
pub use pixels::Pixels;
pub use plot::Plot;
pub use raster::{Raster, Viewport};
pub use still::Still;
pub use story::generations_to_settle;
pub use text::text_picture;

/// Why a picture cannot be made.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RenderError {
    /// It would be more than 8192 pixels wide or high.
    #[error("the picture is too large: the limit is 8192 pixels a side")]
    TooLarge,
    /// An animation would pass 2,000 frames, or 2^31 pixels in all.
    #[error("the animation is too long: the limit is 2000 frames, and 2^31 pixels in all")]
    TooManyFrames,
    /// An SVG file would pass the limit on text.
    #[error("the picture is too detailed for SVG: the limit is 400 MiB of text")]
    TooMuchText,
    /// The encoder failed, for the reason given.
    #[error("could not encode the picture: {0}")]
    Encoding(String),
    /// The pattern could not be run to the end of an animation.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
    /// It was to be shown until it settles.
    #[error("the pattern was not found to settle")]
    NeverSettles,
    /// What was to be followed was not found.
    #[error("the object that was to be followed does not appear")]
    NeverAppears,
    /// What was to be ringed or followed cannot be looked for.
    #[error(transparent)]
    Find(FindError),
}

impl From<FindError> for RenderError {
    fn from(error: FindError) -> Self {
        if let FindError::Simulation(stop) = error { stop.into() } else { Self::Find(error) }
    }
}
