//! A drawn picture, before it is encoded.

use super::Canvas;
use super::palette::{DIED, GRID_LINE, GROUND, Ink, Patch};
use crate::geometry::Count;

/// One picture on a [`Canvas`], ready to be encoded.
#[derive(Clone, Debug)]
pub struct Image {
    pub(super) canvas: Canvas,
    /// One for each sample, row by row.
    pub(super) inks: Vec<Ink>,
    /// How many pixels of the first column and row of samples are out of view.
    pub(super) scroll: [usize; 2],
    /// What the counter shows, if the canvas has one.
    pub(super) generation: Option<Count>,
    pub(super) rings: Vec<Patch>,
}

impl Image {
    pub(super) fn at_generation(self, generation: &Count) -> Self {
        Self { generation: Some(generation.clone()), ..self }
    }

    /// Everything to be painted over the ground, in order. Every encoder paints just these.
    pub(super) fn patches(&self) -> impl Iterator<Item = (Ink, Patch)> {
        let mut is_used = [false; 1 << Ink::BITS];
        self.inks.iter().for_each(|&ink| is_used[usize::from(ink)] = true);
        let inks = (0..=Ink::MAX).filter(move |&ink| ink != GROUND && is_used[usize::from(ink)]);
        let solid = inks.flat_map(|ink| self.runs_of(ink).map(move |patch| (ink, patch)));
        let holes = self.holes().map(|patch| (GROUND, patch));
        let lines = self.grid_lines().map(|patch| (GRID_LINE, patch));
        let rings = self.rings.iter().map(|&patch| (DIED, patch));
        let counter = self.canvas.counter.as_ref().zip(self.generation.as_ref());
        let counter = counter.map(|(counter, generation)| counter.patches(generation));
        solid.chain(holes).chain(lines).chain(rings).chain(counter.into_iter().flatten())
    }

    /// The runs of samples that have one ink.
    fn runs_of(&self, ink: Ink) -> impl Iterator<Item = Patch> {
        let scale = self.canvas.scale as i64;
        let [left, top] = self.scroll.map(|pixels| -(pixels as i64));
        self.inks.chunks(self.canvas.stride()).zip(0..).flat_map(move |(row, y)| {
            let mut x = left;
            row.chunk_by(move |&a, &b| (a == ink) == (b == ink)).filter_map(move |run| {
                let width = run.len() as i64 * scale;
                x += width;
                (run[0] == ink).then_some([x - width, top + y * scale, width, scale])
            })
        })
    }

    /// Cells that died are hollow, if they are large enough.
    fn holes(&self) -> impl Iterator<Item = Patch> {
        let scale = self.canvas.scale as i64;
        let line = i64::from(self.canvas.lined);
        let edge = line + scale / 5;
        let hole = scale - line - 2 * (scale / 5);
        let runs = (scale >= 6).then(|| self.runs_of(DIED)).into_iter().flatten();
        runs.flat_map(move |[x, y, width, _]| {
            (x..x + width).step_by(scale as usize).map(move |x| [x + edge, y + edge, hole, hole])
        })
    }

    fn grid_lines(&self) -> impl Iterator<Item = Patch> {
        let Canvas { view, scale, lined, .. } = &self.canvas;
        let (width, height) = self.canvas.size();
        let lines = |axis: usize, samples: u16| {
            let count = if *lined { usize::from(samples) + 2 } else { 0 };
            (0..count).map(move |i| (i * scale) as i64 - self.scroll[axis] as i64)
        };
        let columns = lines(0, view.columns).map(move |x| [x, 0, 1, height.into()]);
        columns.chain(lines(1, view.rows).map(move |y| [0, y, width.into(), 1]))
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
