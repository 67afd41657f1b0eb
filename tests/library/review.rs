//! Finding offsets, and judging solutions.

use life_sparse::analysis::{Diff, soup};
use life_sparse::board::{self, Method};
use life_sparse::judge::Judge;
use life_sparse::{Bounds, CellSet, Simulation};
use proptest::prelude::*;

use crate::support::{classic, seeded};

fn found(before: &CellSet, after: &CellSet) -> Option<([i64; 2], [u64; 2])> {
    let alignment = Diff::new(before, after).alignment()?;
    let ((dx, dy), left) = (alignment.offset(), alignment.diff());
    let counts = [left.born(), left.died()].map(|cells| cells.population().to_u64().unwrap());
    Some(([dx, dy].map(|by| by.to_i64().unwrap()), counts))
}

/// Blocks beyond each side, so that no corner of the bounding box gives the offset away.
fn with_blocks_around(cells: &CellSet) -> CellSet {
    let (block, Bounds { x, y, width, height }) =
        (classic("block"), cells.bounds().unwrap().padded(9u64));
    let corners = [
        block.cells().placed_at(&x, &y),
        block.cells().placed_at(x.clone() + width, y.clone() + height),
    ];
    corners.iter().fold(cells.clone(), |all, block| all.union(block))
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn an_edited_soup_is_lined_up_and_another_is_not(
        side in prop_oneof![12..60u32, 400..500u32],
        seed in any::<u64>(),
        (dx, dy) in (3..900i64, -900..900i64),
    ) {
        let before = soup(side, side, 0.4, seed).unwrap();
        let hole = before.clipped(&Bounds::new(0, 0, 3, 3));
        let after = with_blocks_around(&before.difference(&hole)).translated(dx, dy);
        let died = hole.population().to_u64().unwrap();
        prop_assert_eq!(found(&before, &after), Some(([dx, dy], [8, died])));
        let other = soup(side, side, 0.4, !seed).unwrap().translated(dx, dy);
        prop_assert_eq!(found(&before, &other), None);
    }
}

#[test]
fn a_vast_pattern_is_lined_up() {
    let mut gun = Simulation::new(&classic("gosper-glider-gun"));
    gun.advance(6_000_000_000_000_000u64).unwrap();
    let edited = with_blocks_around(gun.cells()).translated(-77, 5);
    assert_eq!(found(gun.cells(), &edited), Some(([-77, 5], [8, 0])));
}

#[test]
fn each_of_the_librarys_methods_passes_the_judge() {
    for method in [Method::Sparse, Method::Copy, Method::Markers, Method::TwoBit] {
        let outcome =
            Judge::default().function(|board| board::step(board, method).unwrap()).unwrap();
        // 9,418 boards are no larger than 3x4 or 4x3.
        assert!(outcome.passed() && outcome.boards() > 9418 + 500, "{outcome}");
    }
}

#[test]
fn a_rare_failure_is_shrunk_and_blamed_on_no_classic_mistake() {
    let forgets_eight = |board: &mut Vec<Vec<i32>>| {
        let is_ringed = board.len() > 5 && board[..3].iter().all(|row| row.starts_with(&[1, 1, 1]));
        board::step(board, Method::Copy).unwrap();
        if is_ringed {
            board[1][1] = 1;
        }
    };
    let outcome = Judge::default().function(forgets_eight).unwrap();
    let smallest = [vec![vec![1; 3]; 3], vec![vec![0; 3]; 3]].concat();
    assert_eq!((outcome.board(), outcome.mistake()), (Some(&smallest[..]), None));
    assert!(outcome.to_string().contains("row 1, column 1: live with 8 live neighbours"));
}

#[test]
fn a_board_that_is_blamed_on_markers_shows_one() {
    // A cell that dies is left as 1, so the smallest wrong answer has only 0s and 1s.
    let never_shifts = |board: &mut Vec<Vec<i32>>| {
        let mut next = board.clone();
        board::step(&mut next, Method::Copy).unwrap();
        board
            .iter_mut()
            .flatten()
            .zip(next.iter().flatten())
            .for_each(|(now, next)| *now |= next << 1);
    };
    let outcome = Judge::default().function(never_shifts).unwrap();
    assert_eq!(outcome.mistake(), Some(board::Mistake::MarkersLeftIn));
    assert!(outcome.answer().unwrap().concat().iter().any(|&value| value > 1), "{outcome}");
}
