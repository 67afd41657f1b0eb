//! Choosing the engine from how the work is going.
//!
//! The policy is a state machine over plain numbers. [`Policy::next`] says what to do and changes
//! nothing; [`Policy::record`] takes in what came of it.
//!
//! What tiles cost is easy to foresee: so much for each square that is active. An engine that
//! remembers results starts out several times slower, and only trying shows whether it will learn
//! the pattern and leap ahead. So it runs on trial. Each generation that it completes is credited
//! with what tiles would have spent, and it hands over once its losses pass an allowance.

#[cfg(test)]
mod tests;

use super::Engine;
use super::backend::Halt;
use super::costs::{Costs, Nanos};
use super::survey::Survey;

/// The engines that remember results, in the order in which they are tried.
const REMEMBERING: [Engine; 1] = [Engine::HashLife];

/// A job of no more live cells than this, summed over its generations, stays with the stepper.
const TINY_JOB: f64 = 1024.0;
/// The longest that an engine runs before it reports.
const LONGEST_SLICE: Nanos = 20e6;
/// A pattern with more squares than this, nearly all different and active, is taken for noise.
const SMALL_FIELD: f64 = 100.0;
const NOISY_SHARE: f64 = 0.9;
/// A pattern with this many copies of each square is worth remembering even for a short run.
const MANY_COPIES: f64 = 16.0;
/// Other patterns are seldom learnt in time to win a shorter run.
const LONG_RUN: f64 = 4096.0;
/// The least allowance for which a trial is worth making.
const LEAST_ALLOWANCE: Nanos = 300_000.0;
/// Where there has been chaos, the allowance is kept to this share of the work so far.
const SHARE_OF_PAST: f64 = 0.2;
/// The work so far grows by this factor between trials, and the generations between reviews.
const TRIAL_SPACING: f64 = 2.5;
const REVIEW_SPACING: f64 = 1.5;
/// Tiles whose pace falls below this share from one review to the next are still settling.
const COOLING: f64 = 0.92;

/// What is left to do.
#[derive(Clone, Copy, Debug)]
pub(super) struct Job {
    pub(super) generations: f64,
    pub(super) threads: usize,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Action {
    /// Count the live cells.
    Count,
    Survey,
    /// Move the cells to this engine.
    Load(Engine),
    /// Step within this budget.
    Step(Nanos),
    Stop(Halt),
}

/// What an [`Action`] came to.
#[derive(Clone, Copy, Debug)]
pub(super) enum Event {
    Counted(f64),
    Surveyed(Survey),
    Loaded,
    /// `unfinished` is the length of a step that is still under way.
    Stepped {
        generations: f64,
        unfinished: f64,
        work: Nanos,
    },
    Failed(Halt),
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
    OnTiles(Reviews),
    OnTrial(Trial),
    /// A trial is over its allowance, but the pattern may have grown since tiles were priced.
    Repricing(Trial),
    /// This engine was asked for, or is the only one left.
    Only(Engine),
    Stopped(Halt),
}

/// Tiles, and their pace from one review to the next.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
struct Reviews {
    /// Since tiles took over.
    generations: f64,
    /// Since the last review.
    recent_generations: f64,
    recent_work: Nanos,
    last_pace: Option<Nanos>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
struct Trial {
    engine: Engine,
    /// How far behind tiles its finished steps have left it.
    losses: Nanos,
    /// The length of the step under way, and the work done on it.
    step_length: f64,
    step_work: Nanos,
}

#[derive(Clone, Debug)]
pub(super) struct Policy {
    costs: Costs,
    state: State,
    /// The engines that may still be used, apart from the sparse stepper.
    available: Vec<Engine>,
    is_forced: bool,
    /// All work so far.
    spent: Nanos,
    /// What a generation costs on tiles, and what it costs to change engine.
    tile_pace: Nanos,
    handover: Nanos,
    has_seen_chaos: bool,
    /// No trial starts until this much has been spent.
    next_trial: Nanos,
}

impl Policy {
    pub(super) fn new(wanted: Engine, is_plane: bool, costs: Costs) -> Self {
        let runs_here = |engine: &Engine| is_plane || !REMEMBERING.contains(engine);
        let (state, available) = match wanted {
            Engine::Auto => {
                let all = [Engine::Tile].into_iter().chain(REMEMBERING);
                (State::Starting, all.filter(runs_here).collect())
            }
            _ if runs_here(&wanted) => (State::Loading(wanted), vec![wanted]),
            _ => (State::Loading(Engine::Tile), vec![Engine::Tile]),
        };
        Self {
            costs,
            state,
            available,
            is_forced: wanted != Engine::Auto,
            spent: 0.0,
            tile_pace: 0.0,
            handover: 0.0,
            has_seen_chaos: false,
            next_trial: 0.0,
        }
    }

