//! Running patterns backwards.

use std::collections::HashMap;

use life_sparse::analysis::{Predecessor, PredecessorError, PredecessorOptions, predecessor, soup};
use life_sparse::{Monitor, Options, Pattern, SimulationError, Topology};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{classic, oracle, points, read, rule, seeded};

fn back(pattern: &Pattern, generations: u64) -> Predecessor {
    predecessor(pattern, &PredecessorOptions::default().generations(generations)).unwrap()
}

/// Every pattern on the grid of an empty one.
fn every_filling(empty: &Pattern) -> impl Iterator<Item = Pattern> {
    let [width, height] =
        [empty.topology().width(), empty.topology().height()].map(|side| i64::from(side.unwrap()));
    (0..1 << (width * height)).map(move |bits: u32| {
        let live = (0..width * height).filter(|cell| bits >> cell & 1 == 1);
        empty.clone().with_cells(live.map(|cell| (cell % width, cell / width)).collect())
    })
}

/// The fewest cells that become each pattern that anything does.
fn brute_force(empty: &Pattern, generations: u64) -> HashMap<Vec<(i64, i64)>, u64> {
    let mut fewest = HashMap::new();
    for start in every_filling(empty) {
        let population = start.cells().population().to_u64().unwrap();
        let least = fewest.entry(points(&oracle(&start, generations))).or_insert(population);
        *least = population.min(*least);
    }
    fewest
}

#[test]
fn every_small_board_agrees_with_brute_force() {
    let empty = Pattern::default().with_topology(Topology::walled(3, 4));
    let fewest = brute_force(&empty, 1);
    for board in every_filling(&empty) {
        let answer = back(&board, 1);
        assert_eq!(answer.is_orphan, !fewest.contains_key(&points(board.cells())));
        assert_eq!(answer.pattern.is_none(), answer.is_orphan);
        if let Some(parent) = answer.pattern {
            assert_eq!(oracle(&parent, 1), *board.cells());
            assert_eq!(parent.cells().population(), fewest[&points(board.cells())]);
        }
    }
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn every_rule_and_grid_agrees_with_brute_force(
        rule in rule(),
        grid in select(&["P3,2", "T3,2", "T1,5", "T3+1,2", "K3*,2", "K2,3*+1", "C2,3", "S2"]),
        generations in 1..4u64,
        first in 0..2u64,
        margin in 0..2u32,
    ) {
        let empty = Pattern::default().with_rule(rule).with_topology(grid.parse().unwrap());
        let at = |generation: u64| empty.clone().with_generation(first + generation);
        let ancestors = brute_force(&at(0), generations);
        let parents = brute_force(&at(generations - 1), 1);
        let options = PredecessorOptions::default().generations(generations).margin(margin);
        for pattern in every_filling(&at(generations)).step_by(3) {
            let answer = predecessor(&pattern, &options).unwrap();
            prop_assert_eq!(answer.pattern.is_some(), ancestors.contains_key(&points(pattern.cells())));
            prop_assert_eq!(answer.is_orphan, !parents.contains_key(&points(pattern.cells())));
        }
    }

    #[test]
    fn a_child_has_a_parent_wherever_it_lies(
        rule in rule(),
        grid in select(&["", "T0,9", "P9,0", "T300,300"]),
        seed: u64,
        generation in 0..3u64,
    ) {
        let grid = if grid.is_empty() { Topology::PLANE } else { grid.parse().unwrap() };
        let far = if grid.is_plane() { i64::MAX - 9 } else { 2 };
        let start = Pattern::new(soup(4, 4, 0.5, seed).unwrap().translated(far, 2));
        let start = start.with_rule(rule).with_topology(grid).with_generation(generation);
        let child = start.advanced(1, &Options::default()).unwrap();
        let parent = back(&child, 1).pattern.unwrap();
        prop_assert_eq!(parent.generation(), start.generation());
        prop_assert_eq!(&oracle(&parent, 1), child.cells());
    }
}

#[test]
fn a_strobing_rule_keeps_in_step_before_generation_0() {
    let pattern = read("x = 0, y = 0, rule = B017/S01\no!");
    let child = pattern.advanced(2, &Options::default()).unwrap().with_generation(0u64);
    let parent = back(&child, 1).pattern.unwrap();
    assert_eq!((parent.generation().to_u64(), &oracle(&parent, 1)), (Some(1), child.cells()));
}

#[test]
fn a_small_margin_proves_no_orphan() {
    let answer = predecessor(&read("o!"), &PredecessorOptions::default().margin(0)).unwrap();
    assert_eq!((answer.pattern, answer.is_orphan, answer.margin), (None, false, Some(0)));
    assert_eq!(back(&read("o!"), 1).pattern.unwrap().cells().population(), 3);
}

#[test]
fn an_orphan_on_the_plane_is_proved() {
    // Nothing is born and only lone cells survive, so no two that touch can be made.
    assert!(back(&read("x = 0, y = 0, rule = B/S0\n2o!"), 2).is_orphan);
}

#[test]
fn what_cannot_be_searched_is_refused_and_a_stop_is_no_answer() {
    let refusal = |pattern: &Pattern, options| predecessor(pattern, &options).unwrap_err();
    let usual = PredecessorOptions::default;
    let [glider, clock] = ["glider", "wireworld-clock"].map(classic);
    assert_eq!(refusal(&clock, usual()), PredecessorError::NotTwoState(clock.rule().clone()));
    assert_eq!(refusal(&read("o9999999999bo!"), usual()), PredecessorError::TooLarge);
    assert_eq!(refusal(&glider, usual().margin(u32::MAX)), PredecessorError::TooLarge);
    assert_eq!(refusal(&glider, usual().generations(u64::MAX)), PredecessorError::TooLarge);

    let monitor = Monitor::default();
    monitor.cancel();
    let cancelled = usual().simulation(Options::default().monitor(&monitor));
    assert_eq!(refusal(&glider, cancelled), SimulationError::Cancelled.into());
}
