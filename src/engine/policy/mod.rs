//! Choosing the engine from how the work is going.
//!
//! The policy is a state machine over plain numbers. [`Policy::next`] says what to do and changes
//! nothing; [`Policy::record`] takes in what came of it.
//!
//! What tiles cost is easy to foresee, from their recent pace (`pace`). An engine that remembers
//! results starts out several times slower, and only trying shows whether it will learn the pattern
//! and leap ahead. So it runs on `trial`, and hands back to tiles if it falls too far behind them.
//! Where chaos is likely, trials are cautious and far apart, and the first waits until the pace is
//! steady or much has been spent. HashLife gives way to StreamLife when most of its work is on
//! streams of spaceships.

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
use pace::{Pace, Review};
use trial::{Terms, Trial};

/// The engines that remember results, in the order in which they are tried.
const REMEMBERING: [Engine; 2] = [Engine::HashLife, Engine::Stream];

/// A job of no more live cells than this, summed over its generations, stays with the stepper.
const TINY_JOB: f64 = 1024.0;
/// The shortest and longest that an engine runs before it reports.
const MIN_SLICE: Nanos = 20e3;
const MAX_SLICE: Nanos = 50e6;

/// A pattern with this many copies of each square is worth remembering even for a short run.
const MANY_COPIES: f64 = 4.0;
/// Fewer copies will do where there are so many squares that tiles would not fit in a cache.
const FEW_COPIES: f64 = 1.4;
const MANY_SQUARES: f64 = 10_000.0;
/// What has grown this many copies of each square is not chaos, however it began.
const GROWN_COPIES: f64 = 1.7;
/// Chaos is expected of a pattern with more live cells than this to a square, and no copies.
const NOISY_DENSITY: f64 = 150.0;
/// Chaos is also expected of a pattern with no more cells than this, unless the run would outlast it by far.
const SEED_POPULATION: f64 = 30.0;
const VERY_LONG_RUN: f64 = 1e7;
/// A seed that has reached this pace on tiles, or filled this many squares, most likely grows for ever.
const BUSY_PACE: Nanos = 600.0;
const GROWN_SQUARES: f64 = 300.0;
/// Growth is not expected to add more than this many times what tiles cost now.
const MAX_GROWTH: f64 = 4.0;

/// Tiles whose pace falls below this share from one review to the next are still settling.
const COOLING: f64 = 0.92;
/// Tiles whose pace rises by more than this factor hold something that grows.
const GROWING: f64 = 1.25;
/// The work so far grows by this factor between trials.
const TRIAL_SPACING: f64 = 2.5;
/// The share of what tiles have left that a trial may lose. What grows nearly always repeats itself
/// in the end, so it is allowed more, if its growth will add this share to what tiles cost.
const SHARE_OF_FUTURE: f64 = 0.2;
const SHARE_OF_GROWING_FUTURE: f64 = 0.7;
const CLEAR_GROWTH: f64 = 0.22;
/// A cautious trial has little to win unless tiles have this many times the work so far still to do.
const MUCH_LEFT: f64 = 4.0;
/// No trial has anything to win unless they have this much.
const LEAST_LEFT: Nanos = 1e6;
/// A replicator is learnt so soon that what grows is tried with only this share of a long run left.
const SHARE_OF_LONG_RUN: f64 = 0.3;
/// The share of the work so far that a cautious trial may lose, and the least that is any use.
const SHARE_OF_PAST: f64 = 0.12;
const MIN_ALLOWANCE: Nanos = 400e3;
/// An orderly pattern often starts small and grows, which its first steps do not show.
const MIN_ORDERLY_ALLOWANCE: Nanos = 2.5e6;
/// Before this much work, growth may be only the first burst of chaos.
const FIRST_LOOK: Nanos = 1e6;

