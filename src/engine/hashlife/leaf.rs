//! HashLife's 16x16 leaves, and its base case: the kernel on four of them.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x8, u64x2};

use crate::cells::LOWEST_BRANCH;
use crate::engine::kernel::{self, BAND, Circuit, Job, WideRows};

pub(super) const LEVEL: u32 = LOWEST_BRANCH;
/// The level of the base case.
pub(super) const BASE: u32 = LEVEL + 1;

/// Rows of 16 bits, dealt out as the kernel wants them: word i holds rows i, i + 4, i + 8 and
/// i + 12, lowest first.
pub(super) type Leaf = [u64; BAND];

/// Joins four of a [`CellSet`](crate::CellSet)'s 8x8 leaves.
pub(super) fn from_quarters([nw, ne, sw, se]: [u64; 4]) -> Leaf {
    std::array::from_fn(|word| {
        // Rows `word` and `word + 4` of a quarter, 16 bits apart.
        let two_rows = |quarter: u64| {
            (quarter >> (8 * word) & 0xff) | (quarter >> (8 * word + 16) & 0xff_0000)
        };
        two_rows(nw) | two_rows(ne) << 8 | two_rows(sw) << 32 | two_rows(se) << 40
    })
}

pub(super) fn to_quarters(leaf: Leaf) -> [u64; 4] {
    [0, 8, 32, 40].map(|shift| {
        let two_rows = |rows: u64| (rows >> shift & 0xff) | (rows >> shift & 0xff_0000) << 16;
        leaf.into_iter()
            .zip(0..)
            .fold(0, |quarter, (rows, word)| quarter | two_rows(rows) << (8 * word))
    })
}

/// The 16x16 cells of four leaves from column `x` and row `y`, which are from 1 to 15.
#[inline(always)]
pub(super) fn part([nw, ne, sw, se]: &[Leaf; 4], x: u32, y: u32) -> Leaf {
    let from_west = 0x0001_0001_0001_0001 * u64::from(u16::MAX >> x);
    let across = |west: u64, east: u64| (west >> x & from_west) | (east << (16 - x) & !from_west);
    std::array::from_fn(|row| {
        let word = (y as usize + row) % BAND;
        let band = (y as usize + row) / BAND;
        let both =
            u128::from(across(sw[word], se[word])) << 64 | u128::from(across(nw[word], ne[word]));
        (both >> (16 * band)) as u64
    })
}

#[inline(always)]
pub(super) fn overlaid(first: Leaf, second: Leaf) -> Leaf {
    std::array::from_fn(|word| first[word] | second[word])
}

/// Appends the middles of squares of four leaves, up to eight generations later.
pub(super) struct BaseCases<'a> {
    pub(super) squares: &'a [[Leaf; 4]],
    pub(super) results: &'a mut Vec<Leaf>,
    pub(super) generations: usize,
    pub(super) parity: usize,
}

impl Job for BaseCases<'_> {
    type Output = ();

    /// A square is eight lanes. Two in one vector spoil only each other's edges, as space would.
    #[inline(always)]
    fn run<S: Simd, V: WideRows<S>, C: Circuit>(self, simd: S, circuits: &[C; 2]) {
        for squares in self.squares.chunks(V::LEN / 8) {
            let (first, last) = (&squares[0], &squares[squares.len() - 1]);
            let mut window = [[V::splat(simd, 0); BAND]];
            for (word, rows) in window[0].iter_mut().enumerate() {
                *rows = V::from_eights([
                    side_by_side(simd, first, word),
                    side_by_side(simd, last, word),
                ]);
            }
            for done in 0..self.generations {
                kernel::step(&mut window, &circuits[(self.parity + done) % 2]);
            }
            for index in 0..squares.len() {
                let mut leaf = Leaf::default();
                for (word, rows) in leaf.iter_mut().zip(window[0]) {
                    *word = middle(rows.eight(index));
                }
                self.results.push(leaf);
            }
        }
    }
}

/// One word of each of four leaves, as eight rows of 32 cells.
#[inline(always)]
fn side_by_side<S: Simd>(simd: S, [nw, ne, sw, se]: &[Leaf; 4], word: usize) -> u32x8<S> {
    let west: u16x8<S> = u64x2::simd_from(simd, [nw[word], sw[word]]).bitcast();
    let east: u16x8<S> = u64x2::simd_from(simd, [ne[word], se[word]]).bitcast();
    west.zip_low(east).combine(west.zip_high(east)).bitcast()
}

/// The middle 16 cells of the middle four of eight rows, as one word of a leaf.
#[inline(always)]
fn middle<S: Simd>(rows: u32x8<S>) -> u64 {
    let (upper, lower) = (rows >> 8).split();
    let four = upper.slide::<2>(lower);
    rows.simd.narrow_u32x4(four, four).bitcast::<u64x2<S>>()[0]
}
