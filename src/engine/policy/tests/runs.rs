//! Whole runs against made-up engines, whose costs are formulas.

use super::costs;
use crate::engine::Engine::{Auto, HashLife, Sparse, Stream, Tile};
use crate::engine::costs::Nanos;
use crate::engine::policy::{Action, Event, Policy, Remaining, Stepped};
use crate::engine::survey::Survey;
use crate::engine::{Engine, SimulationError};

/// A pattern, as the engines would find it.
#[derive(Clone, Copy)]
struct Model {
    population: f64,
    occupied: f64,
    distinct: f64,
    /// The active squares at a generation.
    active: fn(f64) -> f64,
    /// What HashLife's step of some length costs from a generation.
    step_cost: fn(f64, f64) -> Nanos,
    /// The share of its work that is on streams, which StreamLife is spared.
    streams: f64,
    failing: &'static [(Engine, SimulationError)],
}

const GUN: Model = Model {
    population: 36.0,
    occupied: 2.0,
    distinct: 2.0,
    active: |time| 2.0 + time / 60.0,
    step_cost: |_, _| 100_000.0,
    streams: 0.0,
    failing: &[],
};

/// It boils for 10,000 generations, and after that only its gliders are left.
const SOUP: Model = Model {
    population: 400_000.0,
    occupied: 1024.0,
    distinct: 1024.0,
    active: |time| 40.0 + 984.0 * (-time / 1500.0).exp(),
    step_cost: |time, length| if time < 10_000.0 { 100_000.0 * length } else { 2e6 },
    ..GUN
};

/// Small, and never learnt.
const CHAOS: Model =
    Model { active: |_| 50.0, step_cost: |_, length| 20_000.0 * length, occupied: 50.0, ..GUN };

struct Outcome {
    engines: Vec<Engine>,
    work: Nanos,
    error: Option<SimulationError>,
}

fn run_as(model: Model, wanted: Engine, is_plane: bool, generations: f64) -> Outcome {
    let mut policy =
        Policy::new(wanted, &if is_plane { "Life" } else { "Life:T99" }.parse().unwrap(), costs());
    let mut outcome = Outcome { engines: Vec::new(), work: 0.0, error: None };
    let mut time = 0.0;
    let mut step = 256.0f64;
    let mut step_work = 0.0;
    for _ in 0..100_000 {
        let job = Remaining { generations: generations - time, threads: 1 };
        if job.generations <= 0.0 {
            return outcome;
        }
        let Model { occupied, distinct, .. } = model;
        let active = (model.active)(time);
        let event = match policy.next(&job) {
            Action::Stop(error) => return Outcome { error: Some(error), ..outcome },
            Action::Count => Event::Counted(model.population),
            Action::Survey => {
                Event::Surveyed(Survey { occupied: occupied.max(active), distinct, active })
            }
            Action::SampleWork => Event::Sampled { stream_share: model.streams },
            Action::Load(engine) => {
                outcome.engines.push(engine);
                outcome.work += occupied * costs().handover;
                step = 256.0;
                step_work = 0.0;
                let failure = model.failing.iter().find(|(failing, _)| *failing == engine);
                failure.map_or(Event::Loaded, |&(_, error)| Event::Failed(error))
            }
            Action::Step(budget) => {
                let length = step.min(job.generations);
                let spared =
                    if outcome.engines.last() == Some(&Stream) { model.streams } else { 0.0 };
                let step_cost = (model.step_cost)(time, length) * (1.0 - spared);
                let (generations, unfinished, work) = match outcome.engines.last() {
                    Some(Sparse) => (1.0, 0.0, (model.population + time) * costs().sparse_cell),
                    Some(Tile) => {
                        let pace = costs().tile_pace(active, 1);
                        let generations =
                            (budget / pace).ceil().min(job.generations).min(time + 64.0);
                        (generations, 0.0, generations * pace)
                    }
                    _ if step_cost > step_work + budget => {
                        step_work += budget;
                        (0.0, length, budget)
                    }
                    _ => {
                        step *= 2.0;
                        (length, 0.0, step_cost - std::mem::take(&mut step_work))
                    }
                };
                time += generations;
                outcome.work += work;
                Event::Stepped(Stepped { generations, unfinished, work })
            }
        };
        policy.record(event, &job);
    }
    panic!("no end in sight at generation {time}, on {:?}", outcome.engines);
}

fn run(model: Model, generations: f64) -> Outcome {
    run_as(model, Auto, true, generations)
}

