//! Choosing the engine from how the work is going.
//!
//! The policy is a state machine over plain numbers. [`Policy::next`] says what to do and changes
//! nothing; [`Policy::record`] takes in what came of it.
//!
//! What tiles cost is easy to foresee, from their recent pace (`pace`). An engine that remembers
//! results starts out several times slower, and only trying shows whether it will learn the pattern
//! and leap ahead. So it runs on `trial`, and hands back to tiles if it falls too far behind them.
//! It may lose a share of what tiles have left to do; and where chaos is likely, only a share of what
//! has been spent too. HashLife gives way to StreamLife when most of its work is on streams of
//! spaceships.

mod pace;
#[cfg(test)]
mod tests;
mod trial;

use super::backend::Progress;
use super::costs::{Costs, Nanos};
use super::survey::Survey;
use super::{Engine, SimulationError};
use crate::geometry::Count;
use crate::pattern::universe::Universe;
use pace::{Pace, Trend};
use trial::{Terms, Trial};

/// The engines that remember results, in the order in which they are tried.
const REMEMBERING: [Engine; 2] = [Engine::HashLife, Engine::Stream];

/// A job of no more live cells than this, summed over its generations, stays with the stepper.
const TINY_JOB: f64 = 1024.0;
/// The shortest and longest that an engine runs before it reports.
const MIN_SLICE: Nanos = 20e3;
const MAX_SLICE: Nanos = 50e6;

/// A pattern with this many copies of each square is worth remembering even for a short run.
const MANY_COPIES: f64 = 1.45;
/// Chaos is expected of a pattern with more live cells than this to a square, and no copies.
const NOISY_DENSITY: f64 = 200.0;
/// Nothing is expected of a pattern that has no more squares than this.
const SEED_SQUARES: f64 = 10.0;
/// Such a seed most likely grows for ever once it is this busy on tiles, or has spread further than
/// a methuselah does: to this many squares, and one more in every so many generations.
const BUSY_PACE: Nanos = 1400.0;
const METHUSELAH_SQUARES: f64 = 40.0;
const GENERATIONS_PER_SQUARE: f64 = 65.0;

/// The share of what tiles have left that any trial may lose.
const SHARE_OF_FUTURE: f64 = 0.48;
/// Growth often stops, so it is taken to add at most this share to what they have left, or this much.
const MAX_GROWTH: f64 = 0.5;
const LEAST_MAX_GROWTH: Nanos = 2e6;
/// The share of the work so far that a cautious trial may lose: as a rule, and while the pace on
/// tiles is sustained, which in chaos it seldom is.
const SHARE_OF_PAST: f64 = 0.15;
const SHARE_OF_SUSTAINED_PAST: f64 = 0.35;
/// The first may lose this much besides, which is enough to learn a small gun or spaceship.
const FIRST_ALLOWANCE: Nanos = 600e3;
/// The work so far grows by this factor between trials.
const TRIAL_SPACING: f64 = 3.3;
/// Tiles must have this share of the work so far still to do.
const MUCH_LEFT: f64 = 0.7;

/// What is left to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Remaining {
    pub(super) generations: f64,
    pub(super) threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Count the live cells.
    Count,
    Survey,
    /// Find how much of the engine's recent work went on streams of spaceships.
    SampleWork,
    /// Move the cells to this engine.
    Load(Engine),
    /// Step within this budget.
    Step(Nanos),
    Stop(SimulationError),
}

/// What an [`Action`] came to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Counted(f64),
    Surveyed(Survey),
    Sampled { stream_share: f64 },
    Loaded,
    Stepped(Stepped),
    Failed(SimulationError),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Stepped {
    pub(super) generations: f64,
    /// The length of a step that is still under way.
    pub(super) unfinished: f64,
    pub(super) work: Nanos,
}

