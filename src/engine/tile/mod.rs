//! The tile engine: a hash map of 24x24 bit-packed tiles, with work only where something changes.

mod batch;
mod field;
mod pass;
mod recurrence;
mod seam;

use num_bigint::BigInt;

use super::{Context, Halt, Progress};
use crate::cells::{Builder, CellSet, Forest, LEAF_LEVEL, NodeId};
use crate::geometry::{Bounds, Count, Point};
use field::{Field, RIM, SIDE};
use pass::{Findings, Pass, Stride};
use recurrence::Recurrence;

/// A thread pays for itself once it has this many nanoseconds of work in a pass.
const WORK_PER_THREAD: u64 = 5_000;
/// Nanoseconds spent on a visit besides the kernel, and on a pass besides its visits.
const VISIT_OVERHEAD: u64 = 30;
const PASS_OVERHEAD: u64 = 400;

pub(super) struct Tiles {
    field: Field,
    /// Where the field's (0, 0) lies on the plane.
    origin: [BigInt; 2],
    odd: bool,
    /// The longest stride that is right for the rule and grid.
    longest: Stride,
    /// The stride of the latest passes, and how many of them in a row there have been.
    streak: (Stride, u8),
    findings: Vec<Findings>,
    recurrence: Option<Recurrence>,
}

/// About how many tiles it takes to hold the cells, worked out on their tree.
pub(super) fn estimate(cells: &CellSet) -> f64 {
    const TILE_SIZED: u16 = 5;
    let squares = cells.tree().fold(
        |leaf| (LEAF_LEVEL as u16, if leaf == 0 { 0.0 } else { 1.0f32 }),
        |children| match children.iter().fold(0, |level, child| child.0.max(level)) + 1 {
            level @ ..=TILE_SIZED => (level, 1.0),
            level => (level, children.iter().map(|child| child.1).sum()),
        },
    );
    2.0 * f64::from(squares[cells.tree().root as usize].1)
}

/// The pace of this many tiles, supposing that half of them are awake.
pub(super) fn guess_pace(tiles: f64, context: &Context) -> f64 {
    pace(tiles / 2.0, context)
}

/// About how many nanoseconds of the machine's time a generation takes on the plane.
fn pace(visits: f64, context: &Context) -> f64 {
    let pass = visits * visit_cost(Stride::Full, context) as f64 + PASS_OVERHEAD as f64;
    // A pass too small to share leaves idle a core that HashLife would use.
    let wastes_a_core = pass < 2.0 * WORK_PER_THREAD as f64 && context.threads() > 1;
    (if wastes_a_core { 2.0 * pass } else { pass }) / RIM as f64
}

impl Tiles {
    pub(super) fn load(cells: &CellSet, odd: bool, context: &Context) -> Result<Self, Halt> {
        const MOST_BITS: u32 = 60;
        let tiles = estimate(cells);
        if tiles * Field::BYTES_PER_TILE as f64 > context.memory as f64 {
            return Err(Halt::OutOfMemory);
        }
        let (origin, local) = if context.topology.is_plane() {
            (cells.origin().clone(), cells.shifted(cells.origin().each_ref().map(|at| -at)))
        } else {
            (Default::default(), with_aligned_leaves(cells))
        };
        if local.bounds().is_some_and(|bounds| !bounds.fits_bits(MOST_BITS)) {
            return Err(Halt::OutOfRange);
        }
        let mut field = Field::new(context.topology, tiles as usize);
        for band in local.bands().map_err(|_| Halt::OutOfRange)? {
            if context.is_cancelled() {
                return Err(Halt::Cancelled);
            }
            let (row, y) = ((band.top as i64).div_euclid(SIDE), (band.top as i64).rem_euclid(SIDE));
            let column = |&(left, _): &(i128, NodeId)| (left as i64).div_euclid(SIDE);
            for leaves in band.nodes.chunk_by(|a, b| column(a) == column(b)) {
                let id = field.summon(Point::new(column(&leaves[0]), row));
                let rows = &mut field.now[id as usize].0[y as usize..][..8];
                for &(left, leaf) in leaves {
                    for (row, byte) in rows.iter_mut().zip(local.tree().leaf(leaf).to_le_bytes()) {
                        *row |= u32::from(byte) << ((left as i64).rem_euclid(SIDE) + RIM);
                    }
                }
            }
        }
        // Cells seen across a twisted edge evolve as their originals do only under a rule that
        // has the twist's symmetry. Otherwise they must be fetched again at every generation.
        let symmetric = context.topology.twists().iter().all(|&twist| context.rule.respects(twist));
        Ok(Self {
            field,
            origin,
            odd,
            longest: if symmetric { Stride::Full } else { Stride::Single },
            streak: (Stride::Full, 0),
            findings: Vec::new(),
            recurrence: (!context.topology.is_plane()).then(Recurrence::default),
        })
    }

    pub(super) fn len(&self) -> usize {
        self.field.tiles.len()
    }

    pub(super) fn bytes(&self) -> u64 {
        self.len() as u64 * Field::BYTES_PER_TILE
    }

