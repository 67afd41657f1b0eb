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

/// A solution that runs any rule on the 3x3 neighbourhood, and may spoil one cell of each answer.
fn judged(rule: life_sparse::Rule, spoils: bool) -> life_sparse::judge::Outcome {
    let solution = |board: &mut Vec<Vec<i32>>| {
        let old = board.clone();
        let is_live = |r: usize, c: usize| old.get(r).and_then(|row| row.get(c)) == Some(&1);
        for (r, row) in board.iter_mut().enumerate() {
            for (c, cell) in row.iter_mut().enumerate() {
                let around = |at: usize| [at.wrapping_sub(1), at, at + 1];
                *cell = rule.next_state(around(r).map(|r| around(c).map(|c| is_live(r, c)))).into();
            }
        }
        if spoils && (old.len(), old[0].len()) == (4, 3) {
            board[1][1] ^= 1;
        }
    };
    life_sparse::judge::Judge::default().random_boards(0).function(solution).unwrap()
}

#[test]
fn the_judge_finds_the_rule_that_a_solution_runs() {
    for rule in ["B36/S23", "B3/S238", "B/S", "B3/S23V", "B3/S23H", "B3/S2-i34q"] {
        let rule: life_sparse::Rule = rule.parse().unwrap();
        let outcome = judged(rule.clone(), false);
        assert_eq!(outcome.acts_as(), Some(rule));
        assert!(outcome.mistake().is_some(), "{outcome}");
    }
}

#[test]
fn a_cause_that_misses_one_answer_is_not_given() {
    let outcome = judged("B3/S234".parse().unwrap(), true);
    assert_eq!((outcome.passed(), outcome.mistake()), (false, None), "{outcome}");
}
