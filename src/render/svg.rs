//! SVG: the squares of each colour as paths.

use std::fmt::Write;

use super::palette::GROUND;
use super::{Image, RenderError};
use crate::format::TEXT_BYTES;

/// libxml2 refuses an attribute of over 10 MB, so a colour can take several paths.
const MAX_PATH_BYTES: usize = 1 << 16;

impl Image {
    /// The text of an SVG file, unless it would pass the limit on the text of a file.
    ///
    /// ```
    /// use life_sparse::render::{Canvas, Style};
    ///
    /// let glider: life_sparse::Pattern = "bo$2bo$3o!".parse()?;
    /// let canvas = Canvas::new(glider.cells().bounds(), glider.topology(), &Style::default())?;
    /// assert!(canvas.draw(glider.cells()).svg("Glider")?.starts_with("<svg"));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn svg(&self, title: &str) -> Result<String, RenderError> {
        let palette = &self.canvas.palette;
        let mut svg = opening(self.canvas.size(), title, &palette.hex(GROUND));
        let mut patches = self.patches().peekable();
        while let Some(&(ink, _)) = patches.peek() {
            let end = svg.len() + MAX_PATH_BYTES;
            svg +=
                &format!("<path shape-rendering=\"crispEdges\" fill=\"{}\" d=\"", palette.hex(ink));
            while svg.len() < end
                && let Some((_, [x, y, across, down])) = patches.next_if(|(next, _)| *next == ink)
            {
                // Writing to a string cannot fail.
                let _ = write!(svg, "M{x} {y}h{across}v{down}h-{across}z");
            }
            svg += "\"/>\n";
            if svg.len() > TEXT_BYTES {
                return Err(RenderError::TooMuchText);
            }
        }
        Ok(svg + "</svg>\n")
    }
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
