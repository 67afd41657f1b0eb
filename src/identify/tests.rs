//! The steps of the proofs, each on a case that only it can decide.

use super::ash::ShapeCache;
use super::ash::groups::Groups;
use super::ash::meeting::{Forecast, Trajectory, forecast};
use super::ash::object::{Object, together};
use super::ash::separate::{join_suppressors, separate};
use super::growth::emitter::Sighting;
use super::growth::prove;
use super::history::{HISTORY_CELLS, Points, Stepper, sorted};
use super::steps::period_of_gains;
use crate::engine::Interrupt;
use crate::source::bundled;
use crate::{CellSet, Options, Point, Simulation, Symmetry, Topology};

fn with_stepper<T>(field: &str, test: impl FnOnce(Stepper) -> T) -> T {
    let pattern: crate::Pattern = format!("x = 0, y = 0, rule = {field}\n!").parse().unwrap();
    test(Stepper::new(*pattern.rule().binary().unwrap(), &Interrupt::default()).at(&pattern))
}

fn points(cells: &CellSet) -> Points {
    cells.points().unwrap().collect()
}

fn shape(name: &str, turn: Symmetry, x: i64, y: i64) -> CellSet {
    bundled::find(name).unwrap().pattern().cells().transformed(turn).placed_at(x, y)
}

fn object(name: &str, turn: Symmetry, x: i64, y: i64) -> Object {
    let cells = points(&shape(name, turn, x, y));
    with_stepper("Life", |life| Object::in_history(life.history(&cells), life).unwrap())
}

fn still(name: &str, x: i64, y: i64) -> Object {
    object(name, Symmetry::Identity, x, y)
}

/// Whether Gosper's gun, whose gliders go down and right, is proved a gun with these for company.
fn is_proved_gun_beside(objects: Vec<Object>) -> bool {
    let gun = points(&shape("gosper-glider-gun", Symmetry::Identity, 0, 0));
    let cells = sorted(together(&objects, 0).into_iter().chain(gun));
    with_stepper("Life", |stepper| {
        let later = stepper.history(&cells).nth(60).unwrap();
        let sighting = Sighting { stepper, period: 60, later: &later };
        prove(&cells, &sighting, &mut ShapeCache::new(&Options::default())).unwrap().is_some()
    })
}

/// Whether, in truth, the gun and the object leave each other alone for this long.
fn are_independent(other: &CellSet, generations: u64) -> bool {
    let gun = shape("gosper-glider-gun", Symmetry::Identity, 0, 0);
    let later = |cells: &CellSet| {
        let mut simulation = Simulation::new(&crate::Pattern::new(cells.clone()));
        simulation.advance(generations).unwrap();
        simulation.cells().clone()
    };
    later(&gun.union(other)) == later(&gun).union(&later(other))
}

#[test]
fn a_gun_is_proved_beside_objects_that_keep_clear_of_it() {
    assert!(is_proved_gun_beside(Vec::new()));
    assert!(is_proved_gun_beside(vec![still("block", 1060, 1000), still("lwss", 2000, -30)]));
}

#[test]
fn a_gun_is_not_proved_if_a_ship_hits_its_first_gliders() {
    // It has crossed the stream by the end of the run, so geometry sees nothing of it.
    assert!(!are_independent(&shape("lwss", Symmetry::Identity, 110, 24), 300));
    assert!(!is_proved_gun_beside(vec![still("lwss", 110, 24)]));
}

#[test]
fn a_gun_is_not_proved_if_a_ship_will_hit_the_gun_itself() {
    assert!(!are_independent(&shape("lwss", Symmetry::Identity, 2000, -3), 4500));
    assert!(!is_proved_gun_beside(vec![still("lwss", 2000, -3)]));
}

#[test]
fn a_gun_is_not_proved_if_a_ship_will_hit_gliders_that_are_not_yet_made() {
    assert!(!are_independent(&shape("lwss", Symmetry::Identity, 2000, 60), 4500));
    assert!(!is_proved_gun_beside(vec![still("lwss", 2000, 60)]));
}

#[test]
fn a_gun_is_not_proved_if_two_other_objects_will_collide() {
    assert!(!is_proved_gun_beside(vec![still("block", -900, -100), still("lwss", 0, -100)]));
}

#[test]
fn neighbours_must_be_watched_through_all_their_phases() {
    let neighbours = [still("pulsar", 0, 0), still("blinker", 15, 6)];
    let far_apart = [still("pulsar", 0, 0), still("blinker", 50, 6)];
    with_stepper("Life", |life| {
        assert_eq!(forecast(&neighbours, life, 5), Forecast::Unwatched);
        assert_eq!(forecast(&neighbours, life, 6), Forecast::Apart);
        assert_eq!(forecast(&far_apart, life, 3), Forecast::Apart);
    });
}