#[test]
fn a_tiny_job_stays_with_the_stepper_until_it_grows() {
    let small = Model { population: 5.0, ..GUN };
    assert_eq!(run(small, 20.0).engines, [Sparse]);
    assert_eq!(run(small, 100.0).engines, [Sparse, Tile]);
    assert_eq!(run(small, 300.0).engines, [Tile]);
}

#[test]
fn a_long_run_of_a_regular_pattern_is_left_to_hashlife() {
    assert_eq!(run(GUN, 1e18).engines, [HashLife]);
}

#[test]
fn even_a_short_run_of_a_field_of_copies_is() {
    let field = Model { occupied: 1e6, distinct: 100.0, active: |_| 1e5, population: 1e7, ..GUN };
    assert_eq!(run(field, 64.0).engines, [HashLife]);
}

#[test]
fn a_soup_runs_on_tiles_while_it_boils_and_on_hashlife_after() {
    assert_eq!(run(SOUP, 4000.0).engines, [Tile]);
    let far = run(SOUP, 1e9);
    assert_eq!((far.engines[0], far.engines.last()), (Tile, Some(&HashLife)));
    assert!(far.work < 3.0 * run_as(SOUP, Tile, true, 10_000.0).work);
}

#[test]
fn trials_that_are_lost_cost_a_bounded_share() {
    let [auto, tiles] = [Auto, Tile].map(|engine| run_as(CHAOS, engine, true, 1e6));
    assert_eq!(auto.engines[..2], [HashLife, Tile]);
    assert!(auto.work < 2.8 * tiles.work, "{}", auto.work / tiles.work);
}

#[test]
fn a_seed_is_left_to_tiles_while_it_boils() {
    let methuselah = Model {
        distinct: 40.0,
        active: |time| if (200.0..30_000.0).contains(&time) { 20.0 } else { 1.0 },
        step_cost: |time, length| if time < 30_000.0 { 3000.0 * length } else { 1e5 },
        ..GUN
    };
    let tiles = run_as(methuselah, Tile, true, 30_000.0).work;
    assert!(run(methuselah, 30_000.0).work < 1.4 * tiles);
    let far = run(methuselah, 1e12);
    assert_eq!((far.engines[1], far.engines.last()), (Tile, Some(&HashLife)));
    assert!(far.work < 0.7 * run_as(methuselah, HashLife, true, 1e12).work);
}

#[test]
fn a_small_spaceship_goes_straight_to_hashlife_however_dense_it_is() {
    let ship = Model { occupied: 15.0, distinct: 15.0, active: |_| 15.0, ..GUN };
    for population in [100.0, 5000.0] {
        assert_eq!(run(Model { population, ..ship }, 16_000.0).engines, [HashLife]);
    }
}

#[test]
fn hashlife_gives_way_to_streamlife_if_there_is_time_to_learn_again() {
    let tape =
        Model { active: |_| 1e4, step_cost: |_, length| 1000.0 * length, streams: 0.9, ..GUN };
    assert_eq!(run(tape, 1e7).engines, [HashLife, Stream]);
    assert_eq!(run(tape, 6e4).engines, [HashLife]);
    let learnt = Model { step_cost: |_, length| 2e5 * length.sqrt(), ..tape };
    assert_eq!(run(learnt, 1e7).engines, [HashLife, Stream]);
    assert_eq!(run(Model { streams: 0.6, ..learnt }, 1e7).engines, [HashLife]);
    assert_eq!(run(Model { streams: 0.2, ..tape }, 1e7).engines, [HashLife]);
}

#[test]
fn a_grid_and_a_forced_engine_leave_no_choice() {
    assert_eq!(run_as(GUN, Auto, false, 1e5).engines, [Tile]);
    assert_eq!(run_as(GUN, HashLife, false, 1e5).engines, [Tile]);
    for engine in [Sparse, Tile, HashLife, Stream] {
        assert_eq!(run_as(CHAOS, engine, true, 5000.0).engines, [engine]);
    }
}

#[test]
fn an_engine_that_fails_gives_way_to_the_next_until_none_is_left() {
    let too_wide = Model { failing: &[(Tile, SimulationError::OutOfRange)], ..SOUP };
    assert_eq!(run(too_wide, 100.0).engines, [Tile, HashLife]);
    assert_eq!(run_as(too_wide, Tile, true, 100.0).error, Some(SimulationError::OutOfRange));
    let hopeless = Model {
        failing: &[(Tile, SimulationError::OutOfRange), (HashLife, SimulationError::OutOfMemory)],
        ..GUN
    };
    assert_eq!(run(hopeless, 1e9).error, Some(SimulationError::OutOfMemory));
}
