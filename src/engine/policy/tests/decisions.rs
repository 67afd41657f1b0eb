//! Single decisions, on either side of their thresholds.

use super::{costs, finished, unfinished};
use crate::engine::Engine::{Auto, HashLife, Tile};
use crate::engine::policy::Action::{Load, Step};
use crate::engine::policy::Event::{Counted, Failed, Loaded, Stepped, Surveyed};
use crate::engine::policy::{Action, Event, Policy, Remaining};
use crate::engine::survey::Survey;
use crate::engine::{Engine, SimulationError};

/// What is done next, when there are always `generations` to go.
fn after(events: &[&[Event]], generations: f64) -> Action {
    let mut policy = Policy::new(Auto, &Default::default(), costs());
    let job = Remaining { generations, threads: 1 };
    events.concat().into_iter().for_each(|event| policy.record(event, &job));
    policy.next(&job)
}

fn squares(occupied: f64, distinct: f64, active: f64) -> Event {
    Surveyed(Survey { occupied, distinct, active })
}

fn noise_on_tiles() -> [Event; 3] {
    [Counted(4e5), squares(1000.0, 1000.0, 1000.0), Loaded]
}

fn order_on_hashlife() -> [Event; 3] {
    [Counted(2e4), squares(1000.0, 1000.0, 100.0), Loaded]
}

#[test]
fn the_first_engine_follows_from_copies_density_and_length() {
    let cases: [(f64, f64, f64, f64, Engine); 9] = [
        // Cells, squares, distinct squares, generations.
        (1e4, 400.0, 276.0, 100.0, Tile),
        (1e4, 400.0, 275.0, 100.0, HashLife),
        (2e5, 400.0, 275.0, 100.0, HashLife),
        (20_000.0, 100.0, 100.0, 1700.0, HashLife),
        (20_000.0, 100.0, 100.0, 1600.0, Tile),
        (20_001.0, 100.0, 100.0, 1e9, Tile),
        (5000.0, 20.0, 20.0, 1e9, HashLife),
        (30.0, 2.0, 2.0, 2700.0, Tile),
        (30.0, 2.0, 2.0, 2900.0, HashLife),
    ];
    for (cells, occupied, distinct, generations, engine) in cases {
        let action =
            after(&[&[Counted(cells), squares(occupied, distinct, occupied)]], generations);
        assert_eq!(action, Load(engine), "{cells} cells in {occupied} squares, {generations} on");
    }
}

#[test]
fn a_grid_is_not_surveyed() {
    let mut policy = Policy::new(Auto, &"Life:T99".parse().unwrap(), costs());
    let job = Remaining { generations: 1e6, threads: 1 };
    policy.record(Counted(100.0), &job);
    assert_eq!(policy.next(&job), Load(Tile));
}

#[test]
fn the_stepper_is_left_when_its_latest_step_foretells_too_much() {
    let is_left = |cells: f64| {
        let step = Stepped(finished(1.0, cells * costs().sparse_cell));
        after(&[&[Counted(1.0), Loaded, step]], 8.0) == Action::Survey
    };
    assert_eq!([128.0, 129.0].map(is_left), [false, true]);
}

#[test]
fn tiles_report_after_an_eighth_as_much_work_again() {
    assert_eq!(after(&[&noise_on_tiles(), &[Stepped(finished(100.0, 8e6))]], 1e6), Step(1e6));
}

#[test]
fn an_engine_that_fails_while_it_runs_is_the_one_that_is_dropped() {
    assert_eq!(
        after(&[&noise_on_tiles(), &[Failed(SimulationError::OutOfRange)]], 1e6),
        Load(HashLife)
    );
    let failure = [Failed(SimulationError::OutOfMemory)];
    assert_eq!(after(&[&order_on_hashlife(), &failure], 1e6), Load(Tile));
    let steady = [Loaded, Stepped(finished(100.0, 1e9)), Stepped(finished(100.0, 1e9))];
    assert_eq!(after(&[&order_on_hashlife(), &failure, &steady], 1e6), Step(50e6));
}

#[test]
fn only_a_pattern_of_a_few_squares_has_a_short_first_trial() {
    let is_over = |occupied: f64| {
        let start = [Counted(50.0), squares(occupied, occupied, 2.0), Loaded];
        after(&[&start, &[Stepped(unfinished(0.0, 1e6))]], 1e6) == Action::Survey
    };
    assert_eq!([10.0, 11.0].map(is_over), [true, false]);
}

#[test]
fn a_seed_that_has_lost_a_trial_gets_a_full_one_when_it_is_busy() {
    let goes_on = |pace: f64| {
        let seed = squares(1.0, 1.0, 1.0);
        let lost = [Counted(9.0), seed, Loaded, Stepped(unfinished(0.0, 1e6)), seed, Loaded];
        let on_tiles = [Stepped(finished(4000.0, 4000.0 * pace)); 2];
        let second = [squares(50.0, 50.0, 50.0), Loaded, Stepped(unfinished(0.0, 50e6))];
        matches!(after(&[&lost, &on_tiles, &second], 1e6), Step(_))
    };
    assert_eq!([1399.0, 1401.0].map(goes_on), [false, true]);
}

