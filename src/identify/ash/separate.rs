//! Splitting a pattern into parts that each evolve alone just as they do together.
//!
//! Every live cell of every generation of a history is put in a group. A group evolves alone as it
//! does in company if, at each place, its own cells give the same answer as all the cells do:
//!
//! - Where a cell is live next, it is grouped with all its live neighbours. So that group sees the
//!   true neighbourhood, and every other group sees an empty one.
//! - Where it is dead next, no group's cells may make it live on their own. A group that would is
//!   joined to those that prevent it, until there is none.

use hashbrown::{HashMap, HashSet};

use super::groups::Groups;
use super::object::Object;
use crate::geometry::Point;
use crate::identify::history::{Points, Stepper};
use crate::pattern::rule::{BinaryRule, Neighbourhood, PLACES};

/// A pattern taken apart at one generation, which is time 0 for its objects.
pub(crate) struct Parts {
    /// How many generations after the given cells that is.
    pub(crate) lead_in: usize,
    pub(crate) objects: Vec<Object>,
    /// The cells that belong to no periodic part.
    pub(crate) aperiodic: Points,
    /// For how long after time 0 the parts were seen not to affect each other.
    pub(crate) watched: usize,
}

impl Parts {
    /// The first third of a span is a lead-in, which lets a spark that is about to die be seen to
    /// have come from its oscillator.
    pub(crate) fn new(span: usize) -> Self {
        let lead_in = span / 3;
        Self { lead_in, objects: Vec::new(), aperiodic: Points::new(), watched: span - lead_in }
    }
}

/// Follows the cells for `span` generations.
pub(crate) fn separate(start: &[Point], stepper: Stepper, span: usize) -> Option<Parts> {
    let history: Vec<Points> = stepper.history(start).take(span + 1).collect();
    if history.len() <= span {
        return None;
    }
    let mut parts = Parts::new(span);
    for part in histories_of_groups(&history, link(&history, stepper, false)?, parts.lead_in) {
        let first = part[0].clone();
        match Object::in_history(part, stepper) {
            Some(object) => parts.objects.push(object),
            None => parts.aperiodic.extend(first),
        }
    }
    parts.aperiodic.sort_unstable();
    Some(parts)
}

/// The objects of cells that are back in the same places within `longest` generations. Their history
/// is a loop, so one period of it links even the two ends of a long stream.
pub(crate) fn separate_cycle(
    start: &[Point],
    stepper: Stepper,
    longest: usize,
) -> Option<Vec<Object>> {
    let mut generations = stepper.history(start).take(longest + 1);
    let mut history = vec![generations.next()?];
    while history.len() == 1
        || history.last()? != start
        || !stepper.repeats(history.len() - 1, (0, 0))
    {
        history.push(generations.next()?);
    }
    let parts = histories_of_groups(&history, link(&history, stepper, true)?, 0);
    parts.into_iter().map(|part| Object::in_history(part, stepper)).collect()
}

/// Each group's own cells, from generation `from` on.
fn histories_of_groups(history: &[Points], mut groups: Groups, from: usize) -> Vec<Vec<Points>> {
    let mut number = history[..from].iter().map(Vec::len).sum();
    let mut places: HashMap<usize, usize> = HashMap::new();
    let mut histories: Vec<Vec<Points>> = Vec::new();
    for (time, cells) in history[from..].iter().enumerate() {
        for &cell in cells {
            let place = *places.entry(groups.find(number)).or_insert_with(|| {
                histories.push(vec![Points::new(); history.len() - from]);
                histories.len() - 1
            });
            histories[place][time].push(cell);
            number += 1;
        }
    }
    histories
}

/// The live cells around one place at one time: each one's number or group, and its bit.
type Neighbours = Vec<(usize, Neighbourhood)>;

/// Groups the cells of a history, numbered through it in order. If it `is_cycle`, its last generation
/// is its first. `None` if it is interrupted.
fn link(history: &[Points], stepper: Stepper, is_cycle: bool) -> Option<Groups> {
    let rules = [0, 1].map(|time| stepper.rule.phase(stepper.later(time).parity == 1));
    let grid = stepper.grid();
    let mut groups = Groups::new(history.iter().map(Vec::len).sum());
    // The places that stay dead with more than one group around them.
    let mut shared: Vec<(&BinaryRule, Neighbours)> = Vec::new();
    let mut first = 0;
    let mut neighbours = Neighbours::new();
    for (time, (now, next)) in history.iter().zip(&history[1..]).enumerate() {
        if stepper.is_interrupted() {
            return None;
        }
        let numbers: HashMap<Point, usize> = now.iter().copied().zip(first..).collect();
        first += now.len();
        let around = |cell: Point| {
            PLACES.iter().filter_map(move |&(to, bit)| Some((grid.neighbour(cell, to)?, bit)))
        };
        let mut seen = HashSet::with_capacity(4 * now.len());
        for (place, _) in
            now.iter().copied().flat_map(around).filter(|&(place, _)| seen.insert(place))
        {
            neighbours.clear();
            neighbours
                .extend(around(place).filter_map(|(cell, bit)| Some((*numbers.get(&cell)?, bit))));
            if let Ok(child) = next.binary_search(&place) {
                neighbours.iter().for_each(|&(parent, _)| groups.join(parent, first + child));
            } else if neighbours
                .iter()
                .any(|&(cell, _)| groups.find(cell) != groups.find(neighbours[0].0))
            {
                shared.push((&rules[time % 2], neighbours.clone()));
            }
        }
    }
    if is_cycle {
        (0..history[0].len()).for_each(|cell| groups.join(cell, first + cell));
    }
    // A joined group can make a cell live that none of its parts did, so every place is tried again.
    loop {
        let joins = shared
            .iter()
            .filter(|(rule, neighbours)| join_suppressors(rule, neighbours, &mut groups));
        if joins.count() == 0 {
            return Some(groups);
        }
    }
}

/// At a place that stays dead, finds a group that alone would make it live, and joins it to the
/// fewest others that prevent that. Says whether there was one.
pub(crate) fn join_suppressors(
    rule: &BinaryRule,
    neighbours: &Neighbours,
    groups: &mut Groups,
) -> bool {
    let by_group = merged_by_group(neighbours, groups);
    let Some(&(unstable, own_cells)) = by_group.iter().find(|&&(_, cells)| rule.lives(cells))
    else {
        return false;
    };
    // A subset of the groups is a bit for each. The set of them all is known to prevent it.
    let members = |subset: u32| {
        by_group.iter().zip(0..).filter(move |(_, i)| subset >> i & 1 == 1).map(|(&group, _)| group)
    };
    let prevents =
        |&subset: &u32| !rule.lives(members(subset).fold(own_cells, |all, (_, cells)| all | cells));
    let subsets = 1..1 << by_group.len();
    let Some(fewest) = subsets.filter(prevents).min_by_key(|subset| subset.count_ones()) else {
        return false;
    };
    members(fewest).for_each(|(group, _)| groups.join(unstable, group));
    true
}

fn merged_by_group(neighbours: &Neighbours, groups: &mut Groups) -> Neighbours {
    let mut merged = Neighbours::new();
    for &(cell, bit) in neighbours {
        let group = groups.find(cell);
        match merged.iter_mut().find(|(known, _)| *known == group) {
            Some((_, cells)) => *cells |= bit,
            None => merged.push((group, bit)),
        }
    }
    merged
}
