//! Collisions side by side, each under its number.

use super::Collisions;
use crate::cells::{CellSet, CellSetBuilder};
use crate::geometry::Point;
use crate::identify::points_of;
use crate::pattern::{Metadata, Pattern};
use crate::render::{Image, RenderError, Style};
use crate::sparse;
use crate::text::font;

const BLOCK: [(i64, i64); 4] = [(0, 0), (1, 0), (0, 1), (1, 1)];

struct Layout {
    /// The cells of a dot of a number, and the distance from one dot to the next.
    dot: &'static [(i64, i64)],
    pitch: i64,
    /// The dead cells between a number and its collision, and after that.
    room: i64,
}

/// Numbers are written in blocks, which last. There is room for all but the longest reactions.
const TO_RUN: Layout = Layout { dot: &BLOCK, pitch: 4, room: 80 };
const TO_SEE: Layout = Layout { dot: &[(0, 0)], pitch: 1, room: 4 };

impl Collisions {
    /// One pattern of them all, in rows. A comment gives each one's number, place and outcome. The
    /// number is also written above it, if blocks are still lifes under the rule.
    pub fn sheet(&self) -> Pattern {
        let Some(rule) = self.list.first().map(|collision| &collision.rule) else {
            return Pattern::default();
        };
        let (mut cells, numbers, places) = self.laid_out(&TO_RUN);
        let block = BLOCK.into_iter().collect();
        if !rule.strobes() && sparse::step(&block, rule) == block {
            cells = cells.union(&numbers);
        }
        let entries = (1..).zip(places).zip(&self.list);
        let comments = entries.map(|((number, Point { x, y }), collision)| {
            format!("{number} at ({x}, {y}): {}", collision.outcome)
        });
        let metadata = Metadata { comments: comments.collect(), ..Metadata::default() };
        Pattern::new(cells).with_rule(rule.clone()).with_metadata(metadata)
    }

    /// A picture of them all, in rows.
    pub fn picture(&self, style: &Style) -> Result<Image, RenderError> {
        let (cells, numbers, _) = self.laid_out(&TO_SEE);
        Image::with_labels(&cells, &numbers, style)
    }

    /// The collisions' cells, the numbers' cells, and the top left of each collision.
    fn laid_out(&self, &Layout { dot, pitch, room }: &Layout) -> (CellSet, CellSet, Vec<Point>) {
        let starts: Vec<_> = self
            .list
            .iter()
            .map(|collision| points_of(&collision.pattern().cells().placed_at(0, 0)))
            .collect();
        let furthest =
            |along: fn(&Point) -> i64| starts.iter().flatten().map(along).max().unwrap_or(0);
        let number_width = pitch * i64::from(font::WIDTH) * starts.len().to_string().len() as i64;
        let number_height = pitch * i64::from(font::HEIGHT);
        let width = number_width.max(furthest(|cell| cell.x)) + 2 * room;
        let height = number_height + furthest(|cell| cell.y) + 3 * room;
        let columns = (starts.len() as f64 * height as f64 / width as f64).sqrt().ceil() as i64;

        let [mut cells, mut numbers] = [(); 2].map(|()| CellSetBuilder::new());
        let mut places = Vec::new();
        for (start, index) in starts.iter().zip(0..) {
            let (left, top) = (index % columns * width, index / columns * height);
            for (x, y) in font::dots(&(index + 1).to_string()) {
                numbers.extend(
                    dot.iter()
                        .map(|(dx, dy)| Point::new(left + pitch * x + dx, top + pitch * y + dy)),
                );
            }
            let corner = Point::new(left, top + number_height + room);
            cells.extend(start.iter().map(|cell| Point::new(corner.x + cell.x, corner.y + cell.y)));
            places.push(corner);
        }
        (cells.finish(), numbers.finish(), places)
    }
}
