//! The further facts about an object that people post: its mod, symmetry, rotor, box and rules.

use hashbrown::HashMap;

use super::Facts;
use crate::cells::CellSet;
use crate::geometry::{Bounds, Count, Point, Symmetry};
use crate::identify::ash::object::Object;
use crate::identify::history::{Points, Stepper, shifted, sorted};
use crate::pattern::rule::{Neighbourhood, PLACES};

/// An object with more cells and changes than this is not followed cell by cell.
const MAX_CHANGES: usize = 1_500_000;

pub(crate) fn of_first_phase(cells: &CellSet) -> Facts {
    let Bounds { width, height, .. } = cells.bounds().unwrap_or(Bounds::new(0, 0, 0, 0));
    Facts {
        symmetry: symmetry(cells, [&width, &height]),
        bounding_box: (width, height),
        ..Facts::default()
    }
}

pub(crate) fn of(object: &Object, changes: &[Points], stepper: Stepper) -> Facts {
    let mut facts = of_first_phase(&object.phases[0].iter().copied().collect());
    if object.shift == (0, 0) {
        let corners = object.phases.iter().filter_map(corners).flatten();
        facts.bounding_box = of_first_phase(&corners.collect()).bounding_box;
    }
    if object.phases[0].len() + changes.iter().map(Vec::len).sum::<usize>() <= MAX_CHANGES {
        // Across a twisted edge, a neighbourhood is not what it seems.
        let is_flat = stepper.grid().twists().iter().all(|&twist| twist == Symmetry::Identity);
        let rules = is_flat
            .then(|| stepper.rule.range(&neighbourhoods(object, changes, stepper)))
            .flatten();
        facts.rules = rules.map(|[least, greatest]| (least.into(), greatest.into()));
        facts.modulus = Some(modulus(object, stepper));
        if object.shift == (0, 0) {
            let Rotor { cells, stator, with_full_period } = Rotor::of(object, changes);
            facts.rotor = Some(cells);
            facts.stator = Some(stator);
            facts.strict_volatility = Some(with_full_period as f64 / (cells + stator) as f64);
        }
    }
    facts
}

/// The cells that change from each phase to the next.
pub(crate) fn changes(object: &Object) -> Vec<Points> {
    let differences = |time: i64| {
        let mut next = object.at(time + 1).peekable();
        let mut changed = Points::new();
        for &cell in object.phase(time) {
            changed.extend(std::iter::from_fn(|| next.next_if(|&born| born < cell)));
            changed.extend(next.next_if_eq(&cell).is_none().then_some(cell));
        }
        changed.extend(next);
        changed
    };
    (0..object.period()).map(differences).collect()
}

/// The top left and bottom right of the bounding box.
fn corners(cells: &Points) -> Option<[Point; 2]> {
    let xs = cells.iter().map(|cell| cell.x);
    Some([Point::new(xs.clone().min()?, cells.first()?.y), Point::new(xs.max()?, cells.last()?.y)])
}

/// Catagolue's name for the group. Its last digit says whether the centre is in a cell, on an edge
/// or at a corner.
fn symmetry(cells: &CellSet, sides: [&Count; 2]) -> &'static str {
    let shape = cells.placed_at(0, 0);
    let has = |turn: Symmetry| {
        (!turn.steps().0 || sides[0] == sides[1])
            && shape.transformed(turn).placed_at(0, 0) == shape
    };
    let [across, down] = sides.map(|side| usize::from(!side.is_odd()));
    let [mirrors_across, mirrors_down] = [Symmetry::FlipLeftRight, Symmetry::FlipUpDown].map(has);
    let diagonal = has(Symmetry::FlipDiagonal) || has(Symmetry::FlipAntidiagonal);
    match (has(Symmetry::HalfTurn), mirrors_across || mirrors_down, diagonal) {
        (true, true, true) => ["D8_1", "D8_4"][across],
        (true, true, false) => ["D4_+1", "D4_+2", "D4_+4"][across + down],
        (true, false, true) => ["D4_x1", "D4_x4"][across],
        (true, false, false) if has(Symmetry::Clockwise) => ["C4_1", "C4_4"][across],
        (true, false, false) => ["C2_1", "C2_2", "C2_4"][across + down],
        (false, true, _) => ["D2_+1", "D2_+2"][if mirrors_across { across } else { down }],
        (false, false, true) => "D2_x",
        (false, false, false) => "C1",
    }
}

/// The first time at which it has its first shape again, perhaps turned. That divides the period.
fn modulus(object: &Object, stepper: Stepper) -> u64 {
    let shape = |cells: Points| -> Points {
        cells.first().map_or_else(Points::new, |at| shifted(&cells, (-at.x, -at.y)).collect())
    };
    let symmetries = stepper.rule.symmetries();
    let is_turned_copy = |&time: &i64| {
        let first = &object.phases[0];
        let later = object.phase(time);
        object.period() % time == 0
            && first.len() == later.len()
            && stepper.repeats(time as usize, (0, 0))
            && symmetries.iter().any(|turn| {
                shape(sorted(first.iter().map(|&cell| turn.apply(cell)))) == shape(later.clone())
            })
    };
    (1..object.period()).find(is_turned_copy).unwrap_or(object.period()) as u64
}

struct Rotor {
    cells: u64,
    stator: u64,
    with_full_period: u64,
}

impl Rotor {
    fn of(object: &Object, changes: &[Points]) -> Self {
        let mut times: HashMap<Point, Vec<usize>> = HashMap::new();
        for (time, cells) in changes.iter().enumerate() {
            cells.iter().for_each(|&cell| times.entry(cell).or_default().push(time));
        }
        let period = changes.len();
        let lags: Vec<usize> = (1..period).filter(|&lag| period.is_multiple_of(lag)).collect();
        // A cell repeats after a lag if its changes do, and an even number of them fall within it.
        let repeats_after = |times: &[usize], lag: usize| {
            times.partition_point(|&time| time < lag) % 2 == 0
                && times.iter().all(|time| times.binary_search(&((time + lag) % period)).is_ok())
        };
        let has_full_period =
            |times: &&Vec<usize>| !lags.iter().any(|&lag| repeats_after(times, lag));
        Self {
            cells: times.len() as u64,
            stator: object.phases[0].iter().filter(|&cell| !times.contains_key(cell)).count()
                as u64,
            with_full_period: times.values().filter(has_full_period).count() as u64,
        }
    }
}

/// Which neighbourhoods occur, at even generations and at odd ones.
fn neighbourhoods(object: &Object, changes: &[Points], stepper: Stepper) -> [[bool; 512]; 2] {
    let grid = stepper.grid();
    let mut is_used = [[false; 512]; 2];
    let mut around = HashMap::<Point, Neighbourhood>::new();
    let mut counts = [0i64; 512];
    let toggled = std::iter::once(&object.phases[0]).chain(changes).take(changes.len());
    for (time, cells) in toggled.enumerate() {
        for (cell, &((dx, dy), bit)) in
            cells.iter().flat_map(|&cell| PLACES.iter().map(move |place| (cell, place)))
        {
            let Some(centre) = grid.neighbour(cell, (-dx, -dy)) else { continue };
            let seen = around.entry(centre).or_default();
            counts[usize::from(*seen)] -= 1;
            *seen ^= bit;
            counts[usize::from(*seen)] += 1;
        }
        let used = &mut is_used[stepper.later(time).parity];
        used.iter_mut().zip(counts).for_each(|(is_used, count)| *is_used |= count > 0);
    }
    is_used
}
