//! SVG: one path for each colour.

use std::fmt::Write;

use super::image::Patch;
use super::palette::GROUND;
use super::{Image, RenderError};
use crate::format::TEXT_BYTES;

impl Image {
    /// The text of an SVG file, however long.
    pub fn svg(&self, title: &str) -> String {
        let theme = self.canvas.theme;
        let mut svg = opening(self.canvas.size(), title, &theme.hex(GROUND));
        let mut patches = self.patches().peekable();
        while let Some(&(ink, _)) = patches.peek() {
            svg +=
                &format!("<path shape-rendering=\"crispEdges\" fill=\"{}\" d=\"", theme.hex(ink));
            while let Some((_, [x, y, across, down])) = patches.next_if(|(next, _)| *next == ink) {
                // Writing to a string cannot fail.
                let _ = write!(svg, "M{x} {y}h{across}v{down}h-{across}z");
            }
            svg += "\"/>\n";
        }
        svg + "</svg>\n"
    }

    /// The same, unless it would pass the limit on the text of a file.
    ///
    /// ```
    /// use life_sparse::render::{Canvas, Style};
    ///
    /// let glider: life_sparse::Pattern = "bo$2bo$3o!".parse()?;
    /// let canvas = Canvas::new(glider.cells().bounds(), glider.topology(), &Style::default())?;
    /// assert!(canvas.draw(glider.cells()).checked_svg("Glider")?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn checked_svg(&self, title: &str) -> Result<String, RenderError> {
        /// More than the tags take.
        const TAGS: usize = 1 << 16;
        let paths: usize = self.patches().map(|(_, patch)| outline_length(patch)).sum();
        match paths + escape(title).len() + TAGS {
            ..=TEXT_BYTES => Ok(self.svg(title)),
            _ => Err(RenderError::TooMuchText),
        }
    }
}

fn outline_length([x, y, across, down]: Patch) -> usize {
    let digits = |n: i64| n.unsigned_abs().max(1).ilog10() as usize + 1 + usize::from(n < 0);
    "M hvh-z".len() + [x, y, across, down, across].map(digits).iter().sum::<usize>()
}

pub(super) fn opening((width, height): (u32, u32), title: &str, ground: &str) -> String {
    format!(
        "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"{width}\" height=\"{height}\" \
         viewBox=\"0 0 {width} {height}\" role=\"img\">\n<title>{}</title>\n\
         <rect width=\"{width}\" height=\"{height}\" fill=\"{ground}\"/>\n",
        escape(title)
    )
}

/// Text that is safe between tags, without the characters that XML forbids.
pub(super) fn escape(text: &str) -> String {
    let allowed =
        text.replace(|c: char| c.is_control() || matches!(c, '\u{fffe}' | '\u{ffff}'), " ");
    allowed.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;")
}
