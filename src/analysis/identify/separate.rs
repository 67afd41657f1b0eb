//! Splitting a pattern into parts that each evolve alone just as they do together.

use hashbrown::{HashMap, HashSet};

use super::object::{Frame, Object, World};
use crate::geometry::Point;
use crate::rule::{Neighbourhood, PLACES, Rule};

/// A pattern taken apart at one generation, which is time 0 for its objects.
pub(super) struct Parts {
    /// How many generations after the given cells that is.
    pub(super) lead_in: usize,
    pub(super) objects: Vec<Object>,
    /// The cells that belong to no periodic part.
    pub(super) restless: Frame,
    /// For how long after time 0 the parts were seen not to affect each other.
    pub(super) watched: usize,
}

/// Follows the cells for `span` generations. The first third is a lead-in, which lets a spark that
/// is about to die be seen to have come from its oscillator.
pub(super) fn separate(start: &[Point], world: &World, span: usize) -> Option<Parts> {
    let film: Vec<Frame> = world.film(start).take(span + 1).collect();
    if film.len() <= span {
        return None;
    }
    let mut groups = link(&film, world);
    let lead_in = span / 3;
    let mut node = film[..lead_in].iter().map(Vec::len).sum();
    let mut numbers: HashMap<usize, usize> = HashMap::new();
    let mut films: Vec<Vec<Frame>> = Vec::new();
    for (time, frame) in film[lead_in..].iter().enumerate() {
        for &cell in frame {
            let part = *numbers.entry(groups.find(node)).or_insert_with(|| {
                films.push(vec![Frame::new(); span + 1 - lead_in]);
                films.len() - 1
            });
            films[part][time].push(cell);
            node += 1;
        }
    }
    let mut parts =
        Parts { lead_in, objects: Vec::new(), restless: Frame::new(), watched: span - lead_in };
    for film in films {
        let first = film[0].clone();
        match Object::in_film(film, world) {
            Some(object) => parts.objects.push(object),
            None => parts.restless.extend(first),
        }
    }
    parts.restless.sort_unstable();
    Some(parts)
}

/// The live cells around one place at one time: each one's number in the film, and its bit.
type Crowd = Vec<(usize, Neighbourhood)>;

/// Groups the cells of a film, numbered through it in order.
fn link(film: &[Frame], world: &World) -> Groups {
    let (rules, grid) = (world.rules(), &world.topology);
    let mut groups = Groups::new(film.iter().map(Vec::len).sum());
    let mut contested: Vec<(&Rule, Crowd)> = Vec::new();
    let (mut first, mut crowd) = (0, Crowd::new());
    for (time, pair) in film.windows(2).enumerate() {
        let numbers: HashMap<Point, usize> = pair[0].iter().copied().zip(first..).collect();
        first += pair[0].len();
        let mut seen = HashSet::with_capacity(4 * pair[0].len());
        let places = pair[0]
            .iter()
            .flat_map(|&cell| PLACES.iter().filter_map(move |&(to, _)| grid.neighbour(cell, to)));
        for place in places.filter(|&place| seen.insert(place)) {
            crowd.clear();
            crowd.extend(
                PLACES.iter().filter_map(|&(to, bit)| {
                    Some((*numbers.get(&grid.neighbour(place, to)?)?, bit))
                }),
            );
            if let Ok(child) = pair[1].binary_search(&place) {
                // A live cell belongs with all that made it.
                crowd.iter().for_each(|&(parent, _)| groups.join(parent, first + child));
            } else if crowd.iter().any(|&(node, _)| groups.find(node) != groups.find(crowd[0].0)) {
                contested.push((&rules[time % 2], crowd.clone()));
            }
        }
    }
    while contested
        .iter()
        .fold(false, |any, (rule, crowd)| join_suppressors(rule, crowd, &mut groups) | any)
    {}
    groups
}

/// At a place that stays dead, finds a group that alone would make it live, and joins it to the
/// fewest others that prevent that. Says whether there was one.
fn join_suppressors(rule: &Rule, crowd: &Crowd, groups: &mut Groups) -> bool {
    let mut shares = Crowd::new();
    for &(node, bit) in crowd {
        let group = groups.find(node);
        match shares.iter_mut().find(|(known, _)| *known == group) {
            Some((_, cells)) => *cells |= bit,
            None => shares.push((group, bit)),
        }
    }
    let Some(&(needy, own)) = shares.iter().find(|&&(_, cells)| rule.lives(cells)) else {
        return false;
    };
    let chosen = |choice: u32| {
        shares.iter().enumerate().filter(move |(i, _)| choice >> i & 1 == 1).map(|(_, share)| share)
    };
    let prevents =
        |&choice: &u32| !rule.lives(chosen(choice).fold(own, |all, (_, cells)| all | cells));
    let fewest = (1..1 << shares.len()).filter(prevents).min_by_key(|choice| choice.count_ones());
    fewest.map(|choice| chosen(choice).for_each(|&(group, _)| groups.join(needy, group))).is_some()
}

/// Disjoint sets of numbers.
pub(super) struct Groups(Vec<u32>);

impl Groups {
    pub(super) fn new(len: usize) -> Self {
        Self((0..len as u32).collect())
    }

    pub(super) fn find(&mut self, mut node: usize) -> usize {
        while self.0[node] as usize != node {
            self.0[node] = self.0[self.0[node] as usize];
            node = self.0[node] as usize;
        }
        node
    }

    pub(super) fn join(&mut self, a: usize, b: usize) {
        let (a, b) = (self.find(a), self.find(b));
        self.0[a.max(b)] = a.min(b) as u32;
    }
}