#[test]
fn a_seed_that_spreads_faster_than_a_methuselah_keeps_its_trial() {
    let ends = |occupied: f64| {
        let seed = [Counted(9.0), squares(1.0, 1.0, 1.0), Loaded];
        let over = [Stepped(finished(1300.0, 1e6)), squares(occupied, occupied, 1.0)];
        after(&[&seed, &over], 1e6) == Load(Tile)
    };
    assert_eq!([60.0, 61.0].map(ends), [true, false]);
}

#[test]
fn quick_growth_earns_a_trial_even_in_a_short_run() {
    let is_considered = |later_pace: f64| {
        let seed = [Counted(29.0), squares(1.0, 1.0, 1.0), Loaded];
        let steps = [400.0, later_pace].map(|pace| Stepped(finished(50.0, 50.0 * pace)));
        after(&[&seed, &steps], 900.0) == Action::Survey
    };
    assert_eq!([400.0, 700.0].map(is_considered), [false, true]);
}

#[test]
fn a_cautious_trial_starts_only_if_learning_and_handing_over_can_be_afforded() {
    // It may lose 60 ms, and learning takes 37.
    let steady = [Stepped(finished(4000.0, 198e6)); 2];
    let starts = |occupied: f64| {
        let survey = [squares(occupied, occupied, 1000.0)];
        after(&[&noise_on_tiles(), &steady, &survey], 1e6) == Load(HashLife)
    };
    assert_eq!([25_300.0, 25_400.0].map(starts), [true, false]);
}

#[test]
fn noise_gets_no_trial_while_it_is_settling() {
    let is_considered = |later_work: f64| {
        let steps = [1e9, later_work].map(|work| Stepped(finished(1e4, work)));
        after(&[&noise_on_tiles(), &steps], 1e6) == Action::Survey
    };
    assert_eq!([0.91e9, 0.93e9].map(is_considered), [false, true]);
}

#[test]
fn a_cautious_trial_starts_only_if_much_is_left() {
    let steady = [Stepped(finished(4000.0, 200e6)); 2];
    let is_considered = |left: f64| after(&[&noise_on_tiles(), &steady], left) == Action::Survey;
    assert_eq!([5500.0, 5700.0].map(is_considered), [false, true]);
}

#[test]
fn a_trial_over_its_allowance_goes_on_only_if_the_pattern_has_grown() {
    let allowance = 0.48 * costs().tile_pace(100.0, 1) * 1e4 + 1000.0 * costs().handover;
    let spending = |work: f64| [Stepped(unfinished(0.0, work))];
    assert_ne!(after(&[&order_on_hashlife(), &spending(allowance - 1.0)], 1e4), Action::Survey);
    let over = spending(allowance + 1.0);
    assert_eq!(after(&[&order_on_hashlife(), &over], 1e4), Action::Survey);
    let ends = |active: f64| {
        after(&[&order_on_hashlife(), &over, &[squares(1000.0, 1000.0, active)]], 1e4) == Load(Tile)
    };
    assert_eq!([100.0, 200.0].map(ends), [true, false]);
}

#[test]
fn a_cautious_trial_may_lose_more_after_a_sustained_pace() {
    let is_over = |reviews: usize| {
        // Only the last is long enough to afford a trial.
        let lengths = [100.0, 200.0, 400.0, 800.0, 60_000.0];
        let on_tiles = lengths.map(|length| Stepped(finished(length, 1e4 * length)));
        let trial = [squares(1000.0, 1000.0, 1000.0), Loaded, Stepped(unfinished(0.0, 200e6))];
        after(&[&noise_on_tiles(), &on_tiles[5 - reviews..], &trial], 1e7) == Action::Survey
    };
    assert_eq!([4, 5].map(is_over), [true, false]);
}

#[test]
fn a_cautious_trial_goes_on_if_the_pattern_has_become_repetitive() {
    let steady = [Stepped(finished(4000.0, 200e6)); 2];
    let over = [squares(1000.0, 1000.0, 100.0), Loaded, Stepped(unfinished(0.0, 1e9))];
    let ends = |distinct: f64| {
        after(&[&noise_on_tiles(), &steady, &over, &[squares(1000.0, distinct, 100.0)]], 1e6)
            == Load(Tile)
    };
    assert_eq!([690.0, 689.0].map(ends), [true, false]);
}

#[test]
fn the_allowance_shrinks_with_the_generations_that_are_left() {
    let tiles = costs().tile_pace(100.0, 1);
    // Two steps that each cost 1.4 times what tiles would, and in all lose the same.
    let losing = |length: f64| Stepped(finished(length, tiles * 1.4 * length));
    let is_over = |length: f64| {
        after(&[&order_on_hashlife(), &[losing(3750.0 - length), losing(length)]], 11_000.0)
            == Action::Survey
    };
    assert_eq!([1875.0, 3500.0].map(is_over), [false, true]);
}
