//! A drawn picture, before it is encoded.

use super::Canvas;
use super::palette::{DIED, GRID_LINE, GROUND, Ink};

/// One picture on a [`Canvas`], ready to be encoded.
#[derive(Clone, Debug)]
pub struct Image {
    pub(super) canvas: Canvas,
    /// One for each sample, row by row.
    pub(super) inks: Vec<Ink>,
    /// How many pixels of the first column and row of samples are out of view.
    pub(super) scroll: [usize; 2],
}

/// A rectangle of pixels: left, top, width and height. It may stick out of the image.
pub(super) type Patch = [i64; 4];

impl Image {
    /// Everything to be painted over the ground, in order. Every encoder paints just these.
    pub(super) fn patches(&self) -> Vec<(Ink, Patch)> {
        let Canvas { view, scale, lined, .. } = &self.canvas;
        let (scale, line) = (*scale as i64, i64::from(*lined));
        let [left, top] = self.scroll.map(|pixels| -(pixels as i64));
        let mut patches = Vec::new();
        let mut holes = Vec::new();
        for (row, y) in self.inks.chunks(self.canvas.stride()).zip((top..).step_by(scale as usize))
        {
            let mut x = left;
            for run in row.chunk_by(|a, b| a == b) {
                let width = run.len() as i64 * scale;
                if run[0] != GROUND {
                    patches.push((run[0], [x, y, width, scale]));
                }
                if run[0] == DIED && scale >= 6 {
                    let (edge, hole) = (line + scale / 5, scale - line - 2 * (scale / 5));
                    holes.extend(
                        (x..x + width)
                            .step_by(scale as usize)
                            .map(|x| (GROUND, [x + edge, y + edge, hole, hole])),
                    );
                }
                x += width;
            }
        }
        patches.sort_by_key(|&(ink, _)| ink);
        patches.extend(holes);
        if *lined {
            let (width, height) = self.canvas.size();
            let lines = |start: i64, samples: u16| {
                (0..=i64::from(samples) + 1).map(move |i| start + i * scale)
            };
            patches
                .extend(lines(left, view.columns).map(|x| (GRID_LINE, [x, 0, 1, height.into()])));
            patches.extend(lines(top, view.rows).map(|y| (GRID_LINE, [0, y, width.into(), 1])));
        }
        patches
    }

    /// The ink of each pixel, row by row.
    pub(super) fn pixels(&self) -> Vec<Ink> {
        let (width, height) = self.canvas.size();
        let mut pixels = vec![GROUND; width as usize * height as usize];
        for (ink, [x, y, across, down]) in self.patches() {
            let [left, right] = [x, x + across].map(|x| x.clamp(0, width.into()) as usize);
            for y in y.max(0)..(y + down).min(height.into()) {
                pixels[y as usize * width as usize..][left..right].fill(ink);
            }
        }
        pixels
    }
}
