//! A pattern: making one, asking about it, and making others from it.

use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::PathBuf;

use life_sparse::build::{Combiner, Operation, Piece, Setup, Transform, Warning};
use life_sparse::format::{self, Format};
use life_sparse::{CellSet, Metadata, Simulation, States, Topology, Universe, board};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::refused;
use crate::values::{Int, Rectangle, bounds_of, parsed, rectangle_of, rule_files, texts};
use crate::work::{Limits, on_cells};

/// A tuple takes about 100 bytes.
const MAX_LISTED: u64 = 1 << 24;

/// A result, and what its caller should be warned of.
pub(crate) type Warned<T> = (T, Vec<String>);
type Credit = (Option<String>, Option<String>, Vec<String>);

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Pattern(pub(crate) life_sparse::Pattern);

impl Pattern {
    pub(crate) fn of(cells: CellSet) -> Self {
        Self(life_sparse::Pattern::new(cells))
    }

    fn set_up(&self, setup: Setup) -> PyResult<Warned<Self>> {
        let built = setup.apply(&self.0).map_err(refused)?;
        Ok((Self(built.pattern), texts(built.warnings)))
    }

    fn transformed(&self, py: Python, transform: Transform) -> PyResult<Warned<Self>> {
        let pattern = self.0.clone();
        let built = on_cells(py, pattern.cells().population(), move || {
            transform.apply(&pattern).map_err(refused)
        })?;
        Ok((Self(built.pattern), texts(built.warnings)))
    }
}

#[pymethods]
impl Pattern {
    #[new]
    fn new(cells: Vec<(Int, Int)>) -> PyResult<Self> {
        let point = |(x, y): &(Int, Int)| x.0.to_i64().zip(y.0.to_i64());
        let cells: Option<CellSet> = cells.iter().map(point).collect();
        cells.map(Self::of).ok_or_else(|| refused("a listed cell must have 64-bit coordinates"))
    }

    /// This pattern's rule, on the plane, with the states in some rows.
    fn with_bitmap(&self, py: Python, bytes: &[u8], width: usize) -> Self {
        let rows = bytes.chunks(width.max(1));
        let empty = life_sparse::Pattern::default().with_rule(self.0.rule().clone());
        Self(py.detach(|| match empty.rule().states() {
            2 => empty.with_cells(CellSet::from_bitmap(rows)),
            _ => empty.with_states(States::from_bitmap(rows)),
        }))
    }

    #[staticmethod]
    fn from_board(rows: Vec<Vec<i32>>) -> PyResult<Self> {
        board::to_pattern(&rows).map(Self).map_err(refused)
    }

