//! The order in which the questions are asked, the cheapest first.

use super::ash::ShapeCache;
use super::growth::{self, Proof, linear};
use super::history::{Answer, Stepper, points_of};
use super::report::describe::census;
use super::report::{Emitter, Growth, Identity, Order, Undecided};
use super::steps::{Budget, Finding, ShortSteps};
use super::survey::{self, Survey, SurveyEnd};
use super::{DEFAULT_MAX_GENERATIONS, IdentifyOptions, period, periodic};
use crate::pattern::Pattern;
use crate::pattern::rule::BinaryRule;
use crate::simulation::SimulationError;

/// How far long steps go unless `max_generations` is set.
const DEFAULT_HORIZON: u64 = 1 << 21;
/// Short steps stop once the populations seen add up to this much for each generation allowed.
const MEAN_POPULATION: u64 = 10_000;
/// The first short steps stop at this sum, or when the population has doubled and gained this much.
const FIRST_EFFORT: u64 = 60_000_000;
const FIRST_GAIN: u64 = 3000;
/// The sum for the short steps that look for the period of linear growth.
const LINEAR_EFFORT: u64 = 200_000_000;
/// Steady growth that is not proved at this many looks is left to the long steps.
const MAX_PROOFS: usize = 3;

/// Keeps `learned` up to date, for when there is no answer.
pub(crate) fn identify(
    pattern: &Pattern,
    rule: BinaryRule,
    options: &IdentifyOptions,
    learned: &mut Undecided,
) -> Answer<Identity> {
    let (monitor, interrupt) = options.simulation.watch();
    let mut cache = ShapeCache::new(&options.simulation.clone().monitor(&monitor));
    let generations = options.max_generations.unwrap_or(DEFAULT_MAX_GENERATIONS);
    let effort = generations.max(DEFAULT_MAX_GENERATIONS).saturating_mul(MEAN_POPULATION);
    let population = pattern.cells().population().to_u64().unwrap_or(u64::MAX);
    let first = Budget {
        generations: generations.min(DEFAULT_MAX_GENERATIONS),
        effort: FIRST_EFFORT,
        population: population.saturating_mul(2).saturating_add(FIRST_GAIN),
    };
    let stepper = Stepper::new(rule, &interrupt).at(pattern);
    let mut search = ShortSteps::new(pattern, &cache, stepper);
    let mut stage = Stage { cache: &mut cache, stepper };
    let found = stage.short_steps(&mut search, &first, MAX_PROOFS, None);
    search.add_to(learned);
    if !matches!(found, Ok(None)) {
        return found;
    }

    let horizon = options.max_generations.unwrap_or(DEFAULT_HORIZON);
    let survey = survey::run(pattern, horizon, &stage.cache.options, learned)?;
    match (survey.ending, survey.order()) {
        (SurveyEnd::Repeats { period, shift }, _) => {
            let options = &stage.cache.options;
            return periodic::identify(pattern, period, shift, stepper, options).map(Some);
        }
        (_, Some(Order::Linear)) => return stage.linear_growth(pattern, &survey).map(Some),
        // Growth of no steady order that was not followed to the end may be a large methuselah's.
        (SurveyEnd::TooTangled, Some(Order::Other)) | (_, None) => {}
        (_, Some(order)) => return Ok(Some(Identity::Grows(survey.growth(order)))),
    }
    if survey.is_spreading()
        && let Some(gun) = stage.long_period_gun(pattern, &survey)?
    {
        return Ok(Some(gun));
    }

    let mut search = ShortSteps::new(pattern, stage.cache, stepper).thorough();
    let rest = Budget { generations, effort, population: u64::MAX };
    let found = stage.short_steps(&mut search, &rest, usize::MAX, None);
    search.add_to(learned);
    learned.too_large = found.is_ok() && search.generation() < generations;
    found
}

struct Stage<'a> {
    cache: &'a mut ShapeCache,
    stepper: Stepper<'a>,
}

impl Stage<'_> {
    /// Follows a search for as long as its budget lasts, or until it has failed at so many proofs.
    /// With a survey, only growth counts, and steady growth that the survey bears out is enough.
    fn short_steps(
        &mut self,
        search: &mut ShortSteps,
        budget: &Budget,
        proofs: usize,
        survey: Option<&Survey>,
    ) -> Answer<Identity> {
        for _ in 0..proofs {
            let (steady, is_proved) = match search.run(budget, self.cache)? {
                Some(Finding::Identity(identity)) => {
                    return Ok(Some(identity).filter(|_| survey.is_none()));
                }
                Some(Finding::Growth { proof, steady }) if proof.emitters.len() == 1 => {
                    return self.gun_or_puffer(&proof, search.stepper_at(steady.time)).map(Some);
                }
                Some(Finding::Growth { steady, .. }) => (steady, true),
                Some(Finding::Steady(steady)) => (steady, false),
                None => break,
            };
            let mut growth = match survey {
                Some(survey) if is_proved || survey.confirms(&steady) => {
                    survey.growth(Order::Linear)
                }
                None if is_proved => {
                    Growth::seen(Order::Linear, steady.time as u64, steady.population().into())
                }
                _ => continue,
            };
            (growth.period, growth.cells_per_period) =
                steady.gain().map(|gain| (steady.period() as u64, gain)).unzip();
            growth.is_proved = is_proved;
            return Ok(Some(Identity::Grows(growth)));
        }
        Ok(None)
    }

    /// Looks for the period at a late generation, when the growth is most likely steady.
    fn linear_growth(
        &mut self,
        pattern: &Pattern,
        survey: &Survey,
    ) -> Result<Identity, SimulationError> {
        let mut search = ShortSteps::new(&survey.late, self.cache, self.stepper).in_parts();
        let generations = DEFAULT_MAX_GENERATIONS.min(survey.generation());
        let budget = Budget { generations, effort: LINEAR_EFFORT, population: u64::MAX };
        let found = match self.short_steps(&mut search, &budget, MAX_PROOFS, Some(survey))? {
            None => self.long_period_gun(pattern, survey)?,
            found => found,
        };
        Ok(found.unwrap_or_else(|| Identity::Grows(survey.growth(Order::Linear))))
    }

    /// A gun stays about where it began, so its period is that of the cells there.
    fn long_period_gun(&mut self, pattern: &Pattern, survey: &Survey) -> Answer<Identity> {
        let Some(home) = pattern.cells().bounds() else { return Ok(None) };
        let late = &survey.late;
        let stepper = self.stepper.at(late);
        let Some(period) =
            period::of_window(late, &home, survey.generation(), &self.cache.options)?
        else {
            return Ok(None);
        };
        match growth::prove_from_gains(
            &points_of(late.cells()),
            period as usize,
            stepper,
            self.cache,
        )? {
            Some(proof) if proof.emitters.len() == 1 => {
                self.gun_or_puffer(&proof, stepper).map(Some)
            }
            _ => Ok(None),
        }
    }

    fn gun_or_puffer(&self, proof: &Proof, stepper: Stepper) -> Result<Identity, SimulationError> {
        let emitter = &proof.emitters[0];
        let emits = census(&emitter.output, stepper, emitter.period as i64);
        let described = Emitter {
            period: emitter.period as u64,
            displacement: emitter.shift,
            cells_per_period: emits
                .iter()
                .map(|entry| entry.count * entry.object.min_population)
                .sum(),
            apgcode: linear::code(&emitter.cells, emitter, stepper, &self.cache.options)?,
            emits,
        };
        Ok(if emitter.shift == (0, 0) {
            Identity::Gun(described)
        } else {
            Identity::Puffer(described)
        })
    }
}
