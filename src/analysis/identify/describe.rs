//! An object's code, name and statistics, and the census of many.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use hashbrown::{HashMap, HashSet};

use super::history::{Points, Stepper, sorted};
use super::names;
use super::object::Object;
use super::report::{Census, CensusEntry, Periodic};
use crate::format::apgcode;
use crate::geometry::{Point, Symmetry};
use crate::rule::Rule;

/// A wider object's code would be too long to be of use.
const WIDEST_CODED: i64 = 10_000;

pub(super) struct Describer<'a> {
    stepper: Stepper<'a>,
    /// Only those that the rule has: any other would give the code of a different object.
    symmetries: Vec<Symmetry>,
}

impl<'a> Describer<'a> {
    pub(super) fn new(stepper: Stepper<'a>) -> Self {
        let rule = stepper.universe.rule();
        let symmetries =
            Symmetry::ALL.into_iter().filter(|&turn| rule.has_symmetry(turn)).collect();
        Self { stepper, symmetries }
    }

    pub(super) fn describe(&self, object: &Object) -> Periodic {
        let unwrapped = self.unwrap(object);
        let object = unwrapped.as_ref().unwrap_or(object);
        let (period, moves) = (object.period(), object.shift != (0, 0));
        let mut times_live: HashMap<Point, i64> = HashMap::new();
        let mut changes = 0;
        for (time, phase) in (0..).zip(&object.phases) {
            let survivors =
                object.at(time + 1).filter(|cell| phase.binary_search(cell).is_ok()).count();
            changes += phase.len() + object.phase(time + 1).len() - 2 * survivors;
            phase.iter().for_each(|&cell| *times_live.entry(cell).or_default() += 1);
        }
        let rotor = times_live.values().filter(|&&times| moves || times < period).count();
        let populations = object.phases.iter().map(|phase| phase.len() as u64);
        let apgcode = self.apgcode(object);
        Periodic {
            period: period as u64,
            displacement: object.shift,
            name: names::of(&apgcode).filter(|_| *self.stepper.universe.rule() == Rule::LIFE),
            apgcode,
            heat: changes as f64 / period as f64,
            volatility: rotor as f64 / times_live.len() as f64,
            min_population: populations.clone().min().unwrap_or(0),
            max_population: populations.max().unwrap_or(0),
        }
    }

    fn apgcode(&self, object: &Object) -> String {
        let prefix = match object.phases.as_slice() {
            _ if object.shift != (0, 0) => format!("q{}", object.period()),
            [only] => format!("s{}", only.len()),
            _ => format!("p{}", object.period()),
        };
        // Under a strobing rule a code stands for an even generation.
        let even = |time: &usize| self.stepper.later(*time).universe.parity() == 0;
        let phases = (0..object.phases.len()).filter(even).map(|time| &object.phases[time]);
        let codes =
            phases.flat_map(|phase| self.symmetries.iter().filter_map(|&turn| encode(phase, turn)));
        match codes.min_by(|a, b| (a.len(), a).cmp(&(b.len(), b))) {
            Some(code) => format!("x{prefix}_{code}"),
            None => format!("ov_{prefix}"),
        }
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

fn encode(phase: &Points, symmetry: Symmetry) -> Option<String> {
    let turned = phase.iter().map(|&cell| symmetry.apply(cell));
    let left = turned.clone().map(|cell| cell.x).min()?;
    let top = turned.clone().map(|cell| cell.y).min()?;
    let cells = turned.map(|cell| Point::new(cell.x - left, cell.y - top));
    cells.clone().all(|cell| cell.x.max(cell.y) < WIDEST_CODED).then(|| apgcode::encode(cells))
}

/// Counts the objects by kind, with their cells at `time`.
pub(super) fn census(objects: &[Object], stepper: Stepper, time: i64) -> Census {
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
            kinds.entry(code.clone()).or_insert(CensusEntry { object, count: 0, population: 0 });
            code
        });
        let Some(entry) = kinds.get_mut(code) else { continue };
        entry.count += 1;
        entry.population += object.phase(time).len() as u64;
    }
    let mut census: Census = kinds.into_values().collect();
    census.sort_by_key(|entry| Reverse(entry.count));
    census
}