    /// Advances by at most `limit` generations, in a small fraction of a second.
    pub(super) fn advance(&mut self, limit: &Count, context: &Context) -> Result<Progress, Halt> {
        let known_period = self.recurrence.as_ref().and_then(Recurrence::period);
        let all_asleep = self.is_in_stride(self.streak.0) && self.visits() == 0;
        if let Some(period) = all_asleep.then_some(RIM as u64).or(known_period)
            && *limit >= period.into()
        {
            return Ok(Progress { generations: Count(&limit.0 - &limit.0 % period), work: 0 });
        }
        let leash = self.recurrence.as_ref().map_or(u64::MAX, Recurrence::leash);
        let limit = limit.to_u64().unwrap_or(u64::MAX).min(leash);
        let allowance =
            (64 * self.len() as u64).clamp(512, 1 << 20) * visit_cost(Stride::Full, context);
        let worth_threads =
            self.visits() as u64 * visit_cost(self.longest, context) >= 2 * WORK_PER_THREAD;
        let (generations, work) =
            match (worth_threads && limit > 1).then(|| context.pool()).flatten() {
                Some(pool) => {
                    pool.install(|| self.run(limit, allowance, pool.current_num_threads(), context))
                }
                None => self.run(limit, allowance, 1, context),
            };
        if generations == 0 {
            return Err(Halt::OutOfMemory);
        }
        if let Some(mut recurrence) = self.recurrence.take() {
            recurrence.look(&self.field, self.odd, generations, || self.cells());
            self.recurrence = Some(recurrence);
        }
        Ok(Progress { generations: generations.into(), work })
    }

    /// Runs passes until the generations, the allowance of work or the memory run out.
    fn run(&mut self, limit: u64, allowance: u64, threads: usize, context: &Context) -> (u64, u64) {
        let (mut done, mut work) = (0, 0);
        while done < limit && work < allowance {
            let stride = if limit - done >= self.longest.generations() {
                self.longest
            } else {
                Stride::Single
            };
            if !self.is_in_stride(stride) {
                self.field.wake_all();
            }
            self.field.sweep_if_due();
            if self.bytes() > context.memory {
                break;
            }
            let visits = self.visits();
            let cost = visits as u64 * visit_cost(stride, context);
            let threads = threads.min((cost / WORK_PER_THREAD) as usize).max(1);
            self.findings.resize_with(threads.max(self.findings.len()), Findings::default);
            let pass = Pass { stride, odd: self.odd, walls: !context.topology.wraps() };
            pass.run(&mut self.field, &context.kernel, &mut self.findings[..threads], visits);

            self.streak =
                (stride, if self.streak.0 == stride { self.streak.1.saturating_add(1) } else { 1 });
            self.odd ^= stride == Stride::Single;
            done += stride.generations();
            work += cost + PASS_OVERHEAD + self.len() as u64 / 64;
        }
        (done, work)
    }

    /// Whether tiles have been compared with their past in a way that lets them sleep at `stride`.
    fn is_in_stride(&self, stride: Stride) -> bool {
        matches!(
            (stride, self.streak),
            (Stride::Full, (Stride::Full, 1..)) | (Stride::Single, (Stride::Single, 2..))
        )
    }

    fn visits(&self) -> usize {
        self.field.awake.0.iter().map(|word| word.count_ones() as usize).sum()
    }

    pub(super) fn pace(&self, context: &Context) -> f64 {
        pace(self.visits() as f64, context)
    }

    pub(super) fn population(&self) -> Count {
        let pairs = self.field.now.iter().flat_map(|rows| rows.0.as_chunks().0);
        let count =
            |&[a, b]: &[u32; 2]| u64::from((u64::from(a) << 32 | u64::from(b)).count_ones());
        pairs.map(count).sum::<u64>().into()
    }

    pub(super) fn bounds(&self) -> Option<Bounds> {
        let boxes = self.field.occupied().filter_map(|(corner, rows)| {
            let columns = rows.0.iter().fold(0, |any, row| any | row) >> RIM;
            let top = rows.0.iter().position(|&row| row != 0)? as i64;
            let bottom = rows.0.iter().rposition(|&row| row != 0)? as i64;
            let [left, right] = [columns.trailing_zeros(), columns.ilog2()].map(i64::from);
            Some([corner.x + left, corner.y + top, corner.x + right, corner.y + bottom])
        });
        let [left, top, right, bottom] = boxes
            .reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])?;
        let [x, y] = &self.origin;
        Some(Bounds::spanning([x + left, y + top], [x + right, y + bottom]))
    }

    pub(super) fn cells(&self) -> CellSet {
        let mut builder = Builder::default();
        for (corner, rows) in self.field.occupied() {
            for (eight, y) in rows.0.as_chunks::<8>().0.iter().zip((corner.y..).step_by(8)) {
                builder.add_rows(Point::new(corner.x, y), eight.map(|row| (row >> RIM).into()));
            }
        }
        builder.finish().shifted(self.origin.clone())
    }
}

fn visit_cost(stride: Stride, context: &Context) -> u64 {
    VISIT_OVERHEAD + stride.generations() * context.kernel.cost()
}

/// The same cells in a tree whose leaves start at multiples of 8, so that none straddles two tiles.
fn with_aligned_leaves(cells: &CellSet) -> CellSet {
    let corner = cells.origin().each_ref().map(|at| at >> LEAF_LEVEL << LEAF_LEVEL);
    if corner == *cells.origin() {
        return cells.clone();
    }
    let (mut forest, level) = (Forest::new(), cells.tree().level + 1);
    let root = forest.window(cells, &corner, level);
    forest.finish(root, level, corner)
}
