//! `identify` against published facts, and its censuses against the sparse stepper.

use std::time::Instant;

use life_sparse::analysis::{
    Census, IdentifyOptions, Identity, Periodic, Settling, apgcode, identify, identify_with, soup,
};
use life_sparse::{Options, Pattern, SimulationError, Symmetry};

use crate::support::{advance, classic, oracle, read};

fn periodic(pattern: &Pattern) -> Periodic {
    match identify(pattern, 1000) {
        Identity::StillLife(object)
        | Identity::Oscillator(object)
        | Identity::Spaceship(object) => object,
        other => panic!("{other:?}"),
    }
}

fn settling(pattern: &Pattern) -> Settling {
    match identify(pattern, 60_000) {
        Identity::Settles(end) => end,
        other => panic!("{other:?}"),
    }
}

fn names(census: &Census) -> Vec<(&str, u64)> {
    census
        .iter()
        .map(|entry| (entry.object.name.unwrap_or(&entry.object.apgcode), entry.count))
        .collect()
}

fn beside(pattern: &Pattern, other: &Pattern, x: i64, y: i64) -> Pattern {
    Pattern::new(pattern.cells().union(&other.cells().placed_at(x, y)))
}

#[test]
fn objects_have_their_published_figures() {
    let facts = [
        ("block", "xs4_33", 0.0, 0.0, None),
        ("blinker", "xp2_7", 4.0, 0.8, None),
        ("pentadecathlon", "xp15_4r4z4r4", 22.4, 1.0, None),
        ("glider", "xq4_153", 4.0, 1.0, Some("c/4 diagonal")),
        ("lwss", "xq4_6frc", 11.0, 1.0, Some("c/2 orthogonal")),
    ];
    for (name, apgcode, heat, volatility, speed) in facts {
        let object = periodic(&classic(name));
        assert_eq!(
            (&*object.apgcode, object.heat, object.volatility, object.speed().as_deref()),
            (apgcode, heat, volatility, speed)
        );
        assert_eq!(periodic(&read(apgcode)).apgcode, apgcode);
    }
}

#[test]
fn methuselahs_have_their_published_fates() {
    assert_eq!(identify(&classic("diehard"), 1000), Identity::Dies(130));
    assert_eq!(identify(&Pattern::default(), 1000), Identity::Dies(0));
    let acorn = settling(&classic("acorn"));
    assert_eq!(
        (acorn.lifespan, acorn.final_population, acorn.peak_population, acorn.peak_generation),
        (5206, 633, 1057, 4408)
    );
    let expected = [
        ("blinker", 41),
        ("block", 34),
        ("beehive", 30),
        ("glider", 13),
        ("boat", 8),
        ("loaf", 5),
        ("ship", 3),
        ("barge", 2),
        ("pond", 2),
        ("mango", 1),
    ];
    assert_eq!(names(&acorn.census), expected);
    assert_eq!(settling(&classic("pi-heptomino")).lifespan, 173);
    assert!(
        matches!(identify(&classic("acorn"), 100), Identity::Unknown(search) if search.generations == 100 && !search.too_large)
    );
}

#[test]
fn neighbours_are_counted_apart_unless_they_need_each_other() {
    let census = |pattern: &Pattern| settling(&beside(pattern, &read("o!"), -50, -50)).census;
    assert_eq!(names(&census(&read("3o$bo!"))), [("blinker", 4)]);
    assert_eq!(names(&census(&read("2ob2o$2ob2o!"))), [("block", 2)]);
    for (file, name) in [
        ("pulsar", "pulsar"),
        ("beacon", "beacon"),
        ("aircraft-carrier", "aircraft carrier"),
        ("hwss", "heavyweight spaceship"),
    ] {
        assert_eq!(names(&census(&classic(file))), [(name, 1)]);
    }
}

#[test]
fn a_steady_population_proves_nothing_while_a_glider_is_on_course() {
    let doomed = beside(&classic("glider"), &classic("block"), 500, 501);
    assert!(matches!(identify(&doomed, 1500), Identity::Unknown(_)));
    assert!(matches!(
        identify(&doomed, 9000),
        Identity::Dies(1980..) | Identity::Settles(Settling { lifespan: 1980.., .. })
    ));
    assert_eq!(settling(&beside(&classic("glider"), &classic("block"), 500, 540)).lifespan, 0);
}

#[test]
fn guns_and_puffers_are_told_by_what_they_emit() {
    let gun = classic("gosper-glider-gun");
    let Identity::Gun(growth) = identify(&gun, 2000) else { panic!() };
    assert_eq!(
        (growth.period, growth.cells_per_period, names(&growth.emits)),
        (30, 5, vec![("glider", 1)])
    );

    // Paul Callahan's ten cells, which become a block-laying switch engine.
    let Identity::Puffer(growth) = identify(&read("6bo$4bob2o$4bobo$4bo$2bo$obo!"), 9000) else {
        panic!()
    };
    assert_eq!(
        (growth.period, growth.speed().unwrap(), names(&growth.emits)),
        (288, "c/12 diagonal".into(), vec![("block", 8)])
    );

    let blocked = beside(&gun, &classic("block"), 1014, 1000);
    assert!(matches!(identify(&blocked, 1000), Identity::Unknown(_)));
}