/// Whether any two cells are within two of each other at some time in the range.
fn come_near(a: &Object, b: &Object, mut times: std::ops::Range<i64>) -> bool {
    let distance = |a: Point, b: Point| (a.x - b.x).abs().max((a.y - b.y).abs());
    times.any(|time| {
        // These objects are small, so one cell of each rules out most times.
        let could_be = a.at(time).zip(b.at(time)).take(1).all(|(a, b)| distance(a, b) < 16);
        could_be && a.at(time).any(|a| b.at(time).any(|b| distance(a, b) <= 2))
    })
}

#[test]
fn two_objects_meet_just_when_their_cells_come_near() {
    let mut met = 0;
    let mut missed = 0;
    for (name, other) in
        [("glider", "block"), ("glider", "lwss"), ("lwss", "glider"), ("lwss", "blinker")]
    {
        for (turn, x, y) in
            Symmetry::ALL.into_iter().flat_map(|turn| (-30..30).map(move |y| (turn, 23 - y / 2, y)))
        {
            let (a, b) = (object(name, turn, -3, 2), still(other, x, y));
            let [path, other_path] =
                [&a, &b].map(|object| Trajectory::of(object, &Topology::PLANE));
            for start in [0, 60] {
                let expected = come_near(&a, &b, start..400);
                assert_eq!(
                    path.meets(&other_path, start),
                    expected,
                    "{name} {turn:?}, {other} at {x},{y}"
                );
                *(if expected { &mut met } else { &mut missed }) += 1;
            }
        }
    }
    assert!(met > 100 && missed > 100, "{met} and {missed}");
}

#[test]
fn on_a_tube_distance_round_it_is_no_protection() {
    let meets = |grid: &str, turn: Symmetry, x: i64, y: i64| {
        let ship = object("lwss", turn, 0, 0);
        let block = still("block", x, y);
        let [ship, block] =
            [&ship, &block].map(|object| Trajectory::of(object, &grid.parse().unwrap()));
        ship.meets(&block, 0)
    };
    assert_eq!(
        ["T0,60", "P0,60"].map(|grid| meets(grid, Symmetry::Identity, -50, 58)),
        [true, false]
    );
    assert_eq!(
        ["T60,0", "P60,0"].map(|grid| meets(grid, Symmetry::FlipDiagonal, 58, -50)),
        [true, false]
    );
    assert!(!meets("T0,60", Symmetry::Identity, 50, 58));
}

#[test]
fn a_stream_is_met_whenever_one_of_its_copies_would_be_and_seldom_otherwise() {
    const PERIOD: i64 = 12;
    let mut met = 0;
    let mut missed = 0;
    let mut doubted = 0;
    for (step, turn) in [(0, 0), (-6, 0), (3, -3)]
        .into_iter()
        .flat_map(|step| Symmetry::ALL.map(|turn| (step, turn)))
    {
        for (x, y) in [(60, 50), (-70, 9), (20, -60), (-45, -40), (5, 70), (-90, 60)] {
            let first = still("glider", 0, 0);
            let passer = object("lwss", turn, x, y);
            let copy = |k: i64| first.rebased(-k * PERIOD, (k * step.0, k * step.1));
            let expected =
                (3..80).any(|k| come_near(&passer, &copy(k), k * PERIOD..k * PERIOD + 900));
            let [stream, path] =
                [&first, &passer].map(|object| Trajectory::of(object, &Topology::PLANE));
            let found = path.track.meets_stream(&stream.track, PERIOD, step, 3);
            assert!(found || !expected, "{step:?}, {turn:?} at {x},{y}");
            *(if expected {
                &mut met
            } else if found {
                &mut doubted
            } else {
                &mut missed
            }) += 1;
        }
    }
    assert!(met > 10 && missed > 10 && doubted <= 6, "{met}, {missed} and {doubted}");
}

#[test]
fn a_shape_that_recurs_need_not_repeat_near_an_edge_or_out_of_step() {
    let repeats =
        |field, period, shift| with_stepper(field, |stepper| stepper.repeats(period, shift));
    assert!(
        repeats("Life", 3, (1, 1))
            && repeats("Life:T0,9", 3, (1, 0))
            && repeats("Life:P9,0", 3, (0, 1))
    );
    assert!(!repeats("Life:T0,9", 3, (1, 1)) && !repeats("Life:P9,0", 3, (1, 1)));
    assert!(repeats("B03/S23", 2, (0, 0)) && !repeats("B03/S23", 3, (0, 0)));
}