    pub(super) fn next(&self, job: &Job) -> Action {
        match &self.state {
            State::Starting => Action::Count,
            State::Choosing | State::Repricing(_) => Action::Survey,
            State::Loading(engine) => Action::Load(*engine),
            State::Tiny | State::Only(_) => Action::Step(LONGEST_SLICE * 10.0),
            State::OnTiles(_) => Action::Step((self.spent / 8.0).clamp(20_000.0, LONGEST_SLICE)),
            State::OnTrial(trial) => Action::Step(self.credit(trial, job).max(LEAST_ALLOWANCE)),
            State::Stopped(halt) => Action::Stop(*halt),
        }
    }

    pub(super) fn record(&mut self, event: Event, job: &Job) {
        match event {
            Event::Stepped { work, .. } => self.spent += work,
            Event::Surveyed(survey) => self.price(&survey, job),
            _ => {}
        }
        self.state = match (self.state, event) {
            (state, Event::Failed(halt)) => self.after_failure(state, halt),
            (State::Starting, Event::Counted(population)) => {
                match population.max(1.0) * job.generations <= TINY_JOB {
                    true => State::Loading(Engine::Sparse),
                    false if self.available.len() == 1 => State::Loading(self.available[0]),
                    false => State::Choosing,
                }
            }
            (State::Choosing, Event::Surveyed(survey)) => {
                State::Loading(self.first_engine(&survey, job))
            }
            (State::Loading(engine), Event::Loaded) => self.running(engine),
            (State::Tiny, Event::Stepped { generations, work, .. }) => {
                let foreseen = self.spent + work * (job.generations - generations);
                match foreseen <= TINY_JOB * self.costs.sparse_cell {
                    true => State::Tiny,
                    false => State::Choosing,
                }
            }
            (State::OnTiles(reviews), Event::Stepped { generations, work, .. }) => {
                self.after_tiles(reviews, generations, work, job)
            }
            (State::OnTrial(trial), Event::Stepped { generations, unfinished, work }) => {
                self.after_trial_step(trial, generations, unfinished, work, job)
            }
            (State::Repricing(trial), Event::Surveyed(_)) => self.after_repricing(trial, job),
            (state, _) => state,
        };
    }

    fn price(&mut self, survey: &Survey, job: &Job) {
        // An active square wakes parts of its neighbours too, and a pass is four generations.
        let pass = self.costs.pass + 2.5 * survey.active.max(1.0) * self.costs.window(4);
        self.tile_pace = pass / self.costs.threads_for_pass(pass, job.threads) as f64 / 4.0;
        self.handover = survey.occupied * self.costs.handover;
    }

    fn remembering_engine(&self) -> Option<Engine> {
        REMEMBERING.into_iter().find(|engine| self.available.contains(engine))
    }

    fn first_engine(&mut self, survey: &Survey, job: &Job) -> Engine {
        let Survey { occupied, distinct, active } = *survey;
        self.has_seen_chaos =
            occupied > SMALL_FIELD && distinct.min(active) > NOISY_SHARE * occupied;
        let is_repetitive = occupied > MANY_COPIES * distinct;
        let is_promising = is_repetitive || (!self.has_seen_chaos && job.generations >= LONG_RUN);
        self.remembering_engine().filter(|_| is_promising).unwrap_or(Engine::Tile)
    }

