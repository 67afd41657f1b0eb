//! The hash map of tiles: where they are, who their neighbours are, and which are awake.
//!
//! Every tile within a rim of a live cell exists, so nothing is ever born where there is no tile.

use hashbrown::HashMap;

use super::layout::{
    ABOVE_AND_BELOW, BESIDE, Bands, Cells, DIRECTIONS, END_BANDS, Marks, TileId, VOID, corner_of,
};
use super::seam::Seam;
use crate::geometry::Point;
use crate::pattern::topology::Topology;

#[derive(Default)]
pub(super) struct Tile {
    pub(super) around: [TileId; 8],
    /// Present where the rim reaches past the edge of a grid.
    pub(super) seam: Option<Box<Seam>>,
    /// In units of tiles.
    pub(super) place: Point,
}

/// Some bands of a tile that may not exist yet.
#[derive(Clone, Copy)]
pub(super) struct Target {
    pub(super) id: TileId,
    pub(super) place: Point,
    pub(super) bands: Bands,
}

impl Tile {
    /// Calls `wake` with the bands of other tiles that are within a rim of the marks. Its last
    /// argument works out that tile's place, which is seldom needed.
    #[inline(always)]
    pub(super) fn for_each_reached(
        &self,
        marks: Marks,
        mut wake: impl FnMut(TileId, Bands, &dyn Fn() -> Point),
    ) {
        let (_, around) = marks.reach();
        self.wake_each(BESIDE, around, &mut wake);
        if marks.anywhere & END_BANDS != 0 {
            self.wake_each(ABOVE_AND_BELOW, around, &mut wake);
        }
        if let Some(seam) = &self.seam {
            for partner in &seam.partners {
                wake(partner.id, partner.bands_near(marks.anywhere), &|| partner.place);
            }
        }
    }

    #[inline(always)]
    fn wake_each<const N: usize>(
        &self,
        directions: [usize; N],
        bands: [Bands; 8],
        wake: &mut impl FnMut(TileId, Bands, &dyn Fn() -> Point),
    ) {
        for &direction in &directions {
            let (dx, dy) = DIRECTIONS[direction];
            wake(self.around[direction], bands[direction], &|| {
                Point::new(self.place.x + dx, self.place.y + dy)
            });
        }
    }
}

/// The vectors are all indexed by [`TileId`].
#[derive(Default)]
pub(super) struct Field {
    pub(super) tiles: Vec<Tile>,
    pub(super) now: Vec<Cells>,
    /// The cells of one pass ago, which the next pass overwrites.
    pub(super) before: Vec<Cells>,
    pub(super) awake: Vec<Bands>,
    directory: HashMap<Point, TileId>,
    topology: Topology,
}

impl Field {
    /// An upper estimate, which allows for the directory's growth and for sweeping.
    pub(super) const BYTES_PER_TILE: u64 = 2 * size_of::<Cells>() as u64 + 200;

    /// Empties the field, and keeps its memory.
    pub(super) fn clear(&mut self, topology: Topology) {
        self.topology = topology;
        self.directory.clear();
        self.truncate(0);
        self.push(Tile::default());
    }

    pub(super) fn len(&self) -> usize {
        self.tiles.len()
    }

    pub(super) fn ids(&self) -> std::ops::Range<TileId> {
        VOID + 1..self.len() as TileId
    }

    pub(super) fn bytes(&self) -> u64 {
        self.len() as u64 * Self::BYTES_PER_TILE
    }

    /// Growing one tile at a time would copy the cells, and leave as much memory again unused.
    pub(super) fn reserve(&mut self, tiles: usize) {
        self.now.reserve(tiles);
        self.before.reserve(tiles);
        self.directory.reserve(tiles);
    }

    fn push(&mut self, tile: Tile) {
        self.tiles.push(tile);
        self.now.push(Cells::default());
        self.before.push(Cells::default());
        self.awake.push(0);
    }

    fn truncate(&mut self, len: usize) {
        self.tiles.truncate(len);
        self.now.truncate(len);
        self.before.truncate(len);
        self.awake.truncate(len);
    }

    pub(super) fn get_or_create(&mut self, place: Point) -> TileId {
        self.directory.get(&place).copied().unwrap_or_else(|| self.create(place))
    }

