//! From two patterns to the start of each of their collisions.

use hashbrown::HashMap;

use super::contacts::Pair;
use super::{CollideError, Collision, Outcome, Role};
use crate::build::Placement;
use crate::cells::CellSet;
use crate::geometry::{Coordinate, LinearMap, Symmetry};
use crate::identify::{IdentifyOptions, Object, Points, Stepper, identify_with, points_of};
use crate::pattern::Pattern;
use crate::pattern::rule::BinaryRule;
use crate::simulation::Options;

const MAX_SIDE: u64 = 1024;
const MAX_PERIOD: u64 = 1000;
/// A piece's cells, summed over its phases; and that of one piece times that of the other.
const MAX_CELLS: u64 = 1 << 16;
const MAX_CELL_PAIRS: usize = 1 << 22;
const MAX_COLLISIONS: usize = 100_000;

/// A periodic pattern, moved to (0, 0).
pub(super) struct Piece {
    pub(super) object: Object,
    /// Where its top left corner was.
    corner: [Coordinate; 2],
    /// The generations from the pattern to the object's phase 0, which must be at an even one.
    lead: usize,
}

impl Piece {
    pub(super) fn new(
        pattern: &Pattern,
        role: Role,
        rule: BinaryRule,
        options: &Options,
    ) -> Result<Self, CollideError> {
        if !pattern.topology().is_plane() {
            return Err(CollideError::OnGrid(role));
        }
        let bounds = pattern.cells().bounds().ok_or(CollideError::NotPeriodic(role))?;
        let is_wide = (&bounds.width).max(&bounds.height) > &MAX_SIDE.into();
        if is_wide || pattern.cells().population() > MAX_CELLS.into() {
            return Err(CollideError::LargePiece(role));
        }
        let limits =
            IdentifyOptions::default().max_generations(MAX_PERIOD).simulation(options.clone());
        let identity = identify_with(pattern, &limits).unless_stopped()?;
        let periodic = identity.periodic().filter(|object| object.period <= MAX_PERIOD);
        let periodic = periodic.ok_or(CollideError::NotPeriodic(role))?;

        let (_, interrupt) = options.watch();
        let stepper = Stepper::new(rule, &interrupt).at(pattern);
        let history = stepper.history(&points_of(&pattern.cells().placed_at(0, 0)));
        let phases = history.take(periodic.period as usize).collect();
        interrupt.check()?;
        let object = Object { phases, shift: periodic.displacement };
        if cells_in_all_phases(&object) as u64 > MAX_CELLS {
            return Err(CollideError::LargePiece(role));
        }
        let lead = stepper.parity;
        Ok(Self { object: object.rebased(lead as i64, (0, 0)), corner: [bounds.x, bounds.y], lead })
    }
}

fn cells_in_all_phases(object: &Object) -> usize {
    object.phases.iter().map(Vec::len).sum()
}

/// Two pieces that are going to meet, with the second as its [`Piece`] has it.
pub(super) struct Start {
    pub(super) parts: [Points; 2],
    /// What was done to the first.
    turn: LinearMap,
    phase: usize,
    /// The earlier start that this one is, if two like pieces change roles.
    pub(super) swap_of: Option<usize>,
}

impl Start {
    pub(super) fn into_collision(
        self,
        pieces: &[Piece; 2],
        rule: BinaryRule,
        outcome: Outcome,
    ) -> Collision {
        let [x, y] = &pieces[1].corner;
        let parts = self.parts.map(|cells| CellSet::from_iter(cells).translated(x, y));
        let turn = Symmetry::ALL.into_iter().find(|&turn| LinearMap::from(turn) == self.turn);
        let changes = [(turn, self.phase), (Some(Symmetry::Identity), 0)];
        let placements = [0, 1].map(|which| {
            let (turn, phase) = changes[which];
            let corner = parts[which].bounds()?;
            let generations = ((pieces[which].lead + phase) as u64).into();
            Some(Placement { x: corner.x, y: corner.y, turn: turn?, generations })
        });
        Collision { parts, placements, rule: rule.into(), outcome }
    }
}

/// One start for each distinct collision; or two, if like pieces can change roles in it.
pub(super) fn starts(
    [first, second]: &[Piece; 2],
    rule: BinaryRule,
    options: &Options,
) -> Result<Vec<Start>, CollideError> {
    let [first, second] = [&first.object, &second.object];
    if [first.shift, second.shift] == [(0, 0); 2] {
        return Err(CollideError::NeitherMoves);
    }
    if cells_in_all_phases(first).saturating_mul(cells_in_all_phases(second)) > MAX_CELL_PAIRS {
        return Err(CollideError::TooLarge);
    }
    let symmetries = rule.symmetries();
    let turned = symmetries.iter().map(|&turn| (turn, first.turned(&turn)));
    let converging: Vec<_> =
        turned.filter(|(_, first)| first.velocity() != second.velocity()).collect();
    if converging.is_empty() {
        return Err(CollideError::SameVelocity);
    }
    let (_, interrupt) = options.watch();
    let mut seen = HashMap::new();
    let mut starts = Vec::new();
    let mut collisions = 0;
    for (turn, first) in &converging {
        let pair = Pair { objects: [first, second], rule };
        for contact in pair.first_contacts(&interrupt)? {
            interrupt.check()?;
            let [key, swapped] = pair.keys(contact, &symmetries);
            if !seen.contains_key(&key) {
                let swap_of = seen.get(&swapped).copied();
                collisions += usize::from(swap_of.is_none());
                seen.insert(key, starts.len());
                let start = pair.start_of(contact);
                starts.push(Start {
                    parts: pair.cells(start),
                    turn: *turn,
                    phase: start.phases[0],
                    swap_of,
                });
            }
            if collisions > MAX_COLLISIONS {
                return Err(CollideError::TooLarge);
            }
        }
    }
    Ok(starts)
}
