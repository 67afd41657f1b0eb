//! The hash map of tiles: where they are, who their neighbours are, and which are awake.

use hashbrown::HashMap;

use super::seam::Seam;
use crate::geometry::Point;
use crate::topology::Topology;

/// The side of the square that a tile owns.
pub(super) const SIDE: i64 = 24;
/// How far a tile's window reaches into its neighbours, and so the most generations in a visit.
pub(super) const RIM: i64 = 4;
pub(super) const WINDOW: usize = (SIDE + 2 * RIM) as usize;
/// The columns of a window that its tile owns.
pub(super) const OWN_COLUMNS: u32 = 0x0fff_fff0;

pub(super) type TileId = u32;
/// Stands in for every tile that does not exist. It is always empty and never visited.
pub(super) const VOID: TileId = 0;

/// The eight neighbours in reading order, so that the opposite of number i is number 7 - i.
pub(super) const DIRECTIONS: [(i64, i64); 8] =
    [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];

/// A tile's cells, in the columns that they have in its window.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
#[repr(align(16))]
pub(super) struct Rows(pub(super) [u32; SIDE as usize]);

impl Rows {
    pub(super) fn is_empty(&self) -> bool {
        self.0.iter().fold(0, |any, row| any | row) == 0
    }

    /// The directions in which a live cell is within a rim's width of the neighbour.
    fn touched_sides(&self) -> u8 {
        let any = |rows: &[u32]| rows.iter().fold(0, |any, row| any | row);
        let bands = [any(&self.0[..4]), any(&self.0), any(&self.0[20..])];
        let touches = |(dx, dy): (i64, i64)| {
            bands[(dy + 1) as usize] & [0xf0, OWN_COLUMNS, 0xf << 24][(dx + 1) as usize] != 0
        };
        DIRECTIONS.into_iter().zip(0..).map(|(to, i)| u8::from(touches(to)) << i).sum()
    }
}

#[derive(Default)]
pub(super) struct Tile {
    pub(super) around: [TileId; 8],
    /// The directions in which a neighbour could exist but does not.
    pub(super) missing: u8,
    /// Present where the window reaches past the edge of a grid.
    pub(super) seam: Option<Box<Seam>>,
    /// In units of tiles.
    pub(super) place: Point,
}

/// One bit for each tile.
#[derive(Clone, Default)]
pub(super) struct TileSet(pub(super) Vec<u64>);

impl TileSet {
    fn insert_if(&mut self, id: TileId, wanted: bool) {
        self.0[id as usize / 64] |= u64::from(wanted) << (id % 64);
    }

    fn contains(&self, id: TileId) -> bool {
        self.0[id as usize / 64] >> (id % 64) & 1 == 1
    }
}

pub(super) struct Field {
    pub(super) tiles: Vec<Tile>,
    pub(super) now: Vec<Rows>,
    /// The cells of one pass ago, which the next pass overwrites.
    pub(super) before: Vec<Rows>,
    pub(super) awake: TileSet,
    directory: HashMap<Point, TileId>,
    topology: Topology,
    /// The number of tiles at which the empty ones are next swept away.
    sweep_at: usize,
}

impl Field {
    /// An upper estimate, which allows for the directory's growth and for sweeping.
    pub(super) const BYTES_PER_TILE: u64 = 400;

    pub(super) fn new(topology: Topology, expected_tiles: usize) -> Self {
        Self {
            tiles: vec![Tile::default()],
            now: vec![Rows::default()],
            before: vec![Rows::default()],
            awake: TileSet(vec![0]),
            directory: HashMap::with_capacity(expected_tiles),
            topology,
            sweep_at: 0,
        }
    }

    /// The non-empty tiles: the top left cell of each, and its rows.
    pub(super) fn occupied(&self) -> impl Iterator<Item = (Point, &Rows)> {
        let tiles = self.tiles.iter().zip(&self.now).filter(|(_, rows)| !rows.is_empty());
        tiles.map(|(tile, rows)| (Point::new(tile.place.x * SIDE, tile.place.y * SIDE), rows))
    }

    /// The tile at `place`, made if need be, and awake.
    pub(super) fn summon(&mut self, place: Point) -> TileId {
        let id = self.directory.get(&place).copied().unwrap_or_else(|| self.create(place));
        self.awake.insert_if(id, true);
        id
    }

