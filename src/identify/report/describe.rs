//! An object's code, name and statistics, and the census of many.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::{Census, CensusEntry, Periodic, Place, code, facts};
use crate::geometry::{LinearMap, Point};
use crate::identify::ash::object::Object;
use crate::identify::history::{Points, Stepper, sorted};
use crate::pattern::rule::BinaryRule;
use crate::source::names;

pub(crate) struct Describer<'a> {
    stepper: Stepper<'a>,
    /// Only those that the rule has: any other would give the code of a different object.
    symmetries: Vec<LinearMap>,
}

impl<'a> Describer<'a> {
    pub(crate) fn new(stepper: Stepper<'a>) -> Self {
        Self { stepper, symmetries: stepper.rule.symmetries() }
    }

    /// With the facts that are too costly for each object of a census.
    pub(crate) fn describe_fully(&self, object: &Object) -> Periodic {
        let unwrapped = self.unwrap(object);
        let stepper = if unwrapped.is_some() { self.stepper.on_plane() } else { self.stepper };
        let object = unwrapped.as_ref().unwrap_or(object);
        let changes = facts::changes(object);
        Periodic {
            facts: Some(facts::of(object, &changes, stepper).into()),
            ..self.summary(object, &changes)
        }
    }

    fn describe(&self, object: &Object) -> Periodic {
        let unwrapped = self.unwrap(object);
        let object = unwrapped.as_ref().unwrap_or(object);
        self.summary(object, &facts::changes(object))
    }

    fn summary(&self, object: &Object, changes: &[Points]) -> Periodic {
        let populations = object.phases.iter().map(|phase| phase.len() as u64);
        let period = object.period() as u64;
        let apgcode = self.apgcode(object);
        Periodic {
            period,
            displacement: object.shift,
            name: names::of(&apgcode).filter(|_| self.stepper.rule == BinaryRule::LIFE),
            apgcode,
            heat: Some(changes.iter().map(Vec::len).sum::<usize>() as f64 / period as f64),
            volatility: (object.shift == (0, 0)).then(|| volatility(&object.phases[0], changes)),
            min_population: populations.clone().min().unwrap_or(0),
            max_population: populations.max().unwrap_or(0),
            facts: None,
        }
    }

    fn apgcode(&self, object: &Object) -> String {
        let prefix = code::prefix(object.period() as u64, object.shift, object.phases[0].len());
        // Under a strobing rule a code stands for an even generation.
        let even = |time: &usize| self.stepper.later(*time).parity == 0;
        let phases = (0..object.phases.len()).filter(even).map(|time| &object.phases[time]);
        code::canonical(&prefix, phases, &self.symmetries)
    }

    /// What an object on a wrapping grid is on the plane, if it behaves the same there. This mends
    /// a block that lies across an edge, and shows that a glider going round a torus is a glider.
    fn unwrap(&self, object: &Object) -> Option<Object> {
        let grid = self.stepper.grid();
        let first = *object.phases[0].first().filter(|_| grid.wraps())?;
        let mut unplaced: HashSet<Point> = object.phases[0][1..].iter().copied().collect();
        let mut placed = vec![first];
        for done in 0..object.phases[0].len() {
            let Point { x, y } = *placed.get(done)?;
            for reach in 1..=3 {
                let around = (-reach..=reach)
                    .flat_map(|dy| (-reach..=reach).map(move |dx| Point::new(x + dx, y + dy)));
                placed.extend(
                    around
                        .filter(|&at| grid.resolve(at).is_some_and(|cell| unplaced.remove(&cell))),
                );
            }
        }
        let plane = self.stepper.on_plane();
        let agrees = |(time, cells): &(i64, Points)| {
            sorted(cells.iter().filter_map(|&at| grid.resolve(at))).into_iter().eq(object.at(*time))
        };
        let history: Vec<Points> = (0..=object.period())
            .zip(plane.history(&placed))
            .take_while(agrees)
            .map(|(_, cells)| cells)
            .collect();
        (history.len() > object.phases.len()).then(|| Object::in_history(history, plane))?
    }
}

fn volatility(first: &Points, changes: &[Points]) -> f64 {
    let rotor: HashSet<Point> = changes.iter().flatten().copied().collect();
    let stator = first.iter().filter(|&cell| !rotor.contains(cell)).count();
    rotor.len() as f64 / (rotor.len() + stator) as f64
}

/// Counts the objects by kind, with their cells at `time`.
pub(crate) fn census(objects: &[Object], stepper: Stepper, time: i64) -> Census {
    let describer = Describer::new(stepper);
    let mut kinds: BTreeMap<String, CensusEntry> = BTreeMap::new();
    let mut codes: HashMap<Object, String> = HashMap::new();
    for object in objects {
        // Only on the plane is an object the same wherever it lies.
        let Point { x, y } = object.phases[0][0];
        let shift = if stepper.grid().is_plane() { (-x, -y) } else { (0, 0) };
        let code = codes.entry(object.rebased(0, shift)).or_insert_with(|| {
            let object = describer.describe(object);
            let code = object.apgcode.clone();
            kinds.entry(code.clone()).or_insert(CensusEntry {
                object,
                count: 0,
                population: 0,
                places: Vec::new(),
            });
            code
        });
        let Some(entry) = kinds.get_mut(code) else { continue };
        entry.count += 1;
        let (x, y) = object
            .at(time)
            .fold((i64::MAX, i64::MAX), |(x, y), cell| (x.min(cell.x), y.min(cell.y)));
        entry.places.push(Place { x: x.into(), y: y.into(), displacement: object.shift });
        entry.population += object.phase(time).len() as u64;
    }
    let mut census: Census = kinds.into_values().collect();
    census.sort_by_key(|entry| Reverse(entry.count));
    census
        .iter_mut()
        .for_each(|entry| entry.places.sort_unstable_by(|a, b| (&a.y, &a.x).cmp(&(&b.y, &b.x))));
    census
}
