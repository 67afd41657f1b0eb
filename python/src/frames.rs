//! One simulation, looked at again and again.

use life_sparse::{Count, Simulation};
use pyo3::prelude::*;
use pyo3::types::PyByteArray;

use crate::errors::refused;
use crate::pattern::Pattern;
use crate::values::{Int, Rectangle, bounds_of, rectangle_of};
use crate::work::Limits;

#[pyclass(module = "life_sparse._core")]
pub(crate) struct Frames {
    simulation: Simulation,
    limits: Py<Limits>,
    every: Count,
    /// The generation of the next frame, if there is one, and of the last.
    next: Option<Count>,
    last: Count,
}

impl Frames {
    /// Goes on to the next frame, if there is one, and puts a question to it. If that is
    /// interrupted, the next call makes for the same frame.
    fn next<T: Send>(
        &mut self,
        py: Python,
        ask: impl FnOnce(&Simulation) -> PyResult<T> + Send,
    ) -> PyResult<Option<T>> {
        let Some(target) = &self.next else { return Ok(None) };
        self.limits.get().advance(py, &mut self.simulation, target)?;
        let answer = py.detach(|| ask(&self.simulation))?;
        self.next = (*target < self.last).then(|| (target + &self.every).min(self.last.clone()));
        Ok(Some(answer))
    }
}

#[pymethods]
impl Frames {
    #[new]
    fn new(start: &Pattern, generations: Int, every: Int, limits: Py<Limits>) -> PyResult<Self> {
        let last = start.0.generation() + &generations.count("generations")?;
        let mut simulation = Simulation::with_options(&start.0, &limits.get().options);
        simulation.plan_to_reach(&last);
        let next = Some(start.0.generation().clone());
        Ok(Self { simulation, limits, every: every.count("every")?, next, last })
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