#[test]
fn parts_are_dated_from_the_end_of_the_lead_in() {
    let glider = shape("glider", Symmetry::Identity, 0, 0);
    let start = points(&glider.union(&shape("r-pentomino", Symmetry::Identity, -99, 0)));
    let parts = with_stepper("Life", |life| separate(&start, life, 24).unwrap());
    assert_eq!((parts.lead_in, parts.watched, parts.objects.len()), (8, 16, 1));
    assert_eq!(parts.objects[0].phases[0], points(&glider.translated(2, 2)));
    let pentomino = shape("r-pentomino", Symmetry::Identity, -99, 0);
    let alone = with_stepper("Life", |life| life.history(&points(&pentomino)).nth(8));
    assert_eq!(Some(parts.aperiodic), alone);
}

#[test]
fn an_interrupt_leaves_nothing_shown() {
    with_stepper("Life", |life| {
        life.interrupt.cancelled.store(true, std::sync::atomic::Ordering::Relaxed);
        assert!(separate(&points(&shape("block", Symmetry::Identity, 0, 0)), life, 24).is_none());
        assert_eq!(forecast(&[still("block", 0, 0)], life, 24), Forecast::Converging);
    });
}

#[test]
fn the_period_of_a_population_allows_for_steady_growth() {
    let period =
        |population: fn(u64) -> u64| period_of_gains(&(0..100).map(population).collect::<Vec<_>>());
    assert_eq!(period(|_| 5), Some(1));
    assert_eq!(period(|time| 3 * time + time % 7), Some(7));
    assert_eq!(period(|time| if time < 40 { time * time } else { time % 5 }), Some(5));
    assert_eq!(period(|time| time % 32), Some(32));
    assert_eq!(period(|time| time % 33), None);
    assert_eq!(period(|time| time * time), None);
}

#[test]
fn objects_keep_pace_whatever_their_periods() {
    let velocity =
        |period: usize, shift| Object { phases: vec![Points::new(); period], shift }.velocity();
    assert_eq!(velocity(4, (1, -2)), velocity(12, (3, -6)));
    assert_ne!(velocity(4, (1, -2)), velocity(12, (3, -2)));
    assert_ne!(velocity(4, (1, 1)), velocity(4, (1, 2)));
}

#[test]
fn an_answer_does_not_depend_on_what_the_catalogue_holds() {
    let pulsar = points(&shape("pulsar", Symmetry::Identity, 0, 0));
    let mut cache = ShapeCache::new(&Options::default());
    let counts = [2, 3, 2, 9].map(|longest| {
        with_stepper("Life", |life| {
            cache.objects_of(&pulsar, life, longest).unwrap().map(|found| found.len())
        })
    });
    assert_eq!(counts, [None, Some(1), None, Some(1)]);
}

#[test]
fn an_encounter_too_long_or_too_late_to_follow_counts_as_a_meeting() {
    // A lone cell goes east, down the middle of two that are far apart in both directions.
    let meets = |first_x: i64, length: i64| {
        let ship = Object { phases: vec![vec![Point::new(0, 0)]], shift: (1, 0) };
        let ends = vec![Point::new(first_x, -9), Point::new(first_x + length, 9)];
        let gate = Object { phases: vec![ends], shift: (0, 0) };
        Trajectory::of(&ship, &Topology::PLANE).meets(&Trajectory::of(&gate, &Topology::PLANE), 0)
    };
    assert!(!meets(500_000, 1000));
    assert!(meets(500_000, 200_000) && meets(2_000_000_000_000_000, 1000));
}

#[test]
fn a_history_ends_at_its_limit_or_when_interrupted() {
    let blocks = (0..5000).flat_map(|i| points(&shape("block", Symmetry::Identity, 4 * i, 0)));
    with_stepper("Life", |life| {
        let mut history = life.history(&blocks.collect::<Points>());
        assert_eq!(history.by_ref().take(1000).count() as u64, HISTORY_CELLS / 20_000);
        life.interrupt.cancelled.store(true, std::sync::atomic::Ordering::Relaxed);
        assert_eq!(life.history(&[Point::new(0, 0)]).next(), None);
    });
}

#[test]
fn a_group_is_joined_to_the_fewest_others_that_keep_a_place_dead() {
    let groups_after = |neighbours: [(usize, u16); 3]| {
        let mut groups = Groups::new(3);
        assert!(join_suppressors(
            "B345/S".parse::<crate::Rule>().unwrap().binary().unwrap(),
            &neighbours.to_vec(),
            &mut groups
        ));
        [0, 1, 2].map(|cell| groups.find(cell))
    };
    // The first would give birth with its three cells, and it takes three more to prevent that.
    assert_eq!(groups_after([(0, 0b111), (1, 0b1000), (2, 0b1_1100_0000)]), [0, 1, 0]);
    assert_eq!(groups_after([(0, 0b111), (1, 0b1_1100_0000), (2, 0b1000)]), [0, 0, 2]);
    assert_eq!(groups_after([(0, 0b111), (1, 0b1_1000_0000), (2, 0b1000)]), [0, 0, 0]);
}
