//! SVG: one path for each colour.

use super::Image;
use super::palette::GROUND;

impl Image {
    /// The text of an SVG file.
    pub fn svg(&self, title: &str) -> String {
        let theme = self.canvas.theme;
        let mut svg = opening(self.canvas.size(), title, &theme.hex(GROUND));
        for patches in self.patches().chunk_by(|a, b| a.0 == b.0) {
            svg += &format!(
                "<path shape-rendering=\"crispEdges\" fill=\"{}\" d=\"",
                theme.hex(patches[0].0)
            );
            svg.extend(
                patches.iter().map(|(_, [x, y, across, down])| {
                    format!("M{x} {y}h{across}v{down}h-{across}z")
                }),
            );
            svg += "\"/>\n";
        }
        svg + "</svg>\n"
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
