//! Comparing, identifying and finding. Results cross over as the library's own JSON.

use std::sync::Arc;

use life_sparse::analysis::{self, IdentifyOptions};
use life_sparse::render::Still;
use pyo3::prelude::*;

use crate::errors::{not_drawn, not_found, stopped};
use crate::files::Document;
use crate::pattern::Pattern;
use crate::pictures::{Image, Style, comparison};
use crate::values::Int;
use crate::work::Limits;

/// The JSON, the report, and the cells that were born and that died.
#[pyfunction]
pub(crate) fn compare(
    py: Python,
    old: &Document,
    new: &Document,
    ignore_position: bool,
) -> PyResult<(String, String, Pattern, Pattern)> {
    let sides = [old.0.clone(), new.0.clone()];
    Limits::default().watch(py, move || {
        let comparison = comparison(&sides, ignore_position);
        let diff = comparison.diff();
        let [old, _] = sides;
        let on_plane =
            old.pattern.with_topology(Default::default()).with_metadata(Default::default());
        let [born, died] = [diff.born(), diff.died()]
            .map(|cells| Pattern(on_plane.clone().with_cells(cells.clone())));
        Ok((comparison.to_json(), comparison.report().to_string(), born, died))
    })
}

/// The JSON and the report.
#[pyfunction]
pub(crate) fn identify(
    py: Python,
    pattern: &Pattern,
    max_generations: Option<Int>,
    limits: &Limits,
) -> PyResult<(String, String)> {
    let mut options = IdentifyOptions::default().simulation(limits.options.clone());
    if let Some(most) = max_generations {
        options = options.max_generations(most.within("max_generations")?);
    }
    let pattern = pattern.0.clone();
    limits.watch(py, move || {
        let identity =
            analysis::identify_with(&pattern, &options).unless_stopped().map_err(stopped)?;
        Ok((identity.to_json_with("", None, true), identity.to_string()))
    })
}

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Matches {
    matches: Arc<analysis::Matches>,
    haystack: life_sparse::Pattern,
}

#[pymethods]
impl Matches {
    #[new]
    fn new(
        py: Python,
        needle: &Pattern,
        haystack: &Pattern,
        generations: Int,
        limits: &Limits,
    ) -> PyResult<Self> {
        let generations = generations.count("generations")?;
        let needle = needle.0.clone();
        let haystack = haystack.0.clone();
        let options = limits.options.clone();
        limits.watch(py, move || {
            let found = analysis::find_first(&needle, &haystack, generations, &options)
                .map_err(not_found)?;
            Ok(Self { matches: found.matches.into(), haystack: found.pattern })
        })
    }

    fn haystack(&self) -> Pattern {
        Pattern(self.haystack.clone())
    }

    fn count(&self) -> Int {
        self.matches.count().into()
    }

    fn listed(&self, py: Python, start: usize, stop: usize) -> PyResult<Vec<Listed>> {
        let matches = Arc::clone(&self.matches);
        Limits::default().watch(py, move || {
            let wanted = matches.iter().take(stop).skip(start);
            Ok(wanted
                .map(|at| (Int(at.x), Int(at.y), at.turn.name(), at.generations.into()))
                .collect())
        })
    }

    fn cells(&self, py: Python) -> PyResult<Pattern> {
        let matches = Arc::clone(&self.matches);
        let haystack = self.haystack.clone();
        Limits::default().watch(py, move || Ok(Pattern(haystack.with_cells(matches.cells()))))
    }

    fn draw(&self, py: Python, style: &Style) -> PyResult<Image> {
        let matches = Arc::clone(&self.matches);
        let haystack = self.haystack.clone();
        let style = style.0.clone();
        Limits::default().watch(py, move || {
            let still = Still::of_matches(&matches, &haystack, &style, &Default::default());
            still.map(Image::from).map_err(not_drawn)
        })
    }
}

/// x, y, turn and phase.
type Listed = (Int, Int, &'static str, Int);