impl From<&Progress> for Stepped {
    fn from(progress: &Progress) -> Self {
        let [generations, unfinished] =
            [&progress.generations, &progress.unfinished].map(Count::to_f64);
        Self { generations, unfinished, work: progress.work }
    }
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum State {
    /// Nothing is known yet.
    Starting,
    /// The job is not tiny, and the first real engine is to be picked.
    Choosing,
    Loading(Engine),
    /// The sparse stepper is running.
    Tiny,
    OnTiles(Pace),
    /// A trial is due, unless the pattern has grown too costly to hand over.
    Considering(Pace),
    OnTrial(Trial),
    /// A trial is over its allowance, but the pattern may have grown since tiles were priced.
    Repricing(Trial),
    /// HashLife has much left to do, so its work is sampled for streams.
    Sampling(Trial),
    /// This engine was asked for, or is the only one left.
    Only(Engine),
    Stopped(SimulationError),
}

/// How the pattern is expected to behave.
#[derive(Clone, Copy, Debug, PartialEq)]
enum Outlook {
    /// Something built, or something that grows in order.
    Orderly,
    /// A few cells, which may repeat, boil for a while or grow.
    Seed,
    /// Noise, or what has lost a trial with a full allowance.
    Chaotic,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    costs: Costs,
    state: State,
    /// The engines that may still be used, apart from the sparse stepper.
    available: Vec<Engine>,
    is_forced: bool,
    population: f64,
    outlook: Outlook,
    /// All work so far, and the generations that it gained.
    spent: Nanos,
    generations: f64,
    /// The squares that had live cells at the last survey.
    occupied: f64,
    /// What a generation costs on tiles.
    tile_pace: Nanos,
    /// What each generation has lately added to that cost.
    growth: Nanos,
    /// How that cost was changing at the last review on tiles.
    trend: Trend,
    /// No trial starts until this much has been spent.
    next_trial: Nanos,
}

impl Policy {
    pub(super) fn new(wanted: Engine, universe: &Universe, costs: Costs) -> Self {
        let wanted = wanted.stand_in(universe);
        let (state, available) = match wanted {
            Engine::Auto => {
                let all = [Engine::Tile].into_iter().chain(REMEMBERING);
                (
                    State::Starting,
                    all.filter(|&engine| engine.stand_in(universe) == engine).collect(),
                )
            }
            _ => (State::Loading(wanted), vec![wanted]),
        };
        Self {
            costs,
            state,
            available,
            is_forced: wanted != Engine::Auto,
            population: 0.0,
            outlook: Outlook::Orderly,
            spent: 0.0,
            generations: 0.0,
            occupied: 0.0,
            tile_pace: 0.0,
            growth: 0.0,
            trend: Trend::Falling,
            next_trial: 0.0,
        }
    }

    pub(super) fn next(&self, job: &Remaining) -> Action {
        match &self.state {
            State::Starting => Action::Count,
            State::Choosing | State::Considering(_) | State::Repricing(_) => Action::Survey,
            State::Sampling(_) => Action::SampleWork,
            State::Loading(engine) => Action::Load(*engine),
            State::Tiny | State::Only(_) => Action::Step(MAX_SLICE),
            State::OnTiles(_) => Action::Step((self.spent / 8.0).clamp(MIN_SLICE, MAX_SLICE)),
            State::OnTrial(trial) => Action::Step(trial.budget(&self.terms(job)).max(MIN_SLICE)),
            State::Stopped(error) => Action::Stop(*error),
        }
    }

    pub(super) fn record(&mut self, event: Event, job: &Remaining) {
        if let Event::Stepped(stepped) = event {
            self.spent += stepped.work;
            self.generations += stepped.generations;
        }
        self.state = match (self.state, event) {
            (state, Event::Failed(error)) => self.after_failure(state, error),
            (State::Starting, Event::Counted(population)) => self.after_count(population, job),
            (State::Choosing, Event::Surveyed(survey)) => {
                State::Loading(self.first_engine(&survey, job))
            }
            (State::Loading(engine), Event::Loaded) => self.running(engine),
            (State::Tiny, Event::Stepped(stepped)) => self.after_tiny_step(stepped, job),
            (State::OnTiles(pace), Event::Stepped(stepped)) => self.after_tiles(pace, stepped, job),
            (State::Considering(pace), Event::Surveyed(survey)) => {
                self.after_considering(pace, &survey, job)
            }
            (State::OnTrial(trial), Event::Stepped(stepped)) => {
                self.after_trial_step(trial, stepped, job)
            }
            (State::Repricing(trial), Event::Surveyed(survey)) => {
                self.after_repricing(trial, &survey, job)
            }
            (State::Sampling(trial), Event::Sampled { stream_share }) => {
                self.after_sampling(trial.sampled(stream_share), job)
            }
            (state, _) => state,
        };
    }