#[test]
fn other_rules_and_grids_are_understood() {
    let highlife_glider = periodic(&classic("glider").with_rule("B36/S23".parse().unwrap()));
    assert_eq!((&*highlife_glider.apgcode, highlife_glider.name), ("xq4_153", None));
    assert_eq!(
        periodic(&read("x = 2, y = 4, rule = B2/S\nbo$o$o$bo!")).speed().unwrap(),
        "c orthogonal"
    );
    for grid in ["T8,8", "K9*,8", "T0,9"] {
        let lwss_or_glider = if grid == "T0,9" {
            classic("lwss").cells().placed_at(0, 2)
        } else {
            classic("glider").cells().transformed(Symmetry::FlipDiagonal)
        };
        let object = periodic(&Pattern::new(lwss_or_glider).with_topology(grid.parse().unwrap()));
        assert!(object.name.is_some() && object.period == 4, "{grid}: {object:?}");
    }
    assert_eq!(
        periodic(&read("x = 6, y = 6, rule = B3/S23:T6,6\no4bo5$o4bo!")).name,
        Some("block")
    );
    assert_eq!(
        names(&settling(&classic("glider").with_topology("P9,9".parse().unwrap())).census),
        [("block", 1)]
    );
}

#[test]
fn every_census_adds_up_and_stays_true() {
    for (seed, grid) in (0..24).zip(["T0,0", "T0,0", "T24,24", "P20,20"].into_iter().cycle()) {
        let pattern =
            Pattern::new(soup(16, 16, 0.5, seed).unwrap()).with_topology(grid.parse().unwrap());
        let end = match identify(&pattern, 60_000) {
            Identity::Settles(end) => end,
            Identity::Dies(_) => continue,
            other => panic!("seed {seed}: {other:?}"),
        };
        assert_eq!(
            end.census.iter().map(|entry| entry.population).sum::<u64>(),
            end.final_population
        );
        assert_eq!(oracle(&pattern, end.lifespan).population(), end.final_population);
        let long_after = advance(&pattern, end.lifespan + 60_000_000, &Options::default());
        assert_eq!(long_after.cells().population(), end.final_population, "seed {seed}");
    }
}

#[test]
fn a_ship_is_known_after_one_period_whichever_way_it_goes() {
    let on_strip = classic("lwss").cells().transformed(Symmetry::Clockwise).placed_at(3, 50);
    let pattern = Pattern::new(on_strip).with_topology("P12,0".parse().unwrap());
    assert_eq!(identify(&pattern, 4).periodic().unwrap().displacement, (0, -2));

    let mut oblique = periodic(&classic("glider"));
    (oblique.displacement, oblique.period) = ((-2, 4), 12);
    assert_eq!(oblique.speed().unwrap(), "(2,1)c/6");
}

#[test]
fn a_lifespan_goes_by_cells_and_not_by_population() {
    // These four cells become a block in the next generation, with no change in their number.
    let late_block = read("2o$o4$6bo!");
    assert_eq!(late_block.cells().population(), oracle(&late_block, 1).population());
    assert_eq!(settling(&late_block).lifespan, 1);
}

#[test]
fn a_pattern_too_large_to_follow_is_said_to_be() {
    let is_too_large = |pattern: &Pattern, generations: u64| {
        matches!(
            identify(pattern, 60_000),
            Identity::Unknown(search) if search.too_large && search.generations <= generations
        )
    };
    assert!(is_too_large(&read("7000000o!"), 0));
    assert!(is_too_large(&beside(&classic("block"), &classic("block"), 1 << 40, 0), 0));
    assert!(is_too_large(
        &Pattern::new(soup(9, 9, 0.5, 1).unwrap()).with_rule("B2/S".parse().unwrap()),
        3000
    ));
}

#[test]
fn options_set_how_far_it_looks_and_what_stops_it() {
    let (acorn, options) = (classic("acorn"), IdentifyOptions::default);
    assert_eq!(identify_with(&acorn, &options()), Ok(identify(&acorn, 60_000)));
    assert_eq!(identify_with(&acorn, &options().max_generations(99)), Ok(identify(&acorn, 99)));
    let within = |limits: Options| identify_with(&acorn, &options().simulation(limits));
    assert_eq!(within(Options::default().memory(9000)), Err(SimulationError::OutOfMemory));
    assert_eq!(within(Options::default().deadline(Instant::now())), Err(SimulationError::TimedOut));
    assert_eq!(apgcode(&classic("toad"), 2).unwrap(), "xp2_7e");
}