    fn running(&self, engine: Engine) -> State {
        match engine {
            Engine::Sparse if !self.is_forced => State::Tiny,
            _ if self.available == [engine] => State::Only(engine),
            Engine::Tile => State::OnTiles(Reviews::default()),
            _ => State::OnTrial(Trial { engine, losses: 0.0, step_length: 0.0, step_work: 0.0 }),
        }
    }

    /// An engine that cannot hold the cells is not tried again.
    fn after_failure(&mut self, state: State, halt: Halt) -> State {
        let failed = match state {
            State::Loading(engine) | State::Only(engine) => engine,
            State::OnTrial(trial) => trial.engine,
            State::OnTiles(_) => Engine::Tile,
            _ => Engine::Sparse,
        };
        self.available.retain(|&engine| engine != failed);
        match self.available.first() {
            Some(&engine) => State::Loading(engine),
            None if self.is_forced => State::Stopped(halt),
            // Cells too far apart for tiles get here only because the others ran out of memory.
            None => State::Stopped(Halt::OutOfMemory),
        }
    }

    /// How far behind tiles a trial may fall.
    fn allowance(&self, job: &Job) -> Nanos {
        let tiles_to_the_end = self.tile_pace * job.generations;
        match self.has_seen_chaos {
            true => tiles_to_the_end.min(SHARE_OF_PAST * self.spent),
            false => tiles_to_the_end,
        }
    }

    /// How much more a trial may spend on the step under way.
    fn credit(&self, trial: &Trial, job: &Job) -> Nanos {
        let earnings = self.tile_pace * trial.step_length;
        let unspent = (self.allowance(job).max(LEAST_ALLOWANCE) - trial.losses).max(0.0);
        earnings + unspent + self.handover - trial.step_work
    }

    fn after_tiles(
        &mut self,
        mut reviews: Reviews,
        generations: f64,
        work: Nanos,
        job: &Job,
    ) -> State {
        reviews.generations += generations;
        reviews.recent_generations += generations;
        reviews.recent_work += work;
        let at_last_review = reviews.generations - reviews.recent_generations;
        if reviews.generations <= REVIEW_SPACING * at_last_review {
            return State::OnTiles(reviews);
        }
        self.tile_pace = reviews.recent_work / reviews.recent_generations;
        let trend = reviews.last_pace.map_or(0.0, |last| self.tile_pace / last);
        let is_due = trend >= COOLING
            && (job.generations >= LONG_RUN || trend >= 1.0 / COOLING)
            && self.spent >= self.next_trial
            && self.allowance(job) >= LEAST_ALLOWANCE.max(2.0 * self.handover);
        match self.remembering_engine() {
            Some(engine) if is_due => State::Loading(engine),
            _ => State::OnTiles(Reviews {
                generations: reviews.generations,
                last_pace: Some(self.tile_pace),
                ..Reviews::default()
            }),
        }
    }

    fn after_trial_step(
        &self,
        mut trial: Trial,
        generations: f64,
        unfinished: f64,
        work: Nanos,
        job: &Job,
    ) -> State {
        trial.step_work += work;
        trial.step_length = unfinished;
        if generations > 0.0 {
            let loss = std::mem::take(&mut trial.step_work) - self.tile_pace * generations;
            // Old winnings are capped, or they would excuse any amount of later waste.
            trial.losses = (trial.losses + loss).max(-self.spent);
        }
        let is_overdrawn = trial.losses > self.allowance(job).max(LEAST_ALLOWANCE) + self.handover;
        match is_overdrawn || self.credit(&trial, job) <= 0.0 {
            true => State::Repricing(trial),
            false => State::OnTrial(trial),
        }
    }

    fn after_repricing(&mut self, trial: Trial, job: &Job) -> State {
        // Some credit must be left over, or it would be repriced again at once.
        let is_solvent = trial.losses <= self.allowance(job) + self.handover;
        if is_solvent && self.credit(&trial, job) > 0.5 * trial.step_work {
            return State::OnTrial(trial);
        }
        (self.has_seen_chaos, self.next_trial) = (true, TRIAL_SPACING * self.spent);
        State::Loading(Engine::Tile)
    }
}
