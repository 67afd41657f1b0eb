//! Listing matches in reading order.
//!
//! A square waits in a queue at the place of its first match, so it is opened only when that match
//! is next. Listing a few of a billion matches opens a few squares of each level.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use num_bigint::BigInt;

use super::scan::{Content, MatchTree, quadrant_origin};
use crate::geometry::BigPoint;

/// These sort by row, and then by column.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Waiting {
    y: BigInt,
    x: BigInt,
    item: Item,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
enum Item {
    Square { index: usize, origin: BigPoint },
    Match { shape: usize },
}

/// Each match's corner and shape.
pub(super) fn in_reading_order(tree: &MatchTree) -> impl Iterator<Item = (BigPoint, usize)> + '_ {
    let square = |index: usize, origin: BigPoint| {
        let [x, y] = [0, 1].map(|axis| &origin[axis] + &tree.squares[index].first[axis]);
        Reverse(Waiting { y, x, item: Item::Square { index, origin } })
    };
    let mut queue = BinaryHeap::from_iter(tree.root.map(|root| square(root, tree.origin.clone())));
    std::iter::from_fn(move || {
        loop {
            let Reverse(Waiting { y, x, item }) = queue.pop()?;
            let (opened, origin) = match item {
                Item::Match { shape } => return Some(([x, y], shape)),
                Item::Square { index, origin } => (&tree.squares[index], origin),
            };
            match &opened.content {
                Content::Matches(matches) => {
                    queue.extend(matches.iter().map(|&(corner, shape)| {
                        let (x, y) = (&origin[0] + corner.x, &origin[1] + corner.y);
                        Reverse(Waiting { y, x, item: Item::Match { shape } })
                    }))
                }
                Content::Quadrants(quadrants) => queue.extend((0..4).filter_map(|i| {
                    Some(square(quadrants[i]?, quadrant_origin(&origin, opened.level, i)))
                })),
            }
        }
    })
}
