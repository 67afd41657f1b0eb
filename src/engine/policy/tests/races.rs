//! When races are held, who wins them, and what follows.

use super::{costs, finished, unfinished};
use crate::engine::Engine::{self, Auto, HashLife, Tile};
use crate::engine::costs::Nanos;
use crate::engine::policy::Event::{self, Counted, Loaded, Raced, Stepped, Surveyed};
use crate::engine::policy::{Action, Job, Policy, Race, Standings};
use crate::engine::survey::Survey;

const JOB: Job = Job { generations: 20_000.0, threads: 2, may_race: true };

/// A pattern on its first engine, after some events.
fn started(cells: f64, squares: f64, job: &Job, events: &[Event]) -> Policy {
    let mut policy = Policy::new(Auto, true, costs());
    let start = [Counted(cells), Surveyed(Survey::of_squares(squares)), Loaded];
    start.iter().chain(events).for_each(|&event| policy.record(event, job));
    policy
}

fn holder(policy: &Policy, job: &Job) -> Option<Engine> {
    match policy.next(job) {
        Action::Race(race) => Some(race.holder),
        _ => None,
    }
}

/// Each engine's generations and work.
fn standings(tiles: (f64, Nanos), hashlife: (f64, Nanos)) -> Standings {
    let mut standings = Standings::default();
    standings.add(Tile, finished(tiles.0, tiles.1));
    standings.add(HashLife, finished(hashlife.0, hashlife.1));
    standings
}

#[test]
fn tiles_challenge_hashlife_only_on_a_small_pattern_that_they_could_soon_finish() {
    let after = |squares, work, job: Job| {
        holder(&started(500.0, squares, &job, &[Stepped(unfinished(256.0, work))]), &job)
    };
    assert_eq!(after(50.0, 1e6, JOB), Some(HashLife));
    assert_eq!(after(50.0, 0.5e6, JOB), None);
    assert_eq!(after(50.0, 3e6, JOB), None);
    assert_eq!(after(50.0, 1e6, Job { may_race: false, ..JOB }), None);
    assert_eq!(after(50.0, 1e6, Job { generations: 1e6, ..JOB }), None);
    assert_eq!(after(1000.0, 1e6, Job { generations: 3000.0, ..JOB }), None);
}

#[test]
fn the_first_to_finish_wins_unless_hashlife_overtakes_or_tiles_have_too_far_to_go() {
    let winner = |holder, tiles, hashlife| {
        Race { holder, generations: 1000.0, most_work: 100e6 }.winner(&standings(tiles, hashlife))
    };
    for holder in [Tile, HashLife] {
        assert_eq!(winner(holder, (500.0, 5e6), (256.0, 5e6)), None);
        assert_eq!(winner(holder, (1000.0, 9e6), (256.0, 5e6)), Some(Tile));
        assert_eq!(winner(holder, (500.0, 5e6), (512.0, 5e6)), Some(HashLife));
        assert_eq!(winner(holder, (0.0, 0.0), (512.0, 5e6)), None);
        assert_eq!(winner(holder, (0.0, 0.0), (1000.0, 5e6)), Some(HashLife));
        assert_eq!(winner(holder, (900.0, 5e6), (256.0, 100e6)), Some(Tile));
    }
    assert_eq!(winner(Tile, (10.0, 5e6), (0.0, 5e6)), None);
    assert_eq!(winner(HashLife, (10.0, 5e6), (0.0, 5e6)), Some(HashLife));
}

#[test]
fn a_trial_is_challenged_once() {
    for winner in [Tile, HashLife] {
        let raced = Raced { winner, standings: standings((300.0, 1e6), (256.0, 1e6)) };
        let policy = started(500.0, 50.0, &JOB, &[Stepped(unfinished(256.0, 1e6)), raced]);
        assert!(matches!(policy.next(&JOB), Action::Step(_)));
    }
}

#[test]
fn the_races_for_a_seed_come_to_an_end_even_if_none_can_be_run() {
    let mut policy = started(9.0, 1.0, &JOB, &[Stepped(finished(2000.0, 1e6))]);
    let is_raced = |_: &u32| {
        let is_due = holder(&policy, &JOB) == Some(Tile);
        policy.record(Raced { winner: Tile, standings: Standings::default() }, &JOB);
        is_due
    };
    assert!((1..100).contains(&(0..100).take_while(is_raced).count()));
}
