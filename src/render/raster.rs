//! Sampling cells onto a grid of squares.

use num_bigint::BigInt;

use crate::cells::{CellSet, EMPTY, Forest, LEAF_LEVEL, NodeId, Quadtree, States, set_bits};
use crate::geometry::{Bounds, Coordinate, Count};

/// A grid of samples laid over the plane. Each sample is a square of 2^`zoom` cells a side.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Viewport {
    /// The leftmost column of cells.
    pub x: Coordinate,
    /// The top row of cells.
    pub y: Coordinate,
    /// The number of samples across.
    pub columns: u16,
    /// The number of samples down.
    pub rows: u16,
    /// The base-2 logarithm of a sample's side.
    pub zoom: u16,
}

impl Viewport {
    /// The closest view of all of `frame` that takes at most `columns` by `rows` samples.
    pub fn fit(frame: &Bounds, columns: u16, rows: u16) -> Self {
        let samples = |side: &Count, zoom: u16| {
            u16::try_from((&side.0 + Count::power_of_two(zoom.into()).0 - 1u8) >> zoom).ok()
        };
        let fits = |zoom| {
            let across = samples(&frame.width, zoom).filter(|&n| n <= columns.max(1))?;
            Some((across, samples(&frame.height, zoom).filter(|&n| n <= rows.max(1))?, zoom))
        };
        let (columns, rows, zoom) = (0..u16::MAX).find_map(fits).unwrap_or((1, 1, u16::MAX));
        Self { x: frame.x.clone(), y: frame.y.clone(), columns, rows, zoom }
    }

    /// The cells that are in view.
    pub fn bounds(&self) -> Bounds {
        let [width, height] =
            [self.columns, self.rows].map(|n| Count(Count::from(u64::from(n)).0 << self.zoom));
        Bounds { x: self.x.clone(), y: self.y.clone(), width, height }
    }

    /// Its zoom, as a map would give it.
    ///
    /// ```
    /// use life_sparse::Bounds;
    /// use life_sparse::render::Viewport;
    ///
    /// assert_eq!(Viewport::fit(&Bounds::new(0, 0, 800, 800), 100, 100).scale(), "1:8");
    /// ```
    pub fn scale(&self) -> String {
        let zoom = self.zoom;
        if zoom <= 12 { format!("1:{}", 1 << zoom) } else { format!("1:2^{zoom}") }
    }

    /// For each sample, row by row, the lowest of its states other than 0, or else 0. There are none
    /// if the view has over 2^30 samples.
    pub fn states(&self, states: &States) -> Vec<u8> {
        states.sample(&self.bounds(), self.zoom.into()).unwrap_or_default()
    }

    /// The view moved by a number of samples.
    #[must_use]
    pub fn panned(&self, right: i64, down: i64) -> Self {
        let by = |from: &Coordinate, samples: i64| {
            Coordinate(&from.0 + (BigInt::from(samples) << self.zoom))
        };
        Self { x: by(&self.x, right), y: by(&self.y, down), ..*self }
    }

    /// A view of this size and zoom with the middle of `frame` at its middle.
    ///
    /// It starts at a multiple of a sample's side, so what stands still looks the same as it moves.
    #[must_use]
    pub fn centred_on(&self, frame: &Bounds) -> Self {
        let start = |from: &Coordinate, side: &Count, samples: u16| {
            let middle = (&from.0 + BigInt::from(&side.0 >> 1)) >> self.zoom;
            Coordinate((middle - samples / 2) << self.zoom)
        };
        Self {
            x: start(&frame.x, &frame.width, self.columns),
            y: start(&frame.y, &frame.height, self.rows),
            ..*self
        }
    }
}

/// How much more than a tree's nodes it may cost to divide it exactly into samples.
const GROUPS_PER_NODE: usize = 8;
const SPARE_GROUPS: usize = 1 << 17;

/// For each sample of a [`Viewport`], the share of its cells that are live.
#[derive(Clone, Debug)]
pub struct Raster {
    columns: usize,
    rows: usize,
    pub(super) densities: Vec<f32>,
}

