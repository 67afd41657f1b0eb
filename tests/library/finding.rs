//! `find`, against a plain search of a hash set.

use std::collections::{BTreeSet, HashSet};

use life_sparse::analysis::{FindError, find, identify};
use life_sparse::build::Transform;
use life_sparse::{CellSet, Count, Options, Pattern};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{TURNS, advance, cells, classic, oracle, points, read, seeded, turned};

type Cells = Vec<(i64, i64)>;

/// The cells of each match: every shape is tried with its first cell on every live cell.
fn plain_search(needle: &Pattern, haystack: &CellSet) -> BTreeSet<Cells> {
    let live: HashSet<_> = points(haystack).into_iter().collect();
    let period = identify(needle, 100).periodic().map_or(1, |object| object.period);
    let phases = (0..period).map(|phase| points(&oracle(needle, phase)));
    let mut matches = BTreeSet::new();
    for shape in phases.flat_map(|phase| TURNS.map(|(_, turn)| turned(&phase, turn))) {
        for (x, y) in &live {
            let (dx, dy) = (x - shape[0].0, y - shape[0].1);
            let here: Cells = shape.iter().map(|(x, y)| (x + dx, y + dy)).collect();
            let round = |&(x, y): &(i64, i64)| (0..9).map(move |i| (x + i % 3 - 1, y + i / 3 - 1));
            if here.iter().flat_map(round).all(|cell| live.contains(&cell) == here.contains(&cell))
            {
                matches.insert(here);
            }
        }
    }
    matches
}

/// Symmetric and not, periodic and not, in pieces, and wider than a leaf.
fn needle() -> impl Strategy<Value = Pattern> {
    let named = select(&["block", "blinker", "glider", "lwss", "eater", "beacon", "pulsar"]);
    let written = select(&["o!", "2o!", "obo!", "o2$3bo!", "2o$o!", "o19bo$o!"]);
    prop_oneof![named.prop_map(classic), written.prop_map(read)]
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn matches_are_those_of_a_plain_search(
        needle in needle(),
        soup in cells(),
        age in select(&[0, 3, 60][..]),
        copies in prop::collection::vec((-70..70i64, -70..70i64, 0..8usize, 0..4u64), 0..8),
    ) {
        let mut haystack = oracle(&Pattern::new(soup), age);
        for (x, y, turn, phase) in copies {
            let copy = turned(&points(&oracle(&needle, phase)), TURNS[turn].1);
            haystack = &haystack | &CellSet::from_iter(copy).translated(x, y);
        }
        let (expected, options) = (plain_search(&needle, &haystack), Options::default());
        let matches = find(&needle, &Pattern::new(haystack), &options).unwrap();
        prop_assert_eq!(matches.count(), expected.len() as u64);
        prop_assert_eq!(matches.cells(), expected.iter().flatten().copied().collect::<CellSet>());

        let listed: Vec<_> = matches.iter().collect();
        prop_assert!(listed.is_sorted_by_key(|place| (place.y.clone(), place.x.clone())));
        let placed = listed.iter().map(|place| turned(&points(&place.cells(&needle, &options).unwrap()), |cell| cell));
        prop_assert_eq!(placed.collect::<BTreeSet<_>>(), expected);
    }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_torus_has_the_same_matches_wherever_its_edges_are(
        needle in needle(),
        grid in select(&["T60,50", "T60+7,50", "T60,50-49", "T0,50", "T60,0"][..]),
        dx in -99..99i64,
        dy in -99..99i64,
    ) {
        let haystack = Pattern::new(needle.cells() | &needle.cells().translated(25, 20));
        let wrapped = Transform::default().shift(dx, dy).apply(&haystack.with_topology(grid.parse().unwrap()));
        let wrapped = wrapped.unwrap().pattern;
        let matches = find(&needle, &wrapped, &Options::default()).unwrap();
        prop_assert_eq!((matches.count(), &matches.cells()), (2.into(), wrapped.cells()));
    }
}

fn count(needle: &Pattern, haystack: &Pattern) -> Count {
    find(needle, haystack, &Options::default()).unwrap().count()
}

#[test]
fn the_acorns_ash_has_its_published_census() {
    let ash = advance(&classic("acorn"), 5206, &Options::default());
    let names = ["blinker", "block", "beehive", "glider", "boat", "loaf"];
    assert_eq!(names.map(|name| count(&classic(name), &ash)), [41, 34, 30, 13, 8, 5]);
}

#[test]
fn a_gun_has_made_a_glider_in_each_period() {
    let gun = advance(&classic("gosper-glider-gun"), 30 << 58, &Options::default());
    assert_eq!(count(&classic("glider"), &gun), 1 << 58);
}

#[test]
fn only_turns_that_the_rule_has_are_tried() {
    let (rising, falling) = (read("bo$o!"), read("o$bo!"));
    assert_eq!(count(&rising, &falling), 1);
    assert_eq!(count(&rising, &falling.with_rule("B3/S34H".parse().unwrap())), 0);
}

#[test]
fn needles_are_limited() {
    let refusal = |needle| find(&read(needle), &classic("block"), &Options::default()).unwrap_err();
    assert_eq!([refusal("b!"), refusal("o4096bo!")], [FindError::Empty, FindError::TooLarge]);
}
