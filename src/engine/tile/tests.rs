//! Threads, and ships off the field, with a check that each really came into play.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::select;

use super::Tiles;
use crate::engine::backend::Backend;
use crate::engine::tests::{context, oracle, run, seeded, ship};
use crate::soup::soup;
use crate::{CellSet, Rule, Symmetry, Universe};

#[test]
fn tiles_agree_when_threads_share_their_passes() {
    for (field, generations) in [("B3/S23", 23), ("B3/S23:K700*,650", 13), ("B2/S34H:C700,650", 6)]
    {
        let universe: Universe = field.parse().unwrap();
        let cells = soup(650, 700, 0.1, 1).unwrap();
        let expected = oracle(&cells, universe.clone(), generations);
        for threads in [2, 5] {
            let mut context = context(universe.rule(), threads, 1 << 28);
            let mut tiles = Tiles::default();
            context.costs.surely_shared_pass = 0.0;
            tiles.reset(&cells, universe.clone(), &context).unwrap();
            run(&mut tiles, generations, &context);
            assert!(tiles.shared_passes > 0, "{field}");
            assert_eq!(tiles.export(&context), expected, "{field}");
        }
    }
}

/// Runs in stages, checking every answer. Says whether any ship left the field and then returned.
fn has_returns(cells: &CellSet, universe: Universe, stages: u64, stage: u64) -> bool {
    let mut context = context(universe.rule(), 1, 1 << 28);
    let mut tiles = Tiles::default();
    context.costs.least_review_interval = 16;
    tiles.reset(cells, universe.clone(), &context).unwrap();
    let mut expected = cells.clone();
    let mut has_returns = false;
    for time in (0..stages).map(|done| done * stage) {
        let were_off = tiles.ships.len();
        run(&mut tiles, stage, &context);
        has_returns |= tiles.ships.len() < were_off;
        expected = oracle(&expected, universe.after(time), stage);
        assert_eq!(tiles.export(&context), expected, "from {cells:?}, after {time}");
        assert_eq!(tiles.population(&context), expected.population());
        assert_eq!(tiles.bounds(&context), expected.bounds());
        assert_eq!(tiles.fingerprint(&context), expected.fingerprint());
    }
    has_returns
}

#[test]
fn ships_that_have_left_the_field_still_meet_each_other_and_what_lies_ahead() {
    let turn = || select(Symmetry::ALL.to_vec());
    let names = || select(vec!["glider", "glider", "lwss", "hwss", "block", "blinker"]);
    // Each is placed so that it is near (0, 0) after 800 generations.
    let aimed =
        (names(), turn(), 0..4u64, -9..9i64, -9..9i64).prop_map(|(name, turn, phase, x, y)| {
            let start = ship(name, turn, phase, x, y);
            let [from, to] = [start.clone(), oracle(&start, Universe::default(), 4)]
                .map(|cells| cells.bounds().unwrap());
            start.translated(
                (from.x - to.x) * crate::Count::from(200),
                (from.y - to.y) * crate::Count::from(200),
            )
        });
    let returns = Cell::new(0);
    let outcome = seeded(40).run(&prop::collection::vec(aimed, 2..5), |ships| {
        let cells = ships.iter().fold(CellSet::default(), |all, ship| all.union(ship));
        returns.set(returns.get() + u32::from(has_returns(&cells, Universe::default(), 12, 101)));
        Ok(())
    });
    assert!(outcome.is_ok() && returns.get() > 20, "{outcome:?}, {returns:?}");
}

#[test]
fn a_ship_is_caught_up_by_an_explosion_at_the_speed_of_light() {
    let seeds: Universe = "B2/S".parse().unwrap();
    let moon = CellSet::from_bitmap([[0, 1], [1, 0], [1, 0], [0, 1]]);
    let cells = moon.translated(420, 40).union(&soup(4, 4, 0.5, 3).unwrap());
    assert!(has_returns(&cells, seeds, 6, 43));
}

#[test]
fn a_settled_pattern_runs_far_in_few_steps() {
    let context = context(&Rule::LIFE, 1, 1 << 28);
    let mut tiles = Tiles::default();
    let r_pentomino = CellSet::from_bitmap([[0, 1, 1], [1, 1, 0], [0, 1, 0]]);
    tiles.reset(&r_pentomino, Universe::default(), &context).unwrap();
    let work = run(&mut tiles, 1 << 40, &context);
    assert_eq!((tiles.ships.len(), tiles.population(&context)), (6, 116.into()));
    assert!(work < 1e7, "{work}");
}
