//! Running a pattern in long steps: to find a long period, or to see how it grows.
//!
//! A period is confirmed on cells. An order of growth is only observed, in the populations at the
//! last few powers of two.

use super::history::Shift;
use super::period::{BabySteps, stride};
use super::recurrence::Recurrence;
use super::report::{Growth, Order, Undecided};
use super::steps::Steady;
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// The population is noted this many times between one power of two and the next.
const SAMPLES_A_DOUBLING: u64 = 4;
/// A pattern is no longer looked at for a period once its population or size is this many times
/// what it was, and this much more; or its population that many times less.
const DEPARTED: (f64, f64) = (2.0, 200.0);
/// A growing pattern is given up once its distinct squares have grown by this many: if it has no
/// order yet, and if it has.
const MAX_NEW_SQUARES: [usize; 2] = [40_000, 8000];
/// The late generation is the last with no more cells than this, besides twice the first's.
const LATE_GAIN: f64 = 6000.0;
const LATEST: u64 = 1 << 17;
/// An order is told from the gains in this many doublings, at this generation or after.
const DOUBLINGS: usize = 4;
const EARLIEST_ORDER: u64 = 4096;
/// Growth of no steady order must go on until this generation, or gain this many cells, to be told
/// from a methuselah.
const EARLIEST_OTHER: u64 = 1 << 17;
const MIN_OTHER_GAIN: f64 = 20_000.0;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum SurveyEnd {
    Repeats { period: u64, shift: Shift },
    Horizon,
    TooTangled,
}

pub(crate) struct Survey {
    pub(crate) ending: SurveyEnd,
    /// The pattern at a generation when it is still small enough for short steps.
    pub(crate) late: Pattern,
    late_time: u64,
    /// Generations and their populations, from generation 0.
    samples: Vec<(u64, Count)>,
    is_spreading: bool,
}

fn side(simulation: &Simulation) -> f64 {
    simulation.bounds().map_or(0.0, |bounds| bounds.width.max(bounds.height).to_f64())
}

pub(crate) fn run(
    pattern: &Pattern,
    horizon: u64,
    options: &Options,
    learned: &mut Undecided,
) -> Result<Survey, SimulationError> {
    let mut giant = Simulation::with_options(pattern, options);
    giant.plan_to_reach(&(pattern.generation() + &horizon.into()));
    let first_population = giant.population().to_f64();
    let first_side = side(&giant);
    let samples = vec![(0, giant.population())];
    let mut survey = Survey {
        ending: SurveyEnd::Horizon,
        late: pattern.clone(),
        late_time: 0,
        samples,
        is_spreading: false,
    };
    let mut baby_steps = Some(BabySteps::new(pattern, options));
    let mut time = 0;
    let mut first_squares = None;
    while time < horizon {
        let interval = ((1 << time.max(1).ilog2()) / SAMPLES_A_DOUBLING).max(1);
        let step = if baby_steps.is_some() { stride(time) } else { interval - time % interval }
            .min(horizon - time);
        giant.advance(step)?;
        time += step;
        if let Some(steps) = &mut baby_steps {
            let found = steps.extend(stride(time - step), Simulation::fingerprint)?;
            if let Some(period) = found.or_else(|| steps.lag(&giant.fingerprint(), time)) {
                if let Some(shift) = confirm(pattern, period, options)? {
                    return Ok(Survey { ending: SurveyEnd::Repeats { period, shift }, ..survey });
                }
                // It has become periodic, or has come back out of step, and was not so at first.
                baby_steps = None;
            }
        }
        if !time.is_multiple_of(interval) && time < horizon {
            continue;
        }
        let population = giant.population().to_f64();
        let has_outgrown = |now: f64, first: f64| now > DEPARTED.0 * first + DEPARTED.1;
        let has_grown = has_outgrown(population, first_population);
        survey.is_spreading = has_outgrown(side(&giant), first_side);
        if has_grown || survey.is_spreading || has_outgrown(first_population, population) {
            baby_steps = None;
        }
        survey.samples.push((time, giant.population()));
        learned.add_samples(time, std::iter::once(giant.population()));
        if !time.is_power_of_two() {
            continue;
        } else if time <= LATEST && population <= 2.0 * first_population + LATE_GAIN {
            survey.late = giant.pattern();
            survey.late_time = time;
        } else if has_grown {
            let first_squares =
                *first_squares.get_or_insert_with(|| pattern.cells().distinct_squares());
            let most = MAX_NEW_SQUARES[usize::from(survey.order().is_some())];
            if giant.cells().distinct_squares() > 2 * first_squares + most {
                return Ok(Survey { ending: SurveyEnd::TooTangled, ..survey });
            }
        }
    }
    Ok(survey)
}

