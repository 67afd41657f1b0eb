//! One simulation, looked at again and again.

use std::sync::{Arc, Mutex, PoisonError};

use life_sparse::{Count, Simulation};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::{refused, stopped};
use crate::pattern::Pattern;
use crate::values::{Int, Rectangle, bounds_of, rectangle_of};
use crate::work::{Limits, is_quick};

#[pyclass(module = "life_sparse._core")]
pub(crate) struct Frames {
    simulation: Arc<Mutex<Simulation>>,
    limits: Py<Limits>,
    every: Count,
    /// The generation of the next frame, if there is one, and of the last.
    next: Option<Count>,
    last: Count,
    /// At least the population of the latest frame.
    cells: Count,
}

impl Frames {
    /// Goes on to the next frame, if there is one, and puts a question to it. If that is
    /// interrupted, the next call makes for the same frame.
    fn next<T: Send + 'static>(
        &mut self,
        py: Python,
        ask: impl FnOnce(&Simulation) -> PyResult<T> + Send + 'static,
    ) -> PyResult<Option<T>> {
        let Some(target) = self.next.clone() else { return Ok(None) };
        let following =
            (target < self.last).then(|| (&target + &self.every).min(self.last.clone()));
        let (simulation, last) = (Arc::clone(&self.simulation), self.last.clone());
        let work = move || {
            let mut simulation = simulation.lock().unwrap_or_else(PoisonError::into_inner);
            advance(&mut simulation, &target, &last)?;
            Ok((ask(&simulation)?, most_cells(&simulation)))
        };
        let (answer, cells) =
            self.limits.get().perform(py, is_quick(&self.cells, &self.every), work)?;
        (self.cells, self.next) = (cells, following);
        Ok(Some(answer))
    }
}

/// Sampling tells the choice of engine how far the whole run goes. The first sample is the present.
fn advance(simulation: &mut Simulation, target: &Count, last: &Count) -> PyResult<()> {
    let [step, in_all] = [target, last].map(|end| end.saturating_sub(simulation.generation()));
    let wanted = if step.is_zero() { 1 } else { 2 };
    let mut samples = simulation.samples(in_all, step);
    (0..wanted).try_for_each(|_| samples.advance().map(drop)).map_err(stopped)
}

/// On a small grid, counting would cost as much as the step.
fn most_cells(simulation: &Simulation) -> Count {
    let area = simulation.topology().rectangle().map(|grid| grid.width * grid.height);
    area.filter(|area| is_quick(area, &1.into())).unwrap_or_else(|| simulation.population())
}

#[pymethods]
impl Frames {
    #[new]
    fn new(start: &Pattern, generations: Int, every: Int, limits: Py<Limits>) -> PyResult<Self> {
        let simulation = Simulation::with_options(&start.0, &limits.get().options);
        Ok(Self {
            cells: most_cells(&simulation),
            simulation: Arc::new(simulation.into()),
            limits,
            every: every.count("every")?,
            next: Some(start.0.generation().clone()),
            last: start.0.generation() + &generations.count("generations")?,
        })
    }

    fn next_pattern(&mut self, py: Python) -> PyResult<Option<Pattern>> {
        self.next(py, |simulation| Ok(Pattern(simulation.pattern())))
    }

    fn next_bitmap<'py>(
        &mut self,
        py: Python<'py>,
        window: Rectangle,
    ) -> PyResult<Option<Bound<'py, PyByteArray>>> {
        let window = bounds_of(window)?;
        let bytes = self.next(py, move |now| now.to_bitmap(&window).map_err(refused))?;
        Ok(bytes.map(|bytes| PyByteArray::new(py, &bytes)))
    }

    /// The smallest rectangle round all the frames that are left.
    fn hull(&mut self, py: Python) -> PyResult<Option<Rectangle>> {
        let mut hull = None;
        while let Some(bounds) = self.next(py, |now| Ok(now.bounds()))? {
            py.check_signals()?;
            hull = hull.into_iter().chain(bounds).reduce(|a, b| a.hull(&b));
        }
        Ok(hull.map(rectangle_of))
    }
}
