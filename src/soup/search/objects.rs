//! The kinds of object that a thread has seen, and their tallies.

use std::collections::BTreeMap;
use std::sync::Arc;

use hashbrown::HashMap;

use super::results::{MAX_SAMPLES, Seed, Tally, UNFINISHED};
use crate::engine::small::{Island, Leaf};
use crate::geometry::Point;
use crate::identify::{Census, Classifier, Fate};
use crate::pattern::rule::BinaryRule;
use crate::simulation::SimulationError;
use crate::sparse;

/// Everything is forgotten between batches once there are this many shapes and kinds.
const MAX_KEPT: usize = 50_000;

struct ObjectKind {
    code: String,
    least_population: u64,
    /// In the present batch: how many there are, and the least numbers of their soups.
    count: u64,
    soups: Vec<u64>,
}

#[derive(Default)]
pub(super) struct Objects {
    kinds: Vec<ObjectKind>,
    kind_of_code: HashMap<String, usize>,
    /// The kind that an island is, if it is one object that needs no other.
    small_shapes: HashMap<[Leaf; 2], Option<usize>>,
    large_shapes: HashMap<[Vec<Point>; 2], Option<usize>>,
    /// The kind of each object in the present soup.
    found: Vec<usize>,
}

impl Objects {
    /// Forgets what has been found in the present soup.
    pub(super) fn start_again(&mut self) {
        self.found.clear();
    }

    /// Adds an island, if it is one object that needs no other. A ship is given with no second phase.
    pub(super) fn add_island(
        &mut self,
        island: &Island,
        rule: &BinaryRule,
        classifier: &mut Classifier,
    ) -> Result<bool, SimulationError> {
        let kind = match island {
            Island::Small { phases, .. } => match self.small_shapes.get(phases) {
                Some(&kind) => kind,
                None => {
                    let kind = self.learn(island, rule, classifier)?;
                    *self.small_shapes.entry(*phases).or_insert(kind)
                }
            },
            Island::Large { phases } => {
                let Point { x, y } = phases[0][0];
                let moved = |cells: &Vec<Point>| {
                    cells.iter().map(|at| Point::new(at.x - x, at.y - y)).collect()
                };
                let shape = phases.each_ref().map(moved);
                match self.large_shapes.get(&shape) {
                    Some(&kind) => kind,
                    None => {
                        let kind = self.learn(island, rule, classifier)?;
                        *self.large_shapes.entry(shape).or_insert(kind)
                    }
                }
            }
        };
        self.found.extend(kind);
        Ok(kind.is_some())
    }

    /// Alone, it must go through the same two phases as it did in company.
    fn learn(
        &mut self,
        island: &Island,
        rule: &BinaryRule,
        classifier: &mut Classifier,
    ) -> Result<Option<usize>, SimulationError> {
        let [even, odd] = [0, 1].map(|phase| island.cells(phase).into_iter().collect());
        let step = |cells, is_odd| sparse::step(cells, &rule.phase(is_odd).into());
        let is_ship = matches!(island, Island::Small { phases: [_, 0], .. });
        if !is_ship && (step(&even, false) != odd || step(&odd, true) != even) {
            return Ok(None);
        }
        Ok(match classifier.census(even.points())?.as_deref() {
            Some([only]) if only.count == 1 => {
                Some(self.kind(&only.object.apgcode, only.object.min_population))
            }
            _ => None,
        })
    }

    fn kind(&mut self, code: &str, least_population: u64) -> usize {
        *self.kind_of_code.entry_ref(code).or_insert_with(|| {
            self.kinds.push(ObjectKind {
                code: code.into(),
                least_population,
                count: 0,
                soups: Vec::new(),
            });
            self.kinds.len() - 1
        })
    }

    pub(super) fn add_census(&mut self, census: &Census) {
        for entry in census {
            let kind = self.kind(&entry.object.apgcode, entry.object.min_population);
            self.found.extend((0..entry.count).map(|_| kind));
        }
    }

    /// Gives the lifespan, if there is one. With no fate, the whole soup is unfinished.
    pub(super) fn add_fate(&mut self, fate: Option<Fate>) -> Option<u64> {
        let Some(fate) = fate.filter(|fate| fate.engines.iter().all(Option::is_some)) else {
            self.found = vec![self.kind(UNFINISHED, 0)];
            return None;
        };
        self.add_census(&fate.census);
        for code in fate.engines.iter().flatten() {
            let kind = self.kind(code, 0);
            self.found.push(kind);
        }
        fate.lifespan
    }

    pub(super) fn is_unfinished(&self) -> bool {
        self.found.first().is_some_and(|&kind| self.kinds[kind].code == UNFINISHED)
    }

    /// Of the present soup, with each object in its smallest phase.
    pub(super) fn population(&self) -> u64 {
        self.found.iter().map(|&kind| self.kinds[kind].least_population).sum()
    }

    /// Counts what has been found as the soup with this number.
    pub(super) fn count_as(&mut self, number: u64) {
        for &kind in &self.found {
            let ObjectKind { count, soups, .. } = &mut self.kinds[kind];
            *count += 1;
            if soups.get(MAX_SAMPLES - 1).is_none_or(|&last| number < last)
                && let Err(place) = soups.binary_search(&number)
            {
                soups.insert(place, number);
                soups.truncate(MAX_SAMPLES);
            }
        }
    }

    pub(super) fn take_tallies(&mut self, root: &Arc<str>) -> BTreeMap<String, Tally> {
        let tallies = self.kinds.iter_mut().filter(|kind| kind.count > 0).map(|kind| {
            let samples =
                kind.soups.drain(..).map(|number| Seed { root: root.clone(), number }).collect();
            (kind.code.clone(), Tally { count: std::mem::take(&mut kind.count), samples })
        });
        let tallies = tallies.collect();
        if self.small_shapes.len() + self.large_shapes.len() + self.kinds.len() > MAX_KEPT {
            *self = Self::default();
        }
        tallies
    }
}
