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
    let cases: [(f64, f64, f64, f64, Engine); 11] = [
        // Cells, squares, distinct squares, generations.
        (1e4, 400.0, 100.0, 100.0, Tile),
        (1e4, 400.0, 99.0, 100.0, HashLife),
        (2e5, 400.0, 99.0, 100.0, HashLife),
        (1e5, 10_000.0, 5000.0, 100.0, Tile),
        (1e5, 10_001.0, 5000.0, 100.0, HashLife),
        (15_000.0, 100.0, 100.0, 1500.0, HashLife),
        (15_000.0, 100.0, 100.0, 1499.0, Tile),
        (15_001.0, 100.0, 100.0, 1500.0, Tile),
        (30.0, 2.0, 2.0, 1e6, Tile),
        (31.0, 2.0, 2.0, 1e6, HashLife),
        (30.0, 2.0, 2.0, 1e7, HashLife),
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
fn a_seed_is_tried_on_hashlife_as_soon_as_it_is_busy() {
    let is_considered = |(pace, left): (f64, f64)| {
        let step = Stepped(finished(100.0, 100.0 * pace));
        after(&[&[Counted(9.0), squares(1.0, 1.0, 1.0), Loaded, step, step]], left)
            == Action::Survey
    };
    assert_eq!([(599.0, 1e5), (601.0, 1e5)].map(is_considered), [false, true]);
    assert_eq!([(5000.0, 449.0), (5000.0, 451.0)].map(is_considered), [false, true]);
}

#[test]
fn a_small_pattern_is_tried_early_if_its_pace_is_steady_and_enough_is_left() {
    let is_considered = |(generations, later_pace, left): (f64, f64, f64)| {
        let seed = [Counted(9.0), squares(1.0, 1.0, 1.0), Loaded];
        let steps =
            [100.0, later_pace].map(|pace| Stepped(finished(generations, generations * pace)));
        after(&[&seed, &steps], left) == Action::Survey
    };
    assert!(is_considered((256.0, 100.0, 1e4)));
    let others =
        [(255.0, 100.0, 1e4), (256.0, 98.0, 1e5), (256.0, 121.0, 1e5), (256.0, 100.0, 9999.0)];
    assert_eq!(others.map(is_considered), [false; 4]);
}

#[test]
fn a_calm_seed_is_tried_once_it_has_spread_far() {
    let is_tried = |occupied: f64| {
        let seed = [Counted(9.0), squares(1.0, 1.0, 1.0), Loaded];
        let calm = [Stepped(finished(4000.0, 2e6)); 2];
        after(&[&seed, &calm, &[squares(occupied, occupied, 100.0)]], 1e6) == Load(HashLife)
    };
    assert_eq!([300.0, 301.0].map(is_tried), [false, true]);
}

#[test]
fn a_pattern_that_has_lost_a_trial_gets_a_full_one_again_if_it_grows() {
    let is_tried = |later_work: f64| {
        let lost = [Stepped(unfinished(0.0, 1e9)), squares(1000.0, 1000.0, 100.0), Loaded];
        let on_tiles = [Stepped(finished(1e4, 1e9)), Stepped(finished(1e4, later_work))];
        let survey = [squares(1e5, 1e5, 1e5)];
        after(&[&order_on_hashlife(), &lost, &on_tiles, &survey], 1e5) == Load(HashLife)
    };
    assert_eq!([1.2e9, 1.3e9].map(is_tried), [false, true]);
}

#[test]
fn a_trial_starts_only_if_its_first_step_can_be_afforded() {
    // 12% of the work so far is 24 ms, and a twentieth of the work to come is 82 ms.
    let steady = [Stepped(finished(1000.0, 100e6)); 2];
    let starts = |(occupied, active): (f64, f64)| {
        let survey = [squares(occupied, occupied, active)];
        after(&[&noise_on_tiles(), &steady, &survey], 1.65e4) == Load(HashLife)
    };
    assert_eq!([(10_000.0, 2490.0), (10_000.0, 2510.0)].map(starts), [true, false]);
    let settled = [(60_000.0, 5050.0), (60_000.0, 5075.0)];
    assert_eq!(settled.map(starts), [true, false]);
    assert_eq!([(30_000.0, 2999.0), (30_000.0, 3000.0)].map(starts), [true, false]);
}

#[test]
fn a_cautious_trial_starts_only_if_much_is_left() {
    let steady = [Stepped(finished(1000.0, 100e6)); 2];
    let is_considered = |left: f64| after(&[&noise_on_tiles(), &steady], left) == Action::Survey;
    assert_eq!([7900.0, 8100.0].map(is_considered), [false, true]);
}

#[test]
fn a_trial_over_its_allowance_goes_on_only_if_the_pattern_has_grown() {
    let allowance = 0.2 * costs().tile_pace(100.0, 1) * 1e4 + 1000.0 * costs().handover;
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
fn a_cautious_trial_goes_on_if_the_pattern_has_become_repetitive() {
    let steady = [Stepped(finished(1000.0, 100e6)); 2];
    let over = [squares(1000.0, 1000.0, 100.0), Loaded, Stepped(unfinished(0.0, 1e9))];
    let ends = |distinct: f64| {
        after(&[&noise_on_tiles(), &steady, &over, &[squares(1000.0, distinct, 100.0)]], 1e6)
            == Load(Tile)
    };
    assert_eq!([600.0, 580.0].map(ends), [true, false]);
}

#[test]
fn the_allowance_shrinks_with_the_generations_that_are_left() {
    let tiles = costs().tile_pace(100.0, 1);
    // Two steps that each cost 1.16 times what tiles would, and in all lose the same.
    let losing = |length: f64| Stepped(finished(length, tiles * 1.16 * length));
    let is_over = |length: f64| {
        after(&[&order_on_hashlife(), &[losing(3750.0 - length), losing(length)]], 11_000.0)
            == Action::Survey
    };
    assert_eq!([1875.0, 3500.0].map(is_over), [false, true]);
}
