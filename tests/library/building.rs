//! Transforming and combining, against plain sets of cells.

use std::collections::BTreeSet;

use life_sparse::build::{
    CombineError, Combiner, GridError, Operation, Piece, Placement, Transform, Warning,
};
use life_sparse::{Bounds, CellSet, Count, Options, Pattern, Symmetry, Topology};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{
    TURNS, advance, cells, classic, on_grid, oracle, points, read, seeded, turned,
};

type Cells = BTreeSet<(i64, i64)>;

fn corner(cells: &[(i64, i64)]) -> (i64, i64) {
    cells.iter().fold((i64::MAX, i64::MAX), |(left, top), &(x, y)| (left.min(x), top.min(y)))
}

fn with_corner_at(cells: &[(i64, i64)], (x, y): (i64, i64)) -> Cells {
    let (left, top) = corner(cells);
    cells.iter().map(|cell| (cell.0 - left + x, cell.1 - top + y)).collect()
}

fn placed(name: &str, placement: &str) -> Piece {
    Piece::new(classic(name)).placed(placement.parse().unwrap())
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_transform_turns_then_moves_then_crops(cells in cells(), turn in select(&TURNS), dx in -40..40i64, dy in -40..40i64) {
        prop_assume!(!cells.is_empty());
        let (left, top) = corner(&points(&cells));
        let moved = with_corner_at(&turned(&points(&cells), turn.1), (left + dx, top + dy));
        let kept = moved.into_iter().filter(|(x, y)| (-50..50).contains(x) && (-30..60).contains(y));
        let transform = Transform::default().turn(turn.0.parse().unwrap()).shift(dx, dy);
        let built = transform.crop(Bounds::new(-50, -30, 100, 90)).apply(&Pattern::new(cells)).unwrap();
        prop_assert_eq!(built.pattern.cells(), &kept.collect::<CellSet>());
    }

    /// Life is the same wherever on a torus it is, and whichever way round a grid is.
    #[test]
    fn a_grid_turned_or_wrapped_has_the_same_future(pattern in on_grid(), turn in select(&Symmetry::ALL), dx in -300..300i64, dy in -300..300i64) {
        let pattern = pattern.with_rule(Default::default());
        let later = pattern.clone().with_cells(oracle(&pattern, 3));
        let is_torus = pattern.topology().suffix().unwrap().starts_with('T');
        let is_finite = pattern.topology().rectangle().is_some();
        let transform = Transform::default().turn(if is_finite { turn } else { Symmetry::Identity });
        let transform = if is_torus { transform.shift(dx, dy) } else { transform };
        match transform.apply(&pattern) {
            Ok(built) => prop_assert_eq!(oracle(&built.pattern, 3), transform.apply(&later).unwrap().pattern.cells().clone()),
            Err(error) => prop_assert!(matches!(error, GridError::Unturnable(..)) && !is_torus),
        }
    }

    #[test]
    fn a_piece_is_advanced_turned_placed_and_combined(first in cells(), second in cells(), turn in select(&TURNS), age in 0..5u64) {
        prop_assume!(!first.is_empty());
        let (a, (x, y)) = (Cells::from_iter(points(&first)), corner(&points(&first)));
        let second = Pattern::new(second);
        let b = with_corner_at(&turned(&points(&oracle(&second, age)), turn.1), (x + 3, y - 2));
        let placement: Placement = format!("{},{},{},+{age}", x + 3, y - 2, turn.0).parse().unwrap();
        prop_assert_eq!(&placement.to_string().parse::<Placement>().unwrap(), &placement);

        let pieces = [Piece::new(Pattern::new(first)), Piece::new(second).placed(placement)];
        let overlap = Some((&a & &b).len() as u64).filter(|&cells| cells > 0);
        for (operation, expected, overlap) in [
            (Operation::Or, &a | &b, overlap),
            (Operation::And, &a & &b, None),
            (Operation::Xor, &a ^ &b, None),
            (Operation::Minus, &a - &b, None),
        ] {
            let built = Combiner::default().operation(operation).combine(&pieces).unwrap();
            prop_assert_eq!(built.pattern.cells(), &expected.into_iter().collect::<CellSet>());
            prop_assert_eq!(built.warnings, Vec::from_iter(overlap.map(|cells| Warning::Overlap(1, cells.into()))));
        }
    }
}

#[test]
fn size_is_no_obstacle() {
    let gun = advance(&classic("gosper-glider-gun"), 1 << 60, &Options::default());
    let turned =
        Transform::default().turn(Symmetry::Clockwise).shift(-99, 7).apply(&gun).unwrap().pattern;
    let population = gun.cells().population();
    let built = Combiner::default().combine(&[gun, turned].map(Piece::new)).unwrap();
    let shared = match &built.warnings[..] {
        [Warning::Overlap(1, cells)] => cells.clone(),
        _ => Count::default(),
    };
    assert_eq!(built.pattern.cells().population() + shared, &population + &population);
}

#[test]
fn rules_and_grids_must_agree_or_be_settled() {
    let (life, high_life) = (classic("glider"), read("x = 1, y = 1, rule = B36/S23\no!"));
    let pieces = [life.clone(), high_life.clone()].map(Piece::new);
    assert!(matches!(Combiner::default().combine(&pieces), Err(CombineError::Rules(_))));
    let settled = Combiner::default().rule(high_life.rule().clone()).combine(&pieces).unwrap();
    assert_eq!(settled.pattern.rule(), high_life.rule());

    let [small, large] = [4, 9].map(|side| Topology::walled(side, side));
    let on = |grid| Piece::new(life.clone().with_topology(grid));
    let refusal = Combiner::default().combine(&[on(small), on(large)]).unwrap_err();
    assert_eq!(refusal, CombineError::Grids(small, large));
    let refusal = Combiner::default().combine(&[on(small), placed("block", "3,3")]).unwrap_err();
    assert_eq!(refusal, GridError::Outside(3.into(), small).into());
}

#[test]
fn pieces_under_a_strobing_rule_must_be_in_step() {
    let combiner = Combiner::default().rule("B0/S".parse().unwrap());
    let with = |placement| combiner.combine(&[placed("block", "0,0"), placed("block", placement)]);
    assert_eq!(with("9,0,+1").unwrap_err(), CombineError::Parities);
    assert!(with("9,0,+2").is_ok());
}

#[test]
fn nobody_is_credited_with_another_persons_work() {
    let gun = read("#N Gun\n#O Ann\n3o!");
    let pieces = [Piece::new(gun.clone()), Piece::new(read("#N Block\n#O Bob\n9$2o$2o!"))];
    let whole = Combiner::default().combine(&pieces).unwrap().pattern;
    assert_eq!(whole.metadata(), read("#N Gun\n#O Ann\n#C Made with: Block (Bob)\no!").metadata());

    let crop = |width| Transform::default().crop(Bounds::new(0, 0, width, 1)).apply(&gun).unwrap();
    assert_eq!(crop(3).pattern, gun);
    assert_eq!(crop(2).pattern, read("#C Cropped from: Gun (Ann)\n2o!"));
}
