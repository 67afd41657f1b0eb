//! Recognising guns and puffers.
//!
//! The restless part of such a pattern is its engine. Run alone for a period, it must give itself
//! again and some periodic objects; and nothing that it leaves may ever meet anything else.

use hashbrown::HashSet;

use super::describe::census;
use super::meeting::{Course, Outlook, outlook};
use super::object::{Frame, Object, Shift, World, shifted, sorted, together};
use super::report::Growth;
use super::separate::{Parts, separate};
use crate::geometry::Point;

/// `world`'s time 0 is that of `parts`.
pub(super) fn prove(parts: &Parts, world: &World, span: usize) -> Option<Growth> {
    let (engine, output) = find_engine(&parts.restless, world, parts.watched)?;
    let period = engine.period();
    let output = separate(&output, &world.later(period as usize), span)?;
    if !output.restless.is_empty() || output.objects.is_empty() {
        return None;
    }
    // Copy k of the output appears at time (k + 1) * period. Each is put on the common clock.
    let copy = |k: i64| -> Vec<Object> {
        let (time, place) =
            (-(k + 1) * period - output.lead_in as i64, (k * engine.shift.0, k * engine.shift.1));
        output.objects.iter().map(|object| object.rebased(time, place)).collect()
    };
    let copies = (span as i64 / period).max(2);
    let end = copies * period;
    let elders = [parts.objects.clone(), copy(0)].concat();
    let juniors: Vec<Object> = (1..copies).flat_map(copy).chain([engine.clone()]).collect();

    // Close quarters are checked by running the whole pattern, and the rest of time by geometry.
    let start =
        sorted(together(&parts.objects, 0).into_iter().chain(parts.restless.iter().copied()));
    if world.film(&start).nth(end as usize)? != together(elders.iter().chain(&juniors), end) {
        return None;
    }
    let newborn: Vec<Object> =
        copy(0).iter().map(|object| object.rebased(period, (0, 0))).collect();
    let aged: Vec<Object> = elders.iter().map(|object| object.rebased(period, (0, 0))).collect();
    let [juniors, newborn, aged_courses, elder_courses] =
        [&juniors, &newborn, &aged, &elders].map(|objects| -> Vec<Course> {
            objects.iter().map(|object| Course::of(object, &world.topology)).collect()
        });
    let meets_junior = |elder: &Course| {
        juniors
            .iter()
            .any(|junior| !elder.object.keeps_pace_with(junior.object) && elder.meets(junior, end))
    };
    let meets_unborn = |elder: &Course| {
        newborn.iter().any(|first| elder.meets_stream(first, period, engine.shift, copies))
    };
    if elder_courses.iter().any(meets_junior)
        || aged_courses.iter().any(meets_unborn)
        || !matches!(outlook(&elders, &world.topology, end as usize), Outlook::Apart)
    {
        return None;
    }
    let emits = census(&output.objects, &world.later(period as usize + output.lead_in), 0);
    let cells_per_period =
        emits.iter().map(|entry| entry.count * entry.object.min_population).sum();
    Some(Growth { period: period as u64, displacement: engine.shift, cells_per_period, emits })
}

/// Runs the cells until they contain a copy of their first state. Returns that cycle, and the
/// other cells that it leaves.
fn find_engine(start: &[Point], world: &World, longest: usize) -> Option<(Object, Frame)> {
    let anchor = *start.first()?;
    let mut phases: Vec<Frame> = Vec::new();
    for frame in world.film(start).take(longest) {
        let period = phases.len();
        if frame.len() > start.len() {
            let mut live: HashSet<Point> = frame.iter().copied().collect();
            let fits = |&shift: &Shift| {
                shift.0.abs().max(shift.1.abs()) <= period as i64
                    && shifted(start, shift).all(|cell| live.contains(&cell))
                    && world.repeats(period, shift)
            };
            if let Some(shift) =
                frame.iter().map(|cell| (cell.x - anchor.x, cell.y - anchor.y)).find(fits)
            {
                shifted(start, shift).for_each(|cell| _ = live.remove(&cell));
                return Some((Object { phases, shift }, sorted(live.into_iter())));
            }
        }
        phases.push(frame);
    }
    None
}
