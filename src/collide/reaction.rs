//! Running collisions to their ends, and testing what they leave.

use std::panic::resume_unwind;
use std::sync::{Mutex, PoisonError};
use std::thread;

use super::contacts::neighbourhoods;
use super::{CollideError, Outcome};
use crate::find::{FindError, find};
use crate::identify::{Census, CensusEntry, Classifier, Fate, Object, Points, points_of};
use crate::pattern::Pattern;
use crate::pattern::rule::{BinaryRule, CENTRE};
use crate::simulation::{Options, Simulation, SimulationError};

/// A reaction is given up after this many generations, or cells summed over its generations.
const MAX_GENERATIONS: u64 = 30_000;
const MAX_EFFORT: u64 = 50_000_000;

/// What a collision must leave, to be kept.
pub(super) struct Filter<'a> {
    pub(super) product: Option<Product>,
    pub(super) survivor: Option<&'a Object>,
}

/// A pattern that the ash should hold, and the objects that it is.
pub(super) struct Product {
    pattern: Pattern,
    objects: Census,
}

impl Product {
    pub(super) fn new(
        object: &Object,
        rule: BinaryRule,
        options: &Options,
    ) -> Result<Self, SimulationError> {
        let cells = &object.phases[0];
        let mut runner = Runner::new(rule, options);
        let fate = runner.classifier.fate(cells, MAX_GENERATIONS, MAX_EFFORT)?;
        Ok(Self {
            pattern: runner.pattern(cells),
            objects: fate.map(|fate| fate.census).unwrap_or_default(),
        })
    }
}

pub(super) struct Verdict {
    pub(super) settles: bool,
    /// The outcome, if it passes the filter.
    pub(super) kept: Option<Outcome>,
}

/// A verdict on each start, in order. Each thread takes the next that no other has.
pub(super) fn run_all(
    starts: &[Points],
    filter: &Filter,
    rule: BinaryRule,
    options: &Options,
) -> Result<Vec<Verdict>, CollideError> {
    let waiting = Mutex::new(starts.iter().enumerate());
    let next = || waiting.lock().unwrap_or_else(PoisonError::into_inner).next();
    let work = || -> Result<Vec<(usize, Verdict)>, CollideError> {
        let mut runner = Runner::new(rule, options);
        std::iter::from_fn(next)
            .map(|(index, start)| Ok((index, runner.run(start, filter)?)))
            .collect()
    };
    let mut verdicts = thread::scope(|scope| {
        let threads = options.thread_count().min(starts.len());
        let helpers: Vec<_> = (1..threads)
            .map_while(|_| thread::Builder::new().spawn_scoped(scope, work).ok())
            .collect();
        let mut verdicts = work()?;
        for helper in helpers {
            verdicts.extend(helper.join().unwrap_or_else(|panic| resume_unwind(panic))?);
        }
        Ok::<_, CollideError>(verdicts)
    })?;
    verdicts.sort_unstable_by_key(|&(index, _)| index);
    Ok(verdicts.into_iter().map(|(_, verdict)| verdict).collect())
}

struct Runner<'a> {
    classifier: Classifier,
    rule: BinaryRule,
    options: &'a Options,
}

impl<'a> Runner<'a> {
    fn new(rule: BinaryRule, options: &'a Options) -> Self {
        Self { classifier: Classifier::new(rule, options), rule, options }
    }

    fn run(&mut self, start: &Points, filter: &Filter) -> Result<Verdict, CollideError> {
        let fate = self.classifier.fate(start, MAX_GENERATIONS, MAX_EFFORT)?;
        let Some(Fate { census, lifespan: Some(lifespan), .. }) = fate else {
            let outcome = if fate.is_some() { Outcome::Grows } else { Outcome::Unsettled };
            let keeps_all = filter.product.is_none() && filter.survivor.is_none();
            return Ok(Verdict { settles: false, kept: keeps_all.then_some(outcome) });
        };
        let makes = |product| self.makes(product, start, (&census, lifespan));
        let spares = |object| self.spares(object, start, lifespan);
        let passes = filter.product.as_ref().map_or(Ok(true), makes)?
            && filter.survivor.map_or(Ok(true), spares)?;
        Ok(Verdict { settles: true, kept: passes.then_some(Outcome::Settles { census, lifespan }) })
    }

    fn pattern(&self, cells: &Points) -> Pattern {
        Pattern::new(cells.iter().copied().collect()).with_rule(self.rule.into())
    }

    /// Whether the ash has a product's objects, and if there are several, as they lie in it.
    fn makes(
        &self,
        product: &Product,
        start: &Points,
        (ash, lifespan): (&Census, u64),
    ) -> Result<bool, CollideError> {
        let is_in_ash = |wanted: &CensusEntry| {
            ash.iter().any(|made| {
                made.object.apgcode == wanted.object.apgcode && made.count >= wanted.count
            })
        };
        let has_objects = product.objects.iter().all(is_in_ash);
        if !has_objects || product.objects.iter().map(|entry| entry.count).sum::<u64>() == 1 {
            return Ok(has_objects);
        }
        let settled = self.pattern(start).advanced(lifespan, self.options)?;
        match find(&product.pattern, &settled, self.options) {
            Ok(matches) => Ok(!matches.count().is_zero()),
            Err(FindError::Simulation(stop)) => Err(stop.into()),
            Err(_) => Err(CollideError::TooLarge),
        }
    }

    /// Whether an object goes on in the end just as it would have alone, with nothing touching it.
    fn spares(
        &self,
        object: &Object,
        start: &Points,
        lifespan: u64,
    ) -> Result<bool, SimulationError> {
        let mut simulation = Simulation::with_options(&self.pattern(start), self.options);
        simulation.advance(lifespan)?;
        for time in lifespan as i64..lifespan as i64 + object.period() {
            let cells = points_of(simulation.cells());
            let is_as_alone =
                |&(place, alone)| cells.binary_search(&place).is_ok() == (alone & CENTRE != 0);
            if !neighbourhoods(&Vec::from_iter(object.at(time))).iter().all(is_as_alone) {
                return Ok(false);
            }
            simulation.advance(1)?;
        }
        Ok(true)
    }
}
