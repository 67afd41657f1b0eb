//! The boards that a solution is given.

use super::Board;
use crate::leetcode::board::size;
use crate::soup::random::SplitMix;

/// LeetCode's limit on rows and on columns.
const LARGEST: usize = 25;

/// Every board up to 3x4 and 4x3, the edge shapes and some random boards, the smallest first.
pub(super) fn all(random_boards: u64, seed: u64) -> Vec<Board> {
    let mut numbers = SplitMix(seed);
    let mut boards: Vec<Board> = small().chain(edge_shapes()).collect();
    boards.extend((0..random_boards).map(|_| {
        let [rows, columns] = [(); 2].map(|()| 1 + numbers.below(LARGEST));
        let percent_live = 10 + numbers.below(81);
        random(rows, columns, percent_live, &mut numbers)
    }));
    boards.sort_by_cached_key(weight);
    boards
}

/// What makes one board smaller than another: fewer cells, and then fewer that are live.
fn weight(board: &Board) -> (usize, i32) {
    let (rows, columns) = size(board);
    (rows * columns, board.iter().flatten().sum())
}

/// Busy boards on which different mistakes give different answers: some of each shape, and then
/// enough large ones to hold every neighbourhood.
pub(super) fn probes() -> Vec<Board> {
    let oblongs = [(5, 8), (6, 10), (7, 12), (5, 25), (2, 6), (1, 6)];
    let both_ways =
        oblongs.into_iter().flat_map(|(rows, columns)| [(rows, columns), (columns, rows)]);
    let mut numbers = SplitMix(0);
    let mut boards = busy_squares(6);
    boards.extend(both_ways.map(|(rows, columns)| random(rows, columns, 45, &mut numbers)));
    boards.extend((0..40).map(|index| random(LARGEST, LARGEST, 40 + index % 20, &mut numbers)));
    boards
}

pub(super) fn busy_squares(count: usize) -> Vec<Board> {
    let mut numbers = SplitMix(1);
    (0..count).map(|index| random(8 + index, 8 + index, 45, &mut numbers)).collect()
}

fn small() -> impl Iterator<Item = Board> {
    let sizes = (1..=4).flat_map(|rows| (1..=4).map(move |columns| (rows, columns)));
    sizes.filter(|&size| size != (4, 4)).flat_map(|(rows, columns)| {
        let drawn_by =
            move |bits: u32| drawn(rows, columns, |r, c| bits >> (r * columns + c) & 1 == 1);
        (0..1 << (rows * columns)).map(drawn_by)
    })
}

/// Single and double rows and columns, and squares, of each length: empty, full, chequered, striped
/// and with only a border.
fn edge_shapes() -> impl Iterator<Item = Board> {
    let sizes = (4..=LARGEST).flat_map(|n| [(1, n), (n, 1), (2, n), (n, 2), (n, n)]);
    sizes.filter(|&(rows, columns)| rows.max(columns) > 4 || rows == columns).flat_map(
        |(rows, columns)| {
            let is_border = |r, c| r == 0 || c == 0 || r == rows - 1 || c == columns - 1;
            [
                drawn(rows, columns, |_, _| false),
                drawn(rows, columns, |_, _| true),
                drawn(rows, columns, |r, c| (r + c) % 2 == 0),
                drawn(rows, columns, |r, c| (r + c) % 4 != 0),
                drawn(rows, columns, is_border),
            ]
        },
    )
}

fn random(rows: usize, columns: usize, percent_live: usize, numbers: &mut SplitMix) -> Board {
    drawn(rows, columns, |_, _| numbers.below(100) < percent_live)
}

fn drawn(rows: usize, columns: usize, mut is_live: impl FnMut(usize, usize) -> bool) -> Board {
    (0..rows).map(|r| (0..columns).map(|c| is_live(r, c).into()).collect()).collect()
}
