//! LeetCode 289, by all four methods.

use life_sparse::board::{self, BoardError, Fate, Method};
use proptest::collection::vec;
use proptest::prelude::*;

use crate::support::seeded;

const METHODS: [Method; 4] = [Method::Sparse, Method::Copy, Method::Markers, Method::TwoBit];

/// The next board, on which all four methods must agree.
fn next(start: &[Vec<i32>]) -> Vec<Vec<i32>> {
    let [first, rest @ ..] = METHODS.map(|method| {
        let mut board = start.to_vec();
        board::step(&mut board, method).unwrap();
        board
    });
    assert!(rest.iter().all(|other| *other == first), "{start:?}");
    first
}

fn example() -> Vec<Vec<i32>> {
    vec![vec![0, 1, 0], vec![0, 0, 1], vec![1, 1, 1], vec![0, 0, 0]]
}

#[test]
fn known_answers() {
    assert_eq!(next(&example()), [[0, 0, 0], [1, 0, 1], [0, 1, 1], [0, 1, 0]]);
    assert_eq!(next(&[vec![1, 1], vec![1, 0]]), [[1, 1], [1, 1]]);
    assert_eq!(next(&[vec![1]]), [[0]]);
    assert_eq!(next(&[vec![1; 5]]), [[0, 1, 1, 1, 0]]);
    assert_eq!(next(&vec![vec![1]; 3]), [[0], [1], [0]]);
    assert_eq!(next(&vec![vec![0; 3]; 2]), [[0; 3]; 2]);
    assert_eq!(next(&vec![vec![1; 3]; 3]), [[1, 0, 1], [0, 0, 0], [1, 0, 1]]);
    assert!(next(&[]).is_empty());
    assert_eq!(next(&[vec![]]), [[0; 0]]);
}

#[test]
fn the_methods_agree_on_every_board_up_to_4x4() {
    for (rows, columns) in (1..=4).flat_map(|rows| (1..=4).map(move |columns| (rows, columns))) {
        for bits in 0..1 << (rows * columns) {
            next(
                &(0..rows)
                    .map(|r| (0..columns).map(|c| bits >> (r * columns + c) & 1).collect())
                    .collect::<Vec<_>>(),
            );
        }
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn the_methods_agree_on_random_boards(board in (1..=25usize).prop_flat_map(|columns| vec(vec(0..2, columns), 1..=25))) {
        prop_assert_eq!(board::explain(&board, Method::Markers).unwrap().after, next(&board));
    }
}

#[test]
fn a_bad_board_is_left_untouched() {
    let faults = [
        (
            vec![vec![1, 1], vec![1, 0], vec![1]],
            BoardError::Ragged { row: 2, found: 1, expected: 2 },
        ),
        (vec![vec![1, 1], vec![1, 2]], BoardError::NotABit { row: 1, column: 1, value: 2 }),
    ];
    for (start, error) in faults {
        for method in METHODS {
            let mut board = start.clone();
            assert_eq!(board::step(&mut board, method), Err(error.clone()));
            assert_eq!(board, start);
        }
    }
}

#[test]
fn explanations_show_the_board_between_the_passes() {
    let [markers, two_bit] =
        [Method::Markers, Method::TwoBit].map(|method| board::explain(&example(), method).unwrap());
    assert_eq!(markers.between.unwrap(), [[0, -1, 0], [2, 0, 1], [-1, 1, 1], [0, 2, 0]]);
    assert_eq!(two_bit.between.unwrap(), [[0, 1, 0], [2, 0, 3], [1, 3, 3], [0, 2, 0]]);
    assert_eq!((two_bit.verdicts[3].neighbours, two_bit.verdicts[3].fate), (3, Fate::Reproduction));
}