    fn after_count(&mut self, population: f64, job: &Remaining) -> State {
        self.population = population;
        match self.available[..] {
            _ if population.max(1.0) * job.generations <= TINY_JOB => {
                State::Loading(Engine::Sparse)
            }
            [only] => State::Loading(only),
            _ => State::Choosing,
        }
    }

    fn after_tiny_step(&self, stepped: Stepped, job: &Remaining) -> State {
        let foreseen = self.spent + stepped.work * (job.generations - stepped.generations);
        if foreseen <= TINY_JOB * self.costs.sparse_cell { State::Tiny } else { State::Choosing }
    }

    fn first_engine(&mut self, survey: &Survey, job: &Remaining) -> Engine {
        self.price(survey, job);
        let is_repetitive = is_repetitive(survey);
        self.outlook = if is_repetitive {
            Outlook::Orderly
        } else if survey.occupied <= SEED_SQUARES {
            Outlook::Seed
        } else if self.population > NOISY_DENSITY * survey.occupied {
            Outlook::Chaotic
        } else {
            Outlook::Orderly
        };
        let is_promising = is_repetitive || self.can_afford_trial(job);
        self.remembering_engine().filter(|_| is_promising).unwrap_or(Engine::Tile)
    }

    fn price(&mut self, survey: &Survey, job: &Remaining) {
        self.tile_pace = self.costs.tile_pace(survey.active, job.threads);
        self.occupied = survey.occupied;
    }

    /// What it costs to change engine.
    fn handover(&self) -> Nanos {
        self.occupied * self.costs.handover
    }

    fn remembering_engine(&self) -> Option<Engine> {
        REMEMBERING.into_iter().find(|engine| self.available.contains(engine))
    }

    fn running(&self, engine: Engine) -> State {
        match engine {
            Engine::Sparse if !self.is_forced => State::Tiny,
            _ if self.is_forced || !self.available.contains(&Engine::Tile) => State::Only(engine),
            Engine::Tile if self.remembering_engine().is_none() => State::Only(engine),
            Engine::Tile => State::OnTiles(Pace::default()),
            _ => State::OnTrial(Trial::new(engine, self.tile_pace)),
        }
    }

    /// An engine that cannot hold the cells is not tried again.
    fn after_failure(&mut self, state: State, error: SimulationError) -> State {
        let failed = match state {
            State::Loading(engine) | State::Only(engine) => engine,
            State::OnTrial(trial) => trial.engine,
            State::OnTiles(_) => Engine::Tile,
            _ => Engine::Sparse,
        };
        // Those that remember share one store, so what is too much for one is too much for all.
        let is_alike =
            |engine: &Engine| REMEMBERING.contains(engine) && REMEMBERING.contains(&failed);
        self.available.retain(|engine| *engine != failed && !is_alike(engine));
        match self.available.first() {
            Some(&engine) => State::Loading(engine),
            None if self.is_forced => State::Stopped(error),
            // Cells too far apart for tiles get here only because the others ran out of memory.
            None => State::Stopped(SimulationError::OutOfMemory),
        }
    }

    fn terms(&self, job: &Remaining) -> Terms {
        let at_this_pace = self.tile_pace * job.generations;
        let max_growth = LEAST_MAX_GROWTH.max(MAX_GROWTH * at_this_pace);
        let growth = (self.growth * job.generations.powi(2) / 2.0).min(max_growth);
        let most = SHARE_OF_FUTURE * (at_this_pace + growth);
        let allowance = if self.outlook == Outlook::Orderly {
            most
        } else {
            most.min(self.cautious_allowance())
        };
        Terms {
            tile_pace: self.tile_pace,
            growth: self.growth,
            allowance: allowance + self.handover(),
        }
    }