fn confirm(
    pattern: &Pattern,
    period: u64,
    options: &Options,
) -> Result<Option<Shift>, SimulationError> {
    let mut simulation = Simulation::with_options(pattern, options);
    simulation.advance(period)?;
    Ok(Recurrence::of(pattern).shift_in(&simulation))
}

impl Survey {
    pub(crate) fn generation(&self) -> u64 {
        self.samples.last().map_or(0, |(time, _)| *time)
    }

    pub(crate) fn is_spreading(&self) -> bool {
        self.is_spreading
    }

    pub(crate) fn growth(&self, order: Order) -> Growth {
        let (generations, population) = self.samples.last().cloned().unwrap_or_default();
        Growth::seen(order, generations, population)
    }

    /// Whether growth that was steady some time after the late generation foretells, exactly, every
    /// population in the last doubling.
    pub(crate) fn confirms(&self, steady: &Steady) -> bool {
        let last = self.samples.iter().filter(|(time, _)| 2 * time >= self.generation());
        self.ending == SurveyEnd::Horizon
            && last.into_iter().all(|(time, population)| {
                let predicted =
                    time.checked_sub(self.late_time).and_then(|time| steady.predict(time));
                predicted.is_some_and(|predicted| predicted == *population)
            })
    }

    pub(crate) fn order(&self) -> Option<Order> {
        let samples: Vec<(u64, f64)> =
            self.samples.iter().map(|(time, cells)| (*time, cells.to_f64())).collect();
        order_of(&samples)
    }
}

/// The mean population in each doubling of the generation, which evens out what oscillates.
fn means(samples: &[(u64, f64)]) -> Vec<f64> {
    let whole = samples.iter().rposition(|(time, _)| time.is_power_of_two()).unwrap_or(0);
    let doublings = samples[..=whole].rchunks_exact(SAMPLES_A_DOUBLING as usize).rev();
    doublings
        .map(|part| part.iter().map(|(_, cells)| cells).sum::<f64>() / part.len() as f64)
        .collect()
}

pub(crate) fn order_of(samples: &[(u64, f64)]) -> Option<Order> {
    let &(_, first) = samples.first()?;
    let &(time, _) = samples.last()?;
    let means = means(samples);
    let recent = means.get(means.len().checked_sub(DOUBLINGS + 1)?..)?;
    let gains: Vec<f64> = recent.windows(2).map(|pair| pair[1] - pair[0]).collect();
    // If the population grows as a power of time, each gain is two to that power times the last.
    let powers: Vec<f64> = gains.windows(2).map(|pair| (pair[1] / pair[0]).log2()).collect();
    let has_power = |power: f64| {
        let mean = powers.iter().sum::<f64>() / powers.len() as f64;
        let last = powers[powers.len() - 1];
        gains[0] > 0.0
            && powers.iter().all(|seen| (seen - power).abs() < 0.35)
            && (mean - power).abs().min((last - power).abs()) < 0.05 * power
    };

    let peak = |part: &[(u64, f64)]| part.iter().map(|&(_, cells)| cells).fold(0.0, f64::max);
    let (earlier, later) =
        samples.split_at(samples.partition_point(|&(then, _)| then <= time >> 6));
    let falls_back = |(index, &(then, cells)): (usize, &(u64, f64))| {
        let before = peak(&samples[..index]);
        then > EARLIEST_ORDER && before > 2.0 * first && cells < 0.6 * before
    };
    let has_gained_much = peak(later) > 2.0 * first + MIN_OTHER_GAIN;
    let is_late_enough = time >= EARLIEST_ORDER || has_gained_much;
    if is_late_enough && !samples.iter().enumerate().any(falls_back) {
        if has_power(1.0) {
            return Some(Order::Linear);
        } else if has_power(2.0) {
            return Some(Order::Quadratic);
        }
    }
    let is_level = |part: &[(u64, f64)]| {
        part.iter().all(|&(_, cells)| cells <= 1.02 * part[0].1 && cells >= 0.98 * part[0].1)
    };
    let has_levelled_off =
        is_level(&samples[samples.partition_point(|&(then, _)| then < time >> 2)..]);
    // A large methuselah gains much too, but less and less.
    let is_still_gaining = gains[DOUBLINGS - 1] > gains[DOUBLINGS - 2].max(0.0);
    let has_gone_on = time >= EARLIEST_OTHER || (has_gained_much && is_still_gaining);
    (has_gone_on && peak(later) > 1.5 * peak(earlier) && !has_levelled_off).then_some(Order::Other)
}
