//! Sampling cells onto a grid of squares.

use num_bigint::BigInt;

use crate::cells::{CellSet, Densities, DensityGrid, Forest, LEAF_LEVEL, Root, States};
use crate::geometry::{Bounds, Coordinate, Count};
use crate::simulation::Simulation;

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
        let level = zoom + (columns.max(rows) + 1).next_power_of_two().ilog2().max(LEAF_LEVEL + 1);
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
        // What has moved past the last sample is counted in it.
        let mut grid = DensityGrid::blank(corner.clone(), [columns + 1, rows + 1], zoom);
        grid.add_tree(
            &forest,
            &Root { id: root, level, origin: corner },
            &mut Densities::default(),
        );
        let mut densities = vec![0.0; columns * rows];
        for (y, row) in grid.densities.chunks(columns + 1).enumerate() {
            for (x, density) in row.iter().enumerate().filter(|(_, density)| **density > 0.0) {
                densities[y.min(rows - 1) * columns + x.min(columns - 1)] += density;
            }
        }
        Self { columns, rows, densities }
    }

    /// Samples the present generation from the engine's own tree, where it has one. The time follows
    /// the samples, however large the pattern. From a zoom of 3 up, cells can be half a sample out.
    pub fn of_simulation(simulation: &Simulation, view: &Viewport) -> Self {
        Self::filled(view, |grid| simulation.sample(grid, &view.bounds()))
    }

    /// As [`of_simulation`](Self::of_simulation), for a set.
    pub(super) fn of_tree(cells: &CellSet, view: &Viewport) -> Self {
        Self::filled(view, |grid| grid.add_cells(cells))
    }

    fn filled(view: &Viewport, fill: impl FnOnce(&mut DensityGrid)) -> Self {
        let [columns, rows] = [view.columns, view.rows].map(usize::from);
        let mut grid = DensityGrid::blank(view.bounds().first(), [columns, rows], view.zoom.into());
        fill(&mut grid);
        Self { columns, rows, densities: grid.densities }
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