/// The share of HashLife's work on streams at which StreamLife is quicker.
const MOSTLY_STREAMS: f64 = 0.5;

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
    /// A trial is due, if what it costs to start is worth risking.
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
    /// A few cells that may boil for a while.
    Seed,
    /// What grows, and has had no trial, but looked like noise or has not long to go. A dense gun
    /// starts so.
    Surprising,
    /// Something orderly that has lost one trial. It has another if it grows.
    Doubtful,
    /// Noise, or whatever else has lost a trial.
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
    /// All work so far.
    spent: Nanos,
    /// What a generation costs on tiles, and what it costs to change engine.
    tile_pace: Nanos,
    handover: Nanos,
    /// What each generation has lately added to that cost.
    growth: Nanos,
    /// No cautious trial starts until this much has been spent.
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
            tile_pace: 0.0,
            handover: 0.0,
            growth: 0.0,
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
            (State::Sampling(_), Event::Sampled { stream_share })
                if stream_share > MOSTLY_STREAMS && self.available.contains(&Engine::Stream) =>
            {
                State::Loading(Engine::Stream)
            }
            (State::Sampling(trial), _) => State::OnTrial(trial.sampled()),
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
        let copies = if survey.occupied > MANY_SQUARES { FEW_COPIES } else { MANY_COPIES };
        let is_repetitive = survey.occupied > copies * survey.distinct;
        self.outlook = match self.population {
            _ if is_repetitive => Outlook::Orderly,
            cells if cells > NOISY_DENSITY * survey.occupied => Outlook::Chaotic,
            ..=SEED_POPULATION if job.generations < VERY_LONG_RUN => Outlook::Seed,
            _ => Outlook::Orderly,
        };
        let is_promising = self.outlook == Outlook::Orderly
            && (is_repetitive || job.generations >= self.costs.long_run);
        self.remembering_engine().filter(|_| is_promising).unwrap_or(Engine::Tile)
    }

    fn price(&mut self, survey: &Survey, job: &Remaining) {
        self.tile_pace = self.costs.tile_pace(survey.active, job.threads);
        self.handover = survey.occupied * self.costs.handover;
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
        let growth = (self.growth * job.generations / 2.0).min(MAX_GROWTH * self.tile_pace);
        let is_growing = growth > CLEAR_GROWTH * self.tile_pace;
        let share = if is_growing { SHARE_OF_GROWING_FUTURE } else { SHARE_OF_FUTURE };
        let most = share * (self.tile_pace + growth) * job.generations;
        let allowance = match self.outlook {
            Outlook::Orderly => most.max(MIN_ORDERLY_ALLOWANCE),
            Outlook::Surprising => most.min(MIN_ORDERLY_ALLOWANCE.max(SHARE_OF_PAST * self.spent)),
            _ => most.min(SHARE_OF_PAST * self.spent),
        };
        Terms {
            tile_pace: self.tile_pace,
            growth: self.growth,
            allowance: allowance.max(MIN_ALLOWANCE) + self.handover,
            allowance_while_improving: most + self.handover,
        }
    }

    fn after_tiles(&mut self, mut pace: Pace, stepped: Stepped, job: &Remaining) -> State {
        let Some(review) = pace.add(stepped) else { return State::OnTiles(pace) };
        self.tile_pace = review.pace;
        self.growth = 0.0;
        let is_busy = review.pace > BUSY_PACE;
        let has_grown = review.trend > GROWING && self.spent >= self.next_trial;
        let is_untried = self.next_trial == 0.0;
        match self.outlook {
            Outlook::Seed if is_busy && job.generations < self.costs.long_run => {
                self.outlook = Outlook::Surprising;
            }
            Outlook::Seed if is_busy => self.outlook = Outlook::Orderly,
            Outlook::Doubtful if has_grown => self.outlook = Outlook::Orderly,
            Outlook::Chaotic if has_grown && is_untried && self.spent >= FIRST_LOOK => {
                self.outlook = Outlook::Surprising;
            }
            _ => {}
        }
        if self.is_trial_due(&review, job) {
            State::Considering(pace)
        } else {
            State::OnTiles(pace)
        }
    }

    fn is_trial_due(&self, review: &Review, job: &Remaining) -> bool {
        let left = review.pace * job.generations;
        let has_much_left = review.trend > GROWING || left >= MUCH_LEFT * self.spent;
        let is_affordable = self.spent >= self.next_trial
            && (review.is_steady || SHARE_OF_PAST * self.spent >= MIN_ALLOWANCE);
        let share = if self.outlook == Outlook::Surprising { SHARE_OF_LONG_RUN } else { 1.0 };
        job.generations >= share * self.costs.long_run
            && left >= LEAST_LEFT
            && review.trend >= COOLING
            && (matches!(self.outlook, Outlook::Orderly | Outlook::Surprising)
                || (has_much_left && is_affordable))
    }

    fn after_considering(&mut self, pace: Pace, survey: &Survey, job: &Remaining) -> State {
        self.handover = survey.occupied * self.costs.handover;
        if self.outlook == Outlook::Seed && survey.occupied > GROWN_SQUARES {
            self.outlook = Outlook::Orderly;
        }
        let entry = 2.0 * self.handover + survey.active * self.costs.first_step;
        let terms = self.terms(job);
        // Where little is active, what it takes to start is nearly all that it takes.
        let has_settled = survey.active < 0.1 * survey.occupied;
        let limit =
            if has_settled { terms.allowance_while_improving / 4.0 } else { terms.allowance };
        match self.remembering_engine() {
            Some(engine) if entry <= limit => State::Loading(engine),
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
        if survey.occupied > GROWN_COPIES * survey.distinct {
            self.outlook = Outlook::Orderly;
        }
        if trial.is_worth_continuing(&self.terms(job)) {
            return State::OnTrial(trial);
        }
        let is_first_loss = self.outlook == Outlook::Orderly && self.next_trial == 0.0;
        self.outlook = if is_first_loss { Outlook::Doubtful } else { Outlook::Chaotic };
        self.next_trial = TRIAL_SPACING * self.spent;
        State::Loading(Engine::Tile)
    }
}
