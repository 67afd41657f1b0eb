//! Running tiles and HashLife side by side from the same cells, on a thread each.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Mutex, MutexGuard, PoisonError};

use super::Engine;
use super::SimulationError;
use super::backend::Backend;
use super::context::Context;
use super::costs::Nanos;
use super::policy::{Race, Standings, Stepped};
use crate::cells::CellSet;
use crate::geometry::Count;
use crate::universe::Universe;

/// What tiles do between reports. HashLife has more, since it must unwind to make one.
const TILE_SLICE: Nanos = 200e3;
const HASHLIFE_SLICE: Nanos = 10e6;

/// Each engine is given all the memory, so there must be far more than a race has time to fill.
pub(super) const LEAST_MEMORY: u64 = 512 << 20;

pub(super) struct Outcome {
    pub(super) winner: Engine,
    /// Those that the winner gained.
    pub(super) generations: Count,
    pub(super) standings: Standings,
}

struct Entrant<'a> {
    engine: Engine,
    backend: &'a mut Box<dyn Backend>,
    gained: Count,
}

/// Runs the holder on this thread and the challenger on another, for at most `limit` generations.
/// The holder has the cells of `start` already, and the challenger loads them.
pub(super) fn run(
    race: Race,
    [holder, challenger]: [&mut Box<dyn Backend>; 2],
    start: (&CellSet, Universe),
    limit: &Count,
    context: &Context,
) -> Outcome {
    let (alone, board) = (context.alone(), Mutex::default());
    let course = Course { race, start, limit, context, alone, board };
    let entrant = |engine, backend| Entrant { engine, backend, gained: Count::default() };
    let mut entrants = [entrant(race.holder, holder), entrant(race.challenger(), challenger)];
    if let Some(team) = context.team() {
        team.for_each(&mut entrants, |entrant| {
            // What stops the holder will stop it again on its own, and is dealt with then.
            let _ = course.run(entrant);
            course.alone.interrupt.cancelled.store(true, Relaxed);
        });
    }
    let (Board { standings, winner }, [holder, challenger]) = (*course.board(), entrants);
    let has_lost = winner == Some(challenger.engine) && !challenger.gained.is_zero();
    let Entrant { engine, gained, .. } = if has_lost { challenger } else { holder };
    Outcome { winner: engine, generations: gained, standings }
}

/// What the entrants share.
struct Course<'a> {
    race: Race,
    start: (&'a CellSet, Universe),
    limit: &'a Count,
    context: &'a Context,
    /// What each runs in. It is cancelled as soon as either stops.
    alone: Context,
    board: Mutex<Board>,
}

#[derive(Clone, Copy, Default)]
struct Board {
    standings: Standings,
    winner: Option<Engine>,
}

impl Course<'_> {
    fn run(
        &self,
        Entrant { engine, backend, gained }: &mut Entrant,
    ) -> Result<(), SimulationError> {
        if *engine != self.race.holder {
            let (cells, universe) = self.start;
            backend.reset(cells, universe, &self.alone)?;
        }
        let slice = if *engine == Engine::Tile { TILE_SLICE } else { HASHLIFE_SLICE };
        while *gained < *self.limit && self.board().winner.is_none() {
            self.context.interrupt.check()?;
            self.alone.interrupt.check()?;
            let progress = backend.step(&self.limit.saturating_sub(gained), slice, &self.alone)?;
            *gained = &*gained + &progress.generations;

            let mut board = self.board();
            board.standings.add(*engine, Stepped::from(&progress));
            board.winner = board.winner.or(self.race.winner(&board.standings));
        }
        Ok(())
    }

    fn board(&self) -> MutexGuard<'_, Board> {
        self.board.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::engine::runner::new_backend;
    use crate::engine::tests::{context, oracle};
    use crate::{Rule, bundled};

    /// The winner, its generations and its cells.
    fn hold(race: Race, cells: &CellSet, context: &Context) -> (Engine, u64, CellSet) {
        let (universe, limit) = (Universe::default(), Count::from(race.generations as u64));
        let [mut holder, mut challenger] = [race.holder, race.challenger()].map(new_backend);
        holder.reset(cells, universe, &context.alone()).unwrap();
        let start = (cells, universe);
        let outcome = run(race, [&mut holder, &mut challenger], start, &limit, context);
        let mut winner = if outcome.winner == race.holder { holder } else { challenger };
        (outcome.winner, outcome.generations.to_f64() as u64, winner.export(context))
    }

    #[test]
    fn whoever_wins_and_however_soon_has_the_steppers_cells() {
        let context = context(&Rule::default(), 2, LEAST_MEMORY);
        for name in ["acorn", "gosper-glider-gun"] {
            let cells = bundled::find(name).unwrap().pattern().cells().clone();
            for (holder, most_work) in [
                (Engine::Tile, 1e5),
                (Engine::Tile, 1e9),
                (Engine::HashLife, 1e5),
                (Engine::HashLife, 1e9),
            ] {
                let (_, generations, later) =
                    hold(Race { holder, generations: 1001.0, most_work }, &cells, &context);
                assert!((1..=1001).contains(&generations));
                assert_eq!(later, oracle(&cells, Universe::default(), generations));
            }
        }
    }

    #[test]
    fn the_holder_keeps_the_cells_if_the_race_is_cancelled_or_has_no_thread() {
        let cells = bundled::find("acorn").unwrap().pattern().cells().clone();
        let [cancelled, lone] =
            [2, 1].map(|threads| context(&Rule::default(), threads, LEAST_MEMORY));
        cancelled.interrupt.cancelled.store(true, Relaxed);
        for holder in [Engine::Tile, Engine::HashLife] {
            let race = Race { holder, generations: 1000.0, most_work: 1e9 };
            assert_eq!(hold(race, &cells, &cancelled), (holder, 0, cells.clone()));
            assert_eq!(hold(race, &cells, &lone), (holder, 0, cells.clone()));
        }
    }
}
