//! Searching for collisions and for predecessors.

use std::sync::Arc;

use life_sparse::analysis::{
    self, CollideError, CollideOptions, PredecessorError, PredecessorOptions,
};
use pyo3::prelude::*;

use crate::errors::{not_drawn, refused, stopped};
use crate::pattern::Pattern;
use crate::pictures::{Image, Style};
use crate::values::Int;
use crate::work::Limits;

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Collisions(Arc<analysis::Collisions>);

#[pymethods]
impl Collisions {
    #[new]
    fn new(
        py: Python,
        first: &Pattern,
        second: &Pattern,
        makes: Option<&Pattern>,
        survives: bool,
        limits: &Limits,
    ) -> PyResult<Self> {
        let mut options =
            CollideOptions::default().survives(survives).simulation(limits.options.clone());
        if let Some(product) = makes {
            options = options.makes(product.0.clone());
        }
        let [first, second] = [first, second].map(|piece| piece.0.clone());
        limits.watch(py, move || match analysis::collide(&first, &second, &options) {
            Ok(found) => Ok(Self(found.into())),
            Err(CollideError::Simulation(stop)) => Err(stopped(stop)),
            Err(error) => Err(refused(error)),
        })
    }

    fn json(&self, py: Python) -> String {
        py.detach(|| self.0.to_json([None, None]))
    }

    fn patterns(&self, py: Python) -> Vec<Pattern> {
        py.detach(|| self.0.list.iter().map(|collision| Pattern(collision.pattern())).collect())
    }

    fn sheet(&self, py: Python) -> Pattern {
        Pattern(py.detach(|| self.0.sheet()))
    }

    fn draw(&self, py: Python, style: &Style) -> PyResult<Image> {
        py.detach(|| self.0.picture(&style.0)).map(Image::from).map_err(not_drawn)
    }
}

/// What was found, and whether the pattern is an orphan.
#[pyfunction]
pub(crate) fn predecessor(
    py: Python,
    pattern: &Pattern,
    generations: Int,
    margin: Option<Int>,
    limits: &Limits,
) -> PyResult<(Option<Pattern>, bool)> {
    let mut options = PredecessorOptions::default().generations(generations.within("generations")?);
    if let Some(margin) = margin {
        options = options.margin(margin.within("margin")?);
    }
    let options = options.simulation(limits.options.clone());
    let pattern = pattern.0.clone();
    limits.watch(py, move || match analysis::predecessor(&pattern, &options) {
        Ok(answer) => Ok((answer.pattern.map(Pattern), answer.is_orphan)),
        Err(PredecessorError::Simulation(stop)) => Err(stopped(stop)),
        Err(error) => Err(refused(error)),
    })
}
