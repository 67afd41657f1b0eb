//! The quadtree against a plain set, and the numbers around it.

use std::collections::BTreeSet;

use life_sparse::analysis::{Diff, Relation, soup};
use life_sparse::{
    Bounds, CellSet, CellSetBuilder, Count, ParseCountError, Point, Simulation, Symmetry,
};
use proptest::prelude::*;

use crate::support::{cells, classic, points, seeded};

fn plain(cells: &CellSet) -> BTreeSet<(i64, i64)> {
    points(cells).into_iter().collect()
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_tree_holds_what_it_was_given(given in prop::collection::btree_set(prop_oneof![any::<(i64, i64)>(), (-20..20i64, -20..20i64)], 1..40)) {
        let cells: CellSet = given.iter().copied().collect();
        prop_assert_eq!(&plain(&cells), &given);
        prop_assert!(cells.points().unwrap().is_sorted());
        prop_assert_eq!(cells.population(), given.len() as u64);
        prop_assert_eq!(cells.bounds().unwrap().x, given.first().unwrap().0);
        for &(x, y) in &given {
            prop_assert_eq!(cells.contains(Point::new(x, y ^ 1)), given.contains(&(x, y ^ 1)));
        }
    }

    #[test]
    fn set_operations_match_a_plain_set(a in cells(), b in cells()) {
        prop_assert_eq!(plain(&a.union(&b)), &plain(&a) | &plain(&b));
        prop_assert_eq!(plain(&a.difference(&b)), &plain(&a) - &plain(&b));
        prop_assert_eq!(&a, &points(&a).into_iter().collect::<CellSet>());
        prop_assert_eq!(a == b, plain(&a) == plain(&b));
    }

    #[test]
    fn clipping_matches_a_filter(cells in cells(), x in -9..30i64, y in -9..30i64, width in 0..30i64, height in 0..30i64) {
        let cells = cells.placed_at(-3, 2);
        let mut expected = plain(&cells);
        expected.retain(|cell| (x..x + width).contains(&cell.0) && (y..y + height).contains(&cell.1));
        prop_assert_eq!(plain(&cells.clipped(&Bounds::new(x, y, width as u64, height as u64))), expected);
    }

    #[test]
    fn symmetries_move_each_cell(cells in cells()) {
        let images = [
            (Symmetry::Clockwise, [0, -1, 1, 0]),
            (Symmetry::Anticlockwise, [0, 1, -1, 0]),
            (Symmetry::HalfTurn, [-1, 0, 0, -1]),
            (Symmetry::FlipLeftRight, [-1, 0, 0, 1]),
            (Symmetry::FlipUpDown, [1, 0, 0, -1]),
            (Symmetry::FlipDiagonal, [0, 1, 1, 0]),
            (Symmetry::FlipAntidiagonal, [0, -1, -1, 0]),
        ];
        for (symmetry, [a, b, c, d]) in images {
            let expected: BTreeSet<_> = plain(&cells).into_iter().map(|(x, y)| (a * x + b * y, c * x + d * y)).collect();
            prop_assert_eq!(plain(&cells.transformed(symmetry)), expected);
        }
    }

    #[test]
    fn regions_cover_every_change(a in cells(), b in cells()) {
        let diff = Diff::new(&a, &b);
        let changes = diff.born().union(diff.died());
        prop_assert_eq!(plain(&changes), &plain(&a) ^ &plain(&b));
        let covered = diff.regions(20, 9).fold(CellSet::default(), |covered, region| {
            assert!(region.width <= 20.into() && region.height <= 9.into());
            covered.union(&changes.clipped(&region))
        });
        prop_assert_eq!(covered, changes);
    }
}

#[test]
fn a_set_too_large_for_the_builder_to_share_all_its_nodes_still_compares_exactly() {
    let field = soup(2400, 2400, 0.1, 1).unwrap();
    let twice = field.union(&field.translated(4096, 0));
    let rebuilt: CellSet = twice.points().unwrap().collect();
    assert_eq!(rebuilt, twice);
    assert_ne!(rebuilt.transformed(Symmetry::HalfTurn).placed_at(0, 0), twice);
}

#[test]
fn a_diff_recognises_moves_and_turns() {
    let acorn = classic("acorn").cells().clone();
    let relation = |other: &CellSet| Diff::new(&acorn, other).relation();
    assert_eq!(relation(&acorn), Relation::Identical);
    assert_eq!(relation(&acorn.translated(-4, 9)), Relation::Moved((-4).into(), 9.into()));
    assert_eq!(
        relation(&acorn.transformed(Symmetry::Clockwise)),
        Relation::Turned(Symmetry::Clockwise)
    );
    assert_eq!(relation(classic("diehard").cells()), Relation::Different);
}

