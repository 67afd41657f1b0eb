//! Soups, and their census.

use std::path::PathBuf;
use std::sync::{Arc, Mutex, PoisonError};

use life_sparse::analysis;
use life_sparse::search;
use pyo3::prelude::*;

use crate::errors::{not_kept, not_searched, refused};
use crate::pattern::Pattern;
use crate::values::{Int, parsed};
use crate::work::Limits;

#[pyfunction]
pub(crate) fn soup(
    py: Python,
    rows: Int,
    columns: Int,
    density: f64,
    seed: Int,
) -> PyResult<Pattern> {
    let (rows, columns) = (rows.within("rows")?, columns.within("columns")?);
    let seed = seed.within("seed")?;
    py.detach(|| analysis::soup(rows, columns, density, seed)).map(Pattern::of).map_err(refused)
}

#[pyfunction]
pub(crate) fn random_root() -> String {
    search::random_root()
}

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Results(search::Results);

#[pymethods]
impl Results {
    #[new]
    fn new(json: &[u8]) -> PyResult<Self> {
        search::Results::read_from(json).map(Self).map_err(refused)
    }

    fn to_json(&self) -> String {
        self.0.to_json()
    }

    fn report(&self) -> String {
        self.0.to_string()
    }

    fn soups(&self) -> u64 {
        self.0.soups()
    }

    #[staticmethod]
    fn load(path: PathBuf) -> PyResult<Self> {
        search::Results::load(path).map(Self).map_err(not_kept)
    }

    fn soup(&self, seed: &str) -> Pattern {
        Pattern(self.0.soup(seed))
    }

    fn merged(&self, others: Vec<Py<Self>>) -> PyResult<Self> {
        let mut sum = self.0.clone();
        others.iter().try_for_each(|other| sum.merge(&other.get().0)).map_err(refused)?;
        Ok(Self(sum))
    }
}

/// A file of results, which is locked until it is closed.
#[pyclass(module = "life_sparse._core")]
pub(crate) struct Checkpoint(Option<search::Checkpoint>);

#[pymethods]
impl Checkpoint {
    #[new]
    fn new(path: PathBuf) -> PyResult<Self> {
        Ok(Self(Some(search::Checkpoint::open(path).map_err(not_kept)?)))
    }

    fn results(&self) -> PyResult<Option<Results>> {
        Ok(self.file()?.results().map_err(not_kept)?.map(Results))
    }

    fn save(&self, results: &Results) -> PyResult<()> {
        self.file()?.save(&results.0).map_err(not_kept)
    }

    fn close(&mut self) {
        self.0 = None;
    }
}

impl Checkpoint {
    fn file(&self) -> PyResult<&search::Checkpoint> {
        self.0.as_ref().ok_or_else(|| refused("the file is closed"))
    }
}

/// A search, whose results so far can be had while it runs and after it is stopped.
#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Search {
    search: search::Search,
    latest: Arc<Mutex<search::Results>>,
}

/// The first, how many, which shard, and of how many.
type Numbers = (Int, Int, Int, Int);

#[pymethods]
impl Search {
    #[new]
    fn new(
        py: Python,
        root: String,
        numbers: Numbers,
        rule: &str,
        symmetry: &str,
        earlier: Option<&Results>,
    ) -> PyResult<Self> {
        let (first, soups, shard, shards) = numbers;
        let search = search::Search::new(root)
            .first(first.within("first")?)
            .soups(soups.within("soups")?)
            .shard(shard.within("shard")?, shards.within("shard")?)
            .rule(parsed(rule)?)
            .symmetry(parsed(symmetry)?);
        let earlier = earlier.map(|results| results.0.clone());
        let results = py.detach(|| search.start(earlier)).map_err(not_searched)?;
        Ok(Self { search, latest: Arc::new(results.into()) })
    }

    fn results(&self) -> Results {
        Results(self.latest.lock().unwrap_or_else(PoisonError::into_inner).clone())
    }

    fn finish(&self, py: Python, limits: &Limits) -> PyResult<()> {
        let search = self.search.clone().simulation(limits.options.clone());
        let mut results = self.results().0;
        let latest = Arc::clone(&self.latest);
        limits.watch(py, move || {
            let publish = |now: &search::Results| {
                latest.lock().unwrap_or_else(PoisonError::into_inner).clone_from(now);
            };
            let outcome = search.finish(&mut results, |now, _| publish(now));
            publish(&results);
            outcome.map_err(not_searched)
        })
    }
}
