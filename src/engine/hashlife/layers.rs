//! A square as two layers of cells, which StreamLife keeps apart. HashLife leaves the second empty.

use super::id::Id;
use super::store::Store;
use crate::cells::Quadtree;

/// The cells that are going north or west in streams are the second, and all others the first.
/// No cell is in both. Which layer a cell is in never changes how it evolves.
pub(super) type Layers = [Id; 2];

/// The tree of the cells that are in either layer.
pub(super) struct Overlaid<'a>(pub(super) &'a Store);

impl Quadtree for Overlaid<'_> {
    type Id = Layers;

    fn children(&self, [first, second]: Layers) -> [Layers; 4] {
        let first = self.0.children(first);
        let second = self.0.children(second);
        std::array::from_fn(|quadrant| [first[quadrant], second[quadrant]])
    }

    fn leaves(&self, [first, second]: Layers) -> [u64; 4] {
        super::leaf::to_quarters(super::leaf::overlaid(self.0.leaf(first), self.0.leaf(second)))
    }
}
