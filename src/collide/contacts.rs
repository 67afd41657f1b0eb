//! Every way in which two objects can first affect each other.

use hashbrown::{HashMap, HashSet};

use crate::engine::Interrupt;
use crate::geometry::{LinearMap, Point};
use crate::identify::{Object, Points, shifted, sorted};
use crate::pattern::rule::{BinaryRule, Neighbourhood, PLACES};
use crate::simulation::SimulationError;

/// The dead rows or columns between two objects at the start of a collision.
const GAP: i64 = 3;

/// Two objects at one generation: the phase of each, and how far the first is moved.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) struct Arrangement {
    pub(super) phases: [usize; 2],
    offset: Point,
}

/// Two objects with different velocities. Phase 0 of each is at an even generation.
pub(super) struct Pair<'a> {
    pub(super) objects: [&'a Object; 2],
    pub(super) rule: BinaryRule,
}

/// What is the same for two contacts just if one is the other, turned and moved.
pub(super) type Key = (bool, [Points; 2]);

impl Pair<'_> {
    /// The arrangements in which they affect each other, and never have before.
    pub(super) fn first_contacts(
        &self,
        interrupt: &Interrupt,
    ) -> Result<Vec<Arrangement>, SimulationError> {
        let contacts = self.contacts(interrupt)?;
        let distance = |Point { x, y }: Point| x.abs().max(y.abs());
        // An offset moves in jumps, each of an object's shift. Past this it never comes back.
        let jumps: i64 = self.objects.iter().map(|object| distance(object.shift.into())).sum();
        let range =
            contacts.iter().map(|contact| distance(contact.offset)).max().unwrap_or(0) + 2 * jumps;
        let mut first = Vec::new();
        for &contact in &contacts {
            interrupt.check()?;
            let mut past = self.past(contact).take_while(|then| distance(then.offset) <= range);
            if !past.any(|then| contacts.contains(&then)) {
                first.push(contact);
            }
        }
        first.sort_unstable();
        Ok(first)
    }

    /// The arrangements in which they overlap, or their next generation is not what each makes alone.
    fn contacts(&self, interrupt: &Interrupt) -> Result<HashSet<Arrangement>, SimulationError> {
        let [firsts, seconds] = self
            .objects
            .map(|object| Vec::from_iter(object.phases.iter().map(|cells| neighbourhoods(cells))));
        let rules = [false, true].map(|is_odd| self.rule.phase(is_odd));
        let mut contacts = HashSet::new();
        for (phase, first) in firsts.iter().enumerate() {
            let rule = &rules[phase % 2];
            let in_step = |&(other, _): &(usize, _)| self.is_odd(phase) == self.is_odd(other);
            for (other_phase, second) in seconds.iter().enumerate().filter(in_step) {
                for &(place, ours) in first {
                    interrupt.check()?;
                    for &(at, theirs) in second {
                        let alone = rule.lives(ours) || rule.lives(theirs);
                        if ours & theirs != 0 || rule.lives(ours | theirs) != alone {
                            let offset = Point::new(at.x - place.x, at.y - place.y);
                            contacts.insert(Arrangement { phases: [phase, other_phase], offset });
                        }
                    }
                }
            }
        }
        Ok(contacts)
    }

    fn is_odd(&self, phase: usize) -> bool {
        self.rule.strobes() && phase % 2 == 1
    }

    /// One generation before, two before, and so on, if neither affects the other.
    fn past(&self, now: Arrangement) -> impl Iterator<Item = Arrangement> {
        let earlier = |&Arrangement { mut phases, mut offset }: &Arrangement| {
            for ((phase, object), sign) in phases.iter_mut().zip(self.objects).zip([-1, 1]) {
                if *phase == 0 {
                    *phase = object.phases.len();
                    offset = Point::new(
                        offset.x + sign * object.shift.0,
                        offset.y + sign * object.shift.1,
                    );
                }
                *phase -= 1;
            }
            Some(Arrangement { phases, offset })
        };
        std::iter::successors(Some(now), earlier).skip(1)
    }

    /// The last arrangement before a contact in which they are well apart, and the second is in phase 0.
    pub(super) fn start_of(&self, contact: Arrangement) -> Arrangement {
        let is_start = |then: &Arrangement| then.phases[1] == 0 && are_apart(&self.cells(*then));
        self.past(contact).find(is_start).unwrap_or(contact)
    }

    pub(super) fn cells(&self, Arrangement { phases, offset }: Arrangement) -> [Points; 2] {
        let [first, second] = self.objects;
        [
            shifted(&first.phases[phases[0]], (offset.x, offset.y)).collect(),
            second.phases[phases[1]].clone(),
        ]
    }

    /// Its key, and its key if the two objects change roles.
    pub(super) fn keys(&self, contact: Arrangement, symmetries: &[LinearMap]) -> [Key; 2] {
        let [first, second] = self.cells(contact);
        [[&first, &second], [&second, &first]].map(|both| {
            let turned = |turn: &LinearMap| {
                let both = both.map(|cells| sorted(cells.iter().map(|&cell| turn.apply(cell))));
                let Point { x, y } = both[0][0];
                both.map(|cells| shifted(&cells, (-x, -y)).collect())
            };
            (
                self.is_odd(contact.phases[0]),
                symmetries.iter().map(turned).min().unwrap_or_default(),
            )
        })
    }
}

/// Every place that has some of the cells in its neighbourhood, and which.
pub(super) fn neighbourhoods(cells: &[Point]) -> Vec<(Point, Neighbourhood)> {
    let mut seen = HashMap::new();
    for cell in cells {
        for ((dx, dy), bit) in PLACES {
            *seen.entry(Point::new(cell.x - dx, cell.y - dy)).or_default() |= bit;
        }
    }
    seen.into_iter().collect()
}

fn are_apart([first, second]: &[Points; 2]) -> bool {
    let along: [fn(&Point) -> i64; 2] = [|cell| cell.x, |cell| cell.y];
    let is_before = |cells: &Points, others: &Points, at: fn(&Point) -> i64| {
        cells.iter().map(|cell| at(cell) + GAP).max() < others.iter().map(at).min()
    };
    along.into_iter().any(|at| is_before(first, second, at) || is_before(second, first, at))
}