    fn cautious_allowance(&self) -> Nanos {
        let share =
            if self.trend == Trend::Sustained { SHARE_OF_SUSTAINED_PAST } else { SHARE_OF_PAST };
        let is_first = self.next_trial == 0.0;
        share * self.spent + if is_first { FIRST_ALLOWANCE } else { 0.0 }
    }

    /// Whether a trial's allowance would cover changing engine and back, and learning a simple pattern.
    fn can_afford_trial(&self, job: &Remaining) -> bool {
        let learning = self.costs.learning_generations * self.tile_pace;
        self.costs.new_store + 2.0 * self.handover() + learning <= self.terms(job).allowance
    }

    fn review_outlook(&mut self) {
        let methuselah_spread = METHUSELAH_SQUARES + self.generations / GENERATIONS_PER_SQUARE;
        let is_growing = self.tile_pace > BUSY_PACE || self.occupied > methuselah_spread;
        if self.outlook == Outlook::Seed && is_growing {
            self.outlook = Outlook::Orderly;
        }
    }

    fn after_tiles(&mut self, mut pace: Pace, stepped: Stepped, job: &Remaining) -> State {
        let Some(review) = pace.add(stepped) else { return State::OnTiles(pace) };
        (self.tile_pace, self.growth, self.trend) = (review.pace, review.growth, review.trend);
        self.review_outlook();
        let has_much_left = review.pace * job.generations >= MUCH_LEFT * self.spent;
        let is_due = self.spent >= self.next_trial && review.trend != Trend::Falling;
        if is_due && has_much_left && self.can_afford_trial(job) {
            State::Considering(pace)
        } else {
            State::OnTiles(pace)
        }
    }

    fn after_considering(&mut self, pace: Pace, survey: &Survey, job: &Remaining) -> State {
        self.occupied = survey.occupied;
        self.review_outlook();
        match self.remembering_engine() {
            Some(engine) if self.can_afford_trial(job) => State::Loading(engine),
            _ => State::OnTiles(pace),
        }
    }

    fn after_trial_step(&self, mut trial: Trial, stepped: Stepped, job: &Remaining) -> State {
        trial.add(stepped, self.tile_pace);
        let left = Remaining { generations: job.generations - stepped.generations, ..*job };
        let terms = self.terms(&left);
        if trial.credit(&terms) <= 0.0 || trial.is_set_to_lose(&terms) {
            State::Repricing(trial)
        } else if trial.is_due_for_sampling(left.generations) {
            State::Sampling(trial)
        } else {
            State::OnTrial(trial)
        }
    }

    fn after_repricing(&mut self, trial: Trial, survey: &Survey, job: &Remaining) -> State {
        let measured = self.tile_pace;
        self.price(survey, job);
        // A survey is rough, so it can only show that the pattern has grown.
        self.tile_pace = self.tile_pace.max(measured);
        self.growth = trial.growth(self.tile_pace);
        self.review_outlook();
        if is_repetitive(survey) {
            self.outlook = Outlook::Orderly;
        }
        if trial.is_worth_continuing(&self.terms(job)) {
            return State::OnTrial(trial);
        }
        if self.outlook == Outlook::Orderly {
            self.outlook = Outlook::Chaotic;
        }
        self.next_trial = TRIAL_SPACING * self.spent;
        State::Loading(Engine::Tile)
    }

    fn after_sampling(&self, trial: Trial, job: &Remaining) -> State {
        if trial.is_better_as_streams(job.generations) && self.available.contains(&Engine::Stream) {
            State::Loading(Engine::Stream)
        } else {
            State::OnTrial(trial)
        }
    }
}

fn is_repetitive(survey: &Survey) -> bool {
    survey.occupied > MANY_COPIES * survey.distinct
}
