//! When a race between tiles and HashLife is worth holding, and who has won it.
//!
//! On a small pattern neither engine gains much from a second thread, and which is quicker is hard
//! to foresee. So that thread is better spent on running the other engine.

use super::pace::Pace;
use super::trial::Trial;
use super::{Job, LONG_RUN, Outlook, Policy, State, Stepped};
use crate::engine::Engine;
use crate::engine::costs::Nanos;

/// No race starts before this much work, so that short runs start no thread.
const FIRST_RACE: Nanos = 0.7e6;
/// Tiles that take longer than this over a generation are better off with the threads.
const WIDEST_PACE: Nanos = 8000.0;
/// Tiles challenge HashLife while they could finish within this. Growth can keep putting that off.
const WITHIN_REACH: Nanos = 150e6;
const LONGEST_CHALLENGE: Nanos = 2.0 * WITHIN_REACH;
/// HashLife challenges tiles for a seed until this much has been spent. Trials take over after that.
const LAST_SEED_RACE: Nanos = 12e6;
/// Each of those races is this many times all the work before it. The next starts HashLife afresh
/// from the later cells, which may have calmed down.
const SEED_RACE_LENGTH: f64 = 2.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::engine) struct Race {
    /// The engine that has the cells, and keeps them unless the other does better.
    pub(in crate::engine) holder: Engine,
    pub(in crate::engine) generations: f64,
    pub(in crate::engine) most_work: Nanos,
}

#[derive(Clone, Copy, Debug, Default)]
pub(in crate::engine) struct Standings {
    tiles: Standing,
    hashlife: Standing,
}

/// How far one engine has come since the start of a race.
#[derive(Clone, Copy, Debug, Default)]
struct Standing {
    generations: f64,
    work: Nanos,
    /// What a generation has lately cost.
    pace: Option<Nanos>,
}

impl Race {
    pub(in crate::engine) fn challenger(&self) -> Engine {
        if self.holder == Engine::Tile { Engine::HashLife } else { Engine::Tile }
    }

    /// `None` while the race should go on.
    pub(in crate::engine) fn winner(&self, standings: &Standings) -> Option<Engine> {
        let Standings { tiles, hashlife } = standings;
        let is_finished = tiles.generations.max(hashlife.generations) >= self.generations;
        if is_finished || standings.work() >= self.most_work {
            return Some(standings.leader());
        }
        // HashLife gathers speed, so tiles seldom catch it once they have had time to start.
        let has_overtaken = tiles.work >= FIRST_RACE && standings.leader() == Engine::HashLife;
        // Over a long way HashLife may yet overtake, and its trial is the better judge of that.
        let tiles_to_come = tiles.pace.unwrap_or(0.0) * (self.generations - tiles.generations);
        let is_too_far = self.holder == Engine::HashLife && tiles_to_come > WITHIN_REACH;
        (has_overtaken || is_too_far).then_some(Engine::HashLife)
    }
}

impl Standings {
    pub(in crate::engine) fn add(&mut self, engine: Engine, stepped: Stepped) {
        let standing = if engine == Engine::Tile { &mut self.tiles } else { &mut self.hashlife };
        standing.generations += stepped.generations;
        standing.work += stepped.work;
        if stepped.generations > 0.0 {
            standing.pace = Some(stepped.work / stepped.generations);
        }
    }

    fn leader(&self) -> Engine {
        match self.hashlife.generations >= self.tiles.generations {
            true => Engine::HashLife,
            false => Engine::Tile,
        }
    }

    /// How long the race has lasted.
    fn work(&self) -> Nanos {
        self.tiles.work.max(self.hashlife.work)
    }
}

impl Standing {
    fn as_one_step(&self) -> Stepped {
        Stepped { generations: self.generations, unfinished: 0.0, work: self.work }
    }
}

impl Policy {
    pub(super) fn due_race(&self, job: &Job) -> Option<Race> {
        let (holder, most_work) = match &self.state {
            State::OnTiles(_) if self.is_seed_due(job) => {
                (Engine::Tile, SEED_RACE_LENGTH * self.spent)
            }
            State::OnTrial(trial) if self.work_until_race(trial, job)? <= 0.0 => {
                (Engine::HashLife, LONGEST_CHALLENGE)
            }
            _ => return None,
        };
        Some(Race { holder, generations: job.generations, most_work })
    }

    fn suits_race(&self, job: &Job) -> bool {
        job.may_race && job.generations >= LONG_RUN && self.tile_pace < WIDEST_PACE
    }

    fn is_seed_due(&self, job: &Job) -> bool {
        self.suits_race(job)
            && self.outlook == Outlook::Seed
            && (FIRST_RACE..LAST_SEED_RACE).contains(&self.spent)
    }

    /// What a trial does before tiles challenge it, if they are going to.
    pub(super) fn work_until_race(&self, trial: &Trial, job: &Job) -> Option<Nanos> {
        // The race may be over long before then, so copying the cells must be a small part of it.
        const COPIES_AFFORDED: f64 = 10.0;
        let on_tiles = self.tile_pace * job.generations + COPIES_AFFORDED * self.handover;
        // Later on, the pattern may have far outgrown its price.
        let is_young = trial.work < 4.0 * FIRST_RACE;
        let is_open = trial.engine == Engine::HashLife && is_young && !trial.has_raced;
        (self.suits_race(job) && is_open && on_tiles < WITHIN_REACH)
            .then_some(FIRST_RACE - trial.work)
    }

    pub(super) fn after_race(&mut self, winner: Engine, standings: &Standings) -> State {
        // A race that could not be run must count too, or it would be due for ever.
        self.spent += standings.work().max(FIRST_RACE);
        let (Standings { tiles, hashlife }, first_pace) = (standings, self.tile_pace);
        self.tile_pace = tiles.pace.unwrap_or(first_pace);
        let mut trial = match (self.state, winner) {
            (State::OnTiles(mut pace), Engine::Tile) => {
                pace.add(tiles.as_one_step());
                return State::OnTiles(pace);
            }
            (_, Engine::Tile) => {
                self.note_lost_trial();
                return State::OnTiles(Pace::default());
            }
            (State::OnTrial(trial), _) => trial,
            _ => {
                self.outlook = Outlook::Orderly;
                Trial::new(winner, first_pace)
            }
        };
        trial.add(hashlife.as_one_step(), self.tile_pace);
        trial.has_raced = true;
        State::OnTrial(trial)
    }
}