    fn create(&mut self, place: Point) -> TileId {
        let id = self.len() as TileId;
        self.directory.insert(place, id);
        let mut tile = Tile { place, seam: Seam::new(place, &self.topology), ..Tile::default() };
        for (direction, (dx, dy)) in DIRECTIONS.into_iter().enumerate() {
            if let Some(&other) = self.directory.get(&Point::new(place.x + dx, place.y + dy)) {
                tile.around[direction] = other;
                self.tiles[other as usize].around[7 - direction] = id;
            }
        }
        let partners = tile.seam.iter().flat_map(|seam| &seam.partners);
        let existing: Vec<TileId> =
            partners.filter_map(|partner| self.directory.get(&partner.place).copied()).collect();
        self.push(tile);
        for other in existing {
            self.link_across_seam(id, other);
            self.link_across_seam(other, id);
        }
        id
    }

    fn link_across_seam(&mut self, id: TileId, other: TileId) {
        let place = self.tiles[other as usize].place;
        let partners = self.tiles[id as usize].seam.iter_mut().flat_map(|seam| &mut seam.partners);
        partners.filter(|partner| partner.place == place).for_each(|partner| partner.id = other);
    }

    /// Wakes some bands, first making their tile if it belongs on the grid.
    pub(super) fn wake(&mut self, Target { id, place, bands }: Target) {
        if id != VOID {
            self.awake[id as usize] |= bands;
        } else if self.topology.contains(corner_of(place)) {
            let id = self.get_or_create(place);
            self.awake[id as usize] |= bands;
        }
    }

    /// Wakes every band within a rim of the marks.
    pub(super) fn wake_near(&mut self, id: TileId, marks: Marks, targets: &mut Vec<Target>) {
        self.awake[id as usize] |= marks.reach().0;
        self.tiles[id as usize].for_each_reached(marks, |id, bands, place| {
            if bands != 0 {
                targets.push(Target { id, place: place(), bands });
            }
        });
        targets.drain(..).for_each(|target| self.wake(target));
    }

    /// Drops the tiles that no live cell is near, so that their memory is used again, and puts the
    /// rest in columns. Tiles are tall, so that keeps neighbours closest in memory.
    pub(super) fn sweep(&mut self) {
        let mut is_needed: Vec<bool> = self.awake.iter().map(|&bands| bands != 0).collect();
        for id in self.ids().map(|id| id as usize) {
            for cells in [&self.now[id], &self.before[id]] {
                let marks = cells.marks();
                is_needed[id] |= marks.anywhere != 0;
                self.tiles[id].for_each_reached(marks, |other, bands, _| {
                    is_needed[other as usize] |= bands != 0;
                });
            }
        }
        let mut kept: Vec<TileId> = self.ids().filter(|&id| is_needed[id as usize]).collect();
        let place = |id: TileId| self.tiles[id as usize].place;
        kept.sort_unstable_by_key(|&id| (place(id).x, place(id).y));
        let mut new_ids = vec![VOID; self.len()];
        for (&old, new) in kept.iter().zip(self.ids()) {
            new_ids[old as usize] = new;
        }
        self.rearrange(new_ids.clone());
        self.truncate(1 + kept.len());
        self.renumber(&new_ids);
    }

    /// Swaps each tile straight into its new place, so that no second copy of the field is made.
    fn rearrange(&mut self, mut destinations: Vec<TileId>) {
        for at in 1..self.len() {
            while ![VOID as usize, at].contains(&(destinations[at] as usize)) {
                let to = destinations[at] as usize;
                self.tiles.swap(at, to);
                self.now.swap(at, to);
                self.before.swap(at, to);
                self.awake.swap(at, to);
                destinations.swap(at, to);
            }
        }
    }

    fn renumber(&mut self, new_ids: &[TileId]) {
        for tile in &mut self.tiles {
            let partners = tile.seam.iter_mut().flat_map(|seam| &mut seam.partners);
            for id in tile.around.iter_mut().chain(partners.map(|partner| &mut partner.id)) {
                *id = new_ids[*id as usize];
            }
        }
        self.directory.retain(|_, id| {
            *id = new_ids[*id as usize];
            *id != VOID
        });
    }
}
