//! HashLife's 16x16 leaves, and its base case: the kernel on four of them.

use fearless_simd::prelude::*;
use fearless_simd::{u16x8, u32x8, u64x2};

use crate::engine::kernel::{Circuit, Job, transpose};

pub(super) const LEVEL: u32 = 4;

/// Four rows to a word, 16 bits to a row, top left lowest.
pub(super) type Leaf = [u64; 4];

/// Joins four of a [`CellSet`](crate::CellSet)'s 8x8 leaves.
pub(super) fn from_quarters(quarters: [u64; 4]) -> Leaf {
    let spread = |rows: u64| (0..4).map(|y| (rows >> (8 * y) & 0xff) << (16 * y)).sum::<u64>();
    std::array::from_fn(|word| {
        let [west, east] = [0, 1].map(|x| quarters[word / 2 * 2 + x] >> (32 * (word % 2)));
        spread(west) | spread(east) << 8
    })
}

pub(super) fn to_quarters(leaf: Leaf) -> [u64; 4] {
    let gather = |rows: u64| (0..4).map(|y| (rows >> (16 * y) & 0xff) << (8 * y)).sum::<u64>();
    std::array::from_fn(|quarter| {
        let [upper, lower] = [0, 1].map(|y| leaf[quarter / 2 * 2 + y] >> (8 * (quarter % 2)));
        gather(upper) | gather(lower) << 32
    })
}

/// The middle of four leaves.
#[inline(always)]
pub(super) fn centre([nw, ne, sw, se]: [Leaf; 4]) -> Leaf {
    const WEST_HALF: u64 = 0x00ff_00ff_00ff_00ff;
    let across = |west: u64, east: u64| (west >> 8 & WEST_HALF) | (east & WEST_HALF) << 8;
    [across(nw[2], ne[2]), across(nw[3], ne[3]), across(sw[0], se[0]), across(sw[1], se[1])]
}

/// The middle of four leaves, up to eight generations later.
pub(super) struct BaseCase<'a> {
    pub(super) leaves: &'a [Leaf; 4],
    pub(super) generations: usize,
    pub(super) odd: bool,
}

impl Job for BaseCase<'_> {
    type Output = Leaf;

    #[inline(always)]
    fn run<S: Simd, C: Circuit>(self, simd: S, circuits: &[C; 2]) -> Leaf {
        let [nw, ne, sw, se] = self.leaves;
        let mut groups = [u32x8::splat(simd, 0); 4];
        for (i, group) in groups.iter_mut().enumerate() {
            let west: u16x8<S> = u64x2::simd_from(simd, [nw[i], sw[i]]).bitcast();
            let east: u16x8<S> = u64x2::simd_from(simd, [ne[i], se[i]]).bitcast();
            *group = west.zip_low(east).combine(west.zip_high(east)).bitcast();
        }
        // Lane j of vector i is now row 4j + i. So the rows above and below a vector are other
        // whole vectors, and only the first and last need their lanes moved.
        let [mut a, mut b, mut c, mut d] = transpose(groups);
        for generation in 0..self.generations {
            let circuit = &circuits[(generation + usize::from(self.odd)) % 2];
            let (above, below) = (C::prepare(d.slide::<7>(d)), C::prepare(a.slide::<1>(a)));
            let rows = [C::prepare(a), C::prepare(b), C::prepare(c), C::prepare(d)];
            a = circuit.next(above, rows[0], rows[1]);
            b = circuit.next(rows[0], rows[1], rows[2]);
            c = circuit.next(rows[1], rows[2], rows[3]);
            d = circuit.next(rows[2], rows[3], below);
        }
        let [a, b, c, d] = transpose([a, b, c, d]);
        let upper = simd.narrow_u32x4((c >> 8).split().0, (d >> 8).split().0).bitcast::<u64x2<S>>();
        let lower = simd.narrow_u32x4((a >> 8).split().1, (b >> 8).split().1).bitcast::<u64x2<S>>();
        [upper[0], upper[1], lower[0], lower[1]]
    }
}
