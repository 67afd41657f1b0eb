//! The symmetries that a rule has, and the rules that agree with it on some neighbourhoods.

use super::{ALL_LIVE, BinaryRule, CENTRE, HEXAGONAL, Neighbourhood, PLACES, VON_NEUMANN, turn};
use crate::geometry::{LinearMap, Symmetry};

impl BinaryRule {
    /// Whether it counts the six neighbours of a hexagon, and not just the four orthogonal ones.
    pub(crate) fn is_hexagonal(&self) -> bool {
        let sees_only = |neighbours: Neighbourhood| {
            (0..=ALL_LIVE)
                .all(|cells| self.lives(cells) == self.lives(cells & (neighbours | CENTRE)))
        };
        sees_only(HEXAGONAL) && !sees_only(VON_NEUMANN)
    }

    /// The ways of turning a pattern that turn its whole future likewise.
    pub(crate) fn symmetries(&self) -> Vec<LinearMap> {
        let of_square = Symmetry::ALL.into_iter().filter(|&turn| self.has_symmetry(turn));
        let mut all: Vec<LinearMap> = of_square.map(LinearMap::from).collect();
        let seen = HEXAGONAL | CENTRE;
        if all.len() < Symmetry::ALL.len()
            && (0..=ALL_LIVE).all(|cells| self.lives(cells) == self.lives(cells & seen))
        {
            let keeps = |map: &LinearMap| {
                (0..=ALL_LIVE)
                    .all(|cells| self.lives(cells) == self.lives(mapped(cells & seen, map)))
            };
            all.extend(LinearMap::of_hexagon().filter(keeps));
        }
        all
    }

    /// The least and the greatest isotropic rules that agree with this one on the background, and
    /// on each of the stored neighbourhoods `[at even generations, at odd ones]` that is marked.
    pub(crate) fn range(&self, is_used: &[[bool; 512]; 2]) -> Option<[BinaryRule; 2]> {
        let background =
            |is_odd: bool| if self.lives(0) && (is_odd || !self.strobes()) { ALL_LIVE } else { 0 };
        let is_fixed = |cells: Neighbourhood| {
            let turns = Symmetry::ALL.map(|symmetry| turn(cells, symmetry));
            let occurs = |is_odd: bool| {
                let mut stored = turns.iter().map(|cells| cells ^ background(is_odd));
                stored
                    .any(|stored| stored == 0 || is_used[usize::from(is_odd)][usize::from(stored)])
            };
            cells == 0 || occurs(false) || occurs(true)
        };
        let fixed = BinaryRule::from_fn(is_fixed);
        let least = BinaryRule::from_fn(|cells| self.lives(cells) && fixed.lives(cells));
        self.is_isotropic()
            .then(|| [least, BinaryRule::from_fn(|cells| self.lives(cells) || !fixed.lives(cells))])
    }
}

fn mapped(cells: Neighbourhood, map: &LinearMap) -> Neighbourhood {
    let bit_at = |place| {
        PLACES.iter().find(|&&(offset, _)| place == offset.into()).map_or(0, |(_, bit)| *bit)
    };
    PLACES
        .iter()
        .filter(|(_, bit)| cells & bit != 0)
        .map(|&(offset, _)| bit_at(map.apply(offset.into())))
        .sum()
}