    fn to_bitmap<'py>(
        &self,
        py: Python<'py>,
        window: Rectangle,
    ) -> PyResult<Bound<'py, PyByteArray>> {
        let window = bounds_of(window)?;
        let bytes = py.detach(|| self.0.states().to_bitmap(&window)).map_err(refused)?;
        Ok(PyByteArray::new(py, &bytes))
    }

    fn cells(&self) -> PyResult<Vec<(i64, i64)>> {
        if self.0.cells().population() > MAX_LISTED.into() {
            return Err(refused("too many cells to list: the limit is 2^24"));
        }
        Ok(self.0.cells().points().map_err(refused)?.map(|cell| (cell.x, cell.y)).collect())
    }

    fn population(&self) -> Int {
        self.0.cells().population().into()
    }

    fn state_counts(&self) -> Vec<(u8, Int)> {
        self.0.states().counts().into_iter().map(|(state, count)| (state, count.into())).collect()
    }

    fn rule_states(&self) -> usize {
        self.0.rule().states()
    }

    /// Its states and rule as macrocell that needs no rule file.
    fn portable_text(&self) -> PyResult<String> {
        let rule = self.0.rule();
        let bare = life_sparse::Pattern::default()
            .with_rule(rule.clone())
            .with_states(self.0.states().clone());
        let text = format::write(&bare, Format::Macrocell).map_err(refused)?;
        Ok(match rule.file().and(rule.definition()) {
            Some(definition) => format!("{text}@RULE {rule}\n{definition}"),
            None => text,
        })
    }

    fn generation(&self) -> Int {
        self.0.generation().clone().into()
    }

    fn bounds(&self) -> Option<Rectangle> {
        self.0.cells().bounds().map(rectangle_of)
    }

    fn rule(&self) -> String {
        self.0.rule().to_string()
    }

    fn grid(&self) -> Option<String> {
        self.0.topology().suffix()
    }

    fn grid_bounds(&self) -> Option<Rectangle> {
        self.0.topology().rectangle().map(rectangle_of)
    }

    fn credit(&self) -> Credit {
        let Metadata { name, author, comments, .. } = self.0.metadata().clone();
        (name, author, comments)
    }

    fn contains(&self, x: Int, y: Int) -> bool {
        self.0.cells().translated(-x.0, -y.0).contains((0, 0).into())
    }

    fn equals(&self, py: Python, other: &Self) -> PyResult<bool> {
        let (ours, theirs) = (self.0.clone(), other.0.clone());
        on_cells(py, ours.cells().population(), move || {
            Ok(ours.universe() == theirs.universe() && ours.states() == theirs.states())
        })
    }

    fn digest(&self) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.0.universe(), self.0.states()).hash(&mut hasher);
        hasher.finish()
    }

    fn run(&self, py: Python, generations: Int, limits: &Limits) -> PyResult<Self> {
        let target = self.0.generation() + &generations.count("generations")?;
        let mut simulation = Simulation::with_options(&self.0, &limits.options);
        limits.advance(py, &mut simulation, &target)?;
        Ok(Self(py.detach(|| simulation.pattern())))
    }

    /// The grid stays as it is unless the rule has a colon.
    fn with_rule(&self, rule: &str, rules: Option<PathBuf>) -> PyResult<Warned<Self>> {
        let universe = Universe::parse_with(rule, &rule_files(rules))
            .map_err(|error| refused(format!("{rule:?}: {error}")))?;
        let grid = if rule.contains(':') { universe.topology() } else { self.0.topology() };
        self.set_up(Setup::default().rule(universe.rule().clone()).grid(*grid))
    }

    fn with_grid(&self, grid: Option<&str>) -> PyResult<Warned<Self>> {
        self.set_up(Setup::default().grid(grid.map_or(Ok(Topology::PLANE), parsed)?))
    }

    fn with_edges(&self, rows: Int, columns: Int, wrap: bool) -> PyResult<Warned<Self>> {
        let (rows, columns) = (rows.within("rows")?, columns.within("columns")?);
        let grid = if wrap {
            Topology::torus(rows, columns).ok_or_else(|| refused("a torus needs a cell"))?
        } else {
            Topology::walled(rows, columns)
        };
        self.set_up(Setup::default().grid(grid))
    }

    fn with_generation(&self, generation: Int) -> PyResult<Self> {
        Ok(Self(self.0.clone().with_generation(generation.count("generation")?)))
    }

    fn with_credit(&self, credit: Credit) -> Self {
        let mut metadata = Metadata::default();
        (metadata.name, metadata.author, metadata.comments) = credit;
        Self(self.0.clone().with_metadata(metadata))
    }

    fn turned(&self, py: Python, turn: &str) -> PyResult<Warned<Self>> {
        self.transformed(py, Transform::default().turn(parsed(turn)?))
    }

    fn moved(&self, py: Python, dx: Int, dy: Int) -> PyResult<Warned<Self>> {
        self.transformed(py, Transform::default().shift(dx.0, dy.0))
    }

    fn cropped(&self, py: Python, window: Rectangle) -> PyResult<Warned<Self>> {
        self.transformed(py, Transform::default().crop(bounds_of(window)?))
    }

    fn combined(&self, py: Python, other: &Self, operator: char) -> PyResult<Warned<Self>> {
        let operation = match operator {
            '|' => Operation::Or,
            '&' => Operation::And,
            '^' => Operation::Xor,
            _ => Operation::Minus,
        };
        let cells = self.0.cells().population() + other.0.cells().population();
        let pieces = [self, other].map(|pattern| Piece::new(pattern.0.clone()));
        let combiner = Combiner::default().operation(operation);
        let mut built = on_cells(py, cells, move || combiner.combine(&pieces).map_err(refused))?;
        // Sets are expected to overlap.
        built.warnings.retain(|warning| !matches!(warning, Warning::Overlap(..)));
        Ok((Self(built.pattern), texts(built.warnings)))
    }
}
