//! What an interactive viewer needs: a [`Timeline`] to play, rewind and draw on, a [`Camera`] to look
//! through, and a [`Link`] to share. The terminal viewer and the web page are both built on these.
//!
//! ```
//! use std::time::Duration;
//!
//! use life_sparse::Options;
//! use life_sparse::render::Raster;
//! use life_sparse::view::{Camera, Timeline};
//!
//! let mut timeline = Timeline::new("bo$2bo$3o!".parse()?, &Options::default());
//! timeline.go_to(100.into());
//! while !timeline.has_arrived() {
//!     timeline.catch_up(Duration::from_millis(20))?;
//! }
//! let mut camera = Camera::new([80, 60]);
//! camera.fit(&timeline.now().bounds().unwrap());
//! let shades = Raster::of_simulation(timeline.now(), &camera.viewport()).shades();
//! assert_eq!(shades.iter().sum::<f32>(), 5.0);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod camera;
mod editing;
mod link;
mod timeline;

pub use camera::{Camera, Cell};
pub use editing::line;
pub use link::{Link, LinkError};
pub use timeline::Timeline;