impl Raster {
    /// Samples the cells that are in view.
    ///
    /// A tangled tree can cost far more to divide along the samples' edges than along its own. Then
    /// its own are used, so that a cell can count towards the next sample across or down.
    pub fn new(cells: &CellSet, view: &Viewport) -> Self {
        let columns = usize::from(view.columns);
        let rows = usize::from(view.rows);
        let zoom = u32::from(view.zoom);
        let cells = cells.clipped(&view.bounds());
        let level = zoom + (columns.max(rows) + 1).next_power_of_two().ilog2().max(LEAF_LEVEL);
        let mut forest = Forest::new();
        let corner = view.bounds().first();
        let most = GROUPS_PER_NODE * cells.tree().len() + SPARE_GROUPS;
        let root = forest.window_within(&cells, &corner, level, most).unwrap_or_else(|| {
            let on_grid = |axis: usize| {
                let origin = &cells.origin()[axis];
                origin + ((&corner[axis] - origin) >> zoom << zoom)
            };
            forest.window(&cells, &[0, 1].map(on_grid), level)
        });
        let raster = Self { columns, rows, densities: vec![0.0; columns * rows] };
        let mut sampler =
            Sampler { forest: &forest, zoom, raster, known: hashbrown::HashMap::new() };
        sampler.place(root, level, [0, 0]);
        sampler.raster
    }

    /// What has moved past the last sample is counted in it.
    fn add(&mut self, column: usize, row: usize, density: f32) {
        self.densities[row.min(self.rows - 1) * self.columns + column.min(self.columns - 1)] +=
            density;
    }

    /// Whether a sample has any live cell.
    pub fn is_live(&self, column: usize, row: usize) -> bool {
        column < self.columns
            && row < self.rows
            && self.densities[row * self.columns + column] > 0.0
    }

    /// How strongly to draw each sample, row by row: 0 if it is empty, and up to 1 for the fullest.
    ///
    /// ```
    /// use life_sparse::render::{Raster, Viewport};
    /// use life_sparse::{Bounds, CellSet};
    ///
    /// let cells = CellSet::from_bitmap([[1, 1, 1, 0, 0, 0], [1, 1, 0, 0, 0, 0]]);
    /// let raster = Raster::new(&cells, &Viewport::fit(&Bounds::new(0, 0, 6, 2), 3, 1));
    /// assert_eq!(raster.shades(), [1.0, 0.5, 0.0]);
    /// ```
    pub fn shades(&self) -> Vec<f32> {
        let fullest = self.densities.iter().copied().fold(f32::MIN_POSITIVE, f32::max);
        self.densities.iter().map(|density| (density / fullest).sqrt()).collect()
    }

    /// A line of text for each row, two characters to a sample.
    pub(super) fn large_text(&self) -> Vec<String> {
        let sample = |column, row| if self.is_live(column, row) { "██" } else { "· " };
        (0..self.rows)
            .map(|row| (0..self.columns).map(|column| sample(column, row)).collect())
            .collect()
    }

    /// A line of text for each two rows, one character to a column.
    pub fn small_text(&self) -> Vec<String> {
        let pair = |column, row| {
            let [upper, lower] = [row, row + 1].map(|row| usize::from(self.is_live(column, row)));
            [' ', '▀', '▄', '█'][upper + 2 * lower]
        };
        (0..self.rows)
            .step_by(2)
            .map(|row| (0..self.columns).map(|column| pair(column, row)).collect())
            .collect()
    }
}

struct Sampler<'a> {
    forest: &'a Forest,
    zoom: u32,
    raster: Raster,
    known: hashbrown::HashMap<NodeId, f32>,
}

impl Sampler<'_> {
    /// Adds a node whose top left is at sample (`x`, `y`).
    fn place(&mut self, node: NodeId, level: u32, [x, y]: [usize; 2]) {
        if node == EMPTY {
            return;
        }
        if level == self.zoom {
            let density = self.density(node, level);
            self.raster.add(x, y, density);
        } else if level == LEAF_LEVEL {
            for bit in set_bits(self.forest.leaf(node)) {
                let [dx, dy] = [bit % 8, bit / 8].map(|at| (at >> self.zoom) as usize);
                self.raster.add(x + dx, y + dy, 0.25f32.powi(self.zoom as i32));
            }
        } else {
            let half = 1 << (level - 1 - self.zoom);
            for (i, child) in self.forest.children(node).into_iter().enumerate() {
                self.place(child, level - 1, [x + i % 2 * half, y + i / 2 * half]);
            }
        }
    }

    fn density(&mut self, node: NodeId, level: u32) -> f32 {
        if level == LEAF_LEVEL || node == EMPTY {
            return self.forest.leaf(node).count_ones() as f32 / 64.0;
        }
        if let Some(&known) = self.known.get(&node) {
            return known;
        }
        let sum: f32 = self
            .forest
            .children(node)
            .into_iter()
            .map(|child| self.density(child, level - 1))
            .sum();
        let density = (sum / 4.0).max(f32::MIN_POSITIVE);
        self.known.insert(node, density);
        density
    }
}