    fn create(&mut self, place: Point) -> TileId {
        let id = self.tiles.len() as TileId;
        self.directory.insert(place, id);
        let mut tile = Tile { place, seam: Seam::new(place, &self.topology), ..Tile::default() };
        for (i, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            let there = Point::new(place.x + dx, place.y + dy);
            if let Some(&other) = self.directory.get(&there) {
                tile.around[i] = other;
                self.tiles[other as usize].around[7 - i] = id;
                self.tiles[other as usize].missing &= !(1 << (7 - i));
            } else if self.topology.contains(Point::new(there.x * SIDE, there.y * SIDE)) {
                tile.missing |= 1 << i;
            }
        }
        self.tiles.push(tile);
        self.now.push(Rows::default());
        self.before.push(Rows::default());
        self.awake.0.resize(self.tiles.len().div_ceil(64), 0);
        for there in self.partners_of(id) {
            if let Some(&other) = self.directory.get(&there) {
                self.introduce(id, other);
                self.introduce(other, id);
            }
        }
        id
    }

    /// The places of the tiles that this one sees across the edges of the grid.
    fn partners_of(&self, id: TileId) -> Vec<Point> {
        let partners = self.tiles[id as usize].seam.iter().flat_map(|seam| &seam.partners);
        partners.map(|&(place, _)| place).collect()
    }

    fn introduce(&mut self, id: TileId, partner: TileId) {
        let there = self.tiles[partner as usize].place;
        let partners = self.tiles[id as usize].seam.iter_mut().flat_map(|seam| &mut seam.partners);
        partners.filter(|(place, _)| *place == there).for_each(|(_, known)| *known = partner);
    }

    /// Makes the tiles that activity is spreading into: in these directions, and across seams.
    pub(super) fn spread(&mut self, id: TileId, directions: u8) {
        let Tile { place, missing, .. } = self.tiles[id as usize];
        for i in crate::cells::set_bits((directions & missing).into()) {
            let (dx, dy) = DIRECTIONS[i as usize];
            self.summon(Point::new(place.x + dx, place.y + dy));
        }
        for there in self.partners_of(id) {
            self.summon(there);
        }
    }

    /// Wakes every tile, and makes every tile that a live cell could reach.
    pub(super) fn wake_all(&mut self) {
        for id in 1..self.tiles.len() {
            self.awake.insert_if(id as TileId, true);
            let (tile, rows) = (&self.tiles[id], &self.now[id]);
            if (tile.missing != 0 || tile.seam.is_some()) && !rows.is_empty() {
                self.spread(id as TileId, rows.touched_sides());
            }
        }
    }

    /// Once the field has grown by a quarter, drops the tiles that are empty and asleep, so that
    /// their memory is used again, and puts the rest in reading order, which suits the caches.
    pub(super) fn sweep_if_due(&mut self) {
        if self.tiles.len() < self.sweep_at {
            return;
        }
        let in_use = |&id: &TileId| {
            self.awake.contains(id)
                || !self.now[id as usize].is_empty()
                || !self.before[id as usize].is_empty()
        };
        let mut kept: Vec<TileId> = (1..self.tiles.len() as TileId).filter(in_use).collect();
        kept.sort_by_key(|&id| self.tiles[id as usize].place);
        kept.insert(0, VOID);

        let mut new_ids = vec![VOID; self.tiles.len()];
        let mut awake = TileSet(vec![0; kept.len().div_ceil(64)]);
        for (&old, new) in kept.iter().zip(0..) {
            new_ids[old as usize] = new;
            awake.insert_if(new, self.awake.contains(old));
        }
        self.awake = awake;
        // Each tile is swapped straight into its place, so no second copy of the field is made.
        let mut bound_for = new_ids.clone();
        for at in 1..self.tiles.len() {
            while ![VOID as usize, at].contains(&(bound_for[at] as usize)) {
                let to = bound_for[at] as usize;
                self.now.swap(at, to);
                self.before.swap(at, to);
                self.tiles.swap(at, to);
                bound_for.swap(at, to);
            }
        }
        self.now.truncate(kept.len());
        self.before.truncate(kept.len());
        self.tiles.truncate(kept.len());
        self.tiles.iter_mut().for_each(|tile| tile.renumber(&new_ids));
        self.directory.retain(|_, id| {
            *id = new_ids[*id as usize];
            *id != VOID
        });
        self.sweep_at = kept.len() + kept.len() / 4 + 64;
    }
}

impl Tile {
    fn renumber(&mut self, new_ids: &[TileId]) {
        for (i, id) in self.around.iter_mut().enumerate().filter(|(_, id)| **id != VOID) {
            *id = new_ids[*id as usize];
            self.missing |= u8::from(*id == VOID) << i;
        }
        for (_, id) in self.seam.iter_mut().flat_map(|seam| &mut seam.partners) {
            *id = new_ids[*id as usize];
        }
    }
}