#[test]
fn vast_patterns_are_compared_without_being_listed() {
    let mut gun = Simulation::new(&classic("gosper-glider-gun"));
    gun.advance(900_000_000_000_000_000).unwrap();
    let before = gun.cells().clone();
    gun.advance(30).unwrap();
    let diff = Diff::new(&before, gun.cells());
    assert_eq!((diff.born().population(), diff.died().population()), (5.into(), 0.into()));
    assert_eq!(
        Diff::new(&before, &before.translated(1, 3)).relation(),
        Relation::Moved(1.into(), 3.into())
    );
}

#[test]
fn counts_parse_exactly_or_not_at_all() {
    for text in ["2500", "2_500", "25e2", "2.5e3", "2.50E+3", "50^2"] {
        assert_eq!(text.parse::<Count>().unwrap(), 2500, "{text}");
    }
    for text in ["", "-1", "+1", "1.5", "2.55e1", "1e-3", "1,000", "0x10", "2^", "e3", "ten"] {
        assert_eq!(text.parse::<Count>(), Err(ParseCountError::Malformed), "{text}");
    }
    for text in ["2^1001", "1e302", "9^99999999999999999999", &"9".repeat(5000)] {
        assert_eq!(text.parse::<Count>(), Err(ParseCountError::TooLarge));
    }
}

#[test]
fn a_seed_names_its_soup_for_good() {
    // SplitMix64's published outputs for seed 1234567 start 6457827717110365317,
    // 3203168211198807973, 9817491932198370423, 4593380528125082431, 16408922859458223821.
    // All but the third and fifth are below 2^63.
    assert_eq!(points(&soup(1, 5, 0.5, 1_234_567).unwrap()), [(0, 0), (1, 0), (3, 0)]);
    assert_eq!(points(&soup(2, 2, 0.5, 1_234_567).unwrap()), [(0, 0), (1, 0), (1, 1)]);
    assert_eq!(soup(70, 70, 1.0, 0).unwrap().population(), 4900);
    assert!(soup(70, 70, 0.0, 0).unwrap().is_empty());
    assert!(soup(1, 1, f64::NAN, 0).is_err() && soup(u32::MAX, u32::MAX, 0.5, 0).is_err());
}

fn hash_of(value: &impl std::hash::Hash) -> u64 {
    use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
    BuildHasherDefault::<DefaultHasher>::default().hash_one(value)
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn intersection_and_xor_match_a_plain_set(a in cells(), b in cells(), x in -9..9i64) {
        let (a, b) = (a.placed_at(x, 3), b.placed_at(0, 0));
        prop_assert_eq!(plain(&(&a & &b)), &plain(&a) & &plain(&b));
        prop_assert_eq!(plain(&(&a ^ &b)), &plain(&a) ^ &plain(&b));
    }

    #[test]
    fn a_builder_applies_its_changes_in_order(start in cells(), changes in prop::collection::vec((any::<bool>(), 0..6i64, 0..6i64), 0..60)) {
        let start = start.placed_at(0, 0);
        let (mut builder, mut expected) = (CellSetBuilder::from(start.clone()), plain(&start));
        for (is_live, x, y) in changes {
            if is_live {
                builder.insert((x, y));
                expected.insert((x, y));
            } else {
                builder.remove((x, y));
                expected.remove(&(x, y));
            }
        }
        prop_assert_eq!(plain(&builder.finish()), expected);
    }

    #[test]
    fn a_bitmap_holds_the_cells_of_its_rectangle(cells in cells(), x in -80..0i64, y in -80..0i64, width in 1..150u64) {
        let rectangle = Bounds::new(x, y, width, 90);
        let bytes = cells.to_bitmap(&rectangle).unwrap();
        prop_assert_eq!(CellSet::from_bitmap(bytes.chunks(width as usize)).translated(x, y), cells.clipped(&rectangle));
    }

    #[test]
    fn hashes_follow_the_cells_and_fingerprints_the_shape(a in cells(), b in cells()) {
        let rebuilt: CellSet = points(&a).into_iter().collect();
        let far = a.translated(Count::power_of_two(200), -7);
        prop_assert_eq!(hash_of(&rebuilt), hash_of(&a));
        prop_assert_eq!(hash_of(&far) == hash_of(&a), a.is_empty());
        prop_assert_eq!(far.fingerprint(), rebuilt.fingerprint());
        prop_assert_eq!(a.fingerprint() == b.fingerprint(), a.placed_at(0, 0) == b.placed_at(0, 0));
    }
}

#[test]
fn a_bitmap_too_large_to_make_is_refused() {
    assert!(CellSet::default().to_bitmap(&Bounds::new(0, 0, 1 << 20, 1 << 20)).is_err());
}
