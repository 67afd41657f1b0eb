//! The questions that a soup search asks, with a memory of the shapes that it has met.

use super::ash::ShapeCache;
use super::growth::emitter::MAX_SIMPLE_PERIOD;
use super::growth::linear;
use super::history::{Answer, Stepper, sorted};
use super::report::describe::census;
use super::report::{Census, Identity};
use super::steps::{Budget, Finding, ShortSteps};
use crate::engine::Interrupt;
use crate::geometry::Point;
use crate::pattern::rule::BinaryRule;
use crate::simulation::Options;

/// What some cells come to in the end.
pub(crate) struct Fate {
    pub(crate) census: Census,
    /// The code of each engine that grows for ever, if it has one.
    pub(crate) engines: Vec<Option<String>>,
    /// When they settle or vanish, if they do.
    pub(crate) lifespan: Option<u64>,
}

/// All cells are on the plane, at an even generation.
pub(crate) struct Classifier {
    rule: BinaryRule,
    interrupt: Interrupt,
    cache: ShapeCache,
}

impl Classifier {
    pub(crate) fn new(rule: BinaryRule, options: &Options) -> Self {
        let (monitor, interrupt) = options.watch();
        let cache = ShapeCache::new(&options.clone().monitor(&monitor));
        Self { rule, interrupt, cache }
    }

    /// The census of cells that have settled already, if they have.
    pub(crate) fn census(&mut self, cells: Vec<Point>) -> Answer<Census> {
        let stepper = Stepper::new(self.rule, &self.interrupt);
        let ash = self.cache.take_apart(&sorted(cells.into_iter()), stepper, MAX_SIMPLE_PERIOD)?;
        Ok(ash.has_settled(stepper).then(|| census(&ash.objects, stepper, 0)))
    }

    /// Runs the cells to their end, unless that takes more generations than given, or more cells
    /// summed over the generations.
    pub(crate) fn fate(&mut self, cells: &[Point], generations: u64, effort: u64) -> Answer<Fate> {
        let stepper = Stepper::new(self.rule, &self.interrupt);
        let mut search =
            ShortSteps::new(&stepper.pattern(cells), &self.cache, stepper).in_parts().thorough();
        let budget = Budget { generations, effort, population: u64::MAX };
        let ended =
            |census, lifespan| Fate { census, engines: Vec::new(), lifespan: Some(lifespan) };
        loop {
            return Ok(match search.run(&budget, &mut self.cache)? {
                Some(Finding::Steady(_)) => continue,
                Some(Finding::Identity(Identity::Dies(lifespan))) => {
                    Some(ended(Census::new(), lifespan))
                }
                Some(Finding::Identity(Identity::Settles(end))) => {
                    Some(ended(end.census, end.lifespan))
                }
                Some(Finding::Growth { proof, steady }) => {
                    let stepper = stepper.later(steady.time);
                    let mut engines = Vec::new();
                    for emitter in &proof.emitters {
                        engines.extend(linear::codes_of_engines(
                            emitter,
                            stepper,
                            &mut self.cache,
                        )?);
                    }
                    Some(Fate {
                        census: census(&proof.objects, stepper, 0),
                        engines,
                        lifespan: None,
                    })
                }
                Some(Finding::Identity(_)) | None => None,
            });
        }
    }
}
