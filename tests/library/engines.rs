//! Every engine against the sparse stepper, and against published figures.

use std::time::Duration;

use life_sparse::analysis::soup;
use life_sparse::format::{self, Format};
use life_sparse::{Bounds, Count, Engine, Options, Pattern, Simulation, SimulationError, Topology};
use proptest::prelude::*;

use crate::support::{advance, classic, on_grid, on_plane, oracle, pattern, read, seeded};

const ENGINES: [Engine; 5] =
    [Engine::Auto, Engine::Sparse, Engine::Tile, Engine::HashLife, Engine::Stream];

fn with(engine: Engine) -> Options {
    Options::default().engine(engine)
}

fn count(text: &str) -> Count {
    text.parse().unwrap()
}

proptest! {
    #![proptest_config(seeded(160))]

    #[test]
    fn engines_agree_on_the_plane(pattern in on_plane(), generations in 0..45u64) {
        let expected = oracle(&pattern, generations);
        for engine in ENGINES {
            prop_assert_eq!(advance(&pattern, generations, &with(engine)).cells().clone(), expected.clone(), "{}", engine);
        }
    }

    #[test]
    fn tiles_agree_on_every_grid(pattern in on_grid(), generations in 0..70u64) {
        prop_assert_eq!(advance(&pattern, generations, &with(Engine::Tile)).cells().clone(), oracle(&pattern, generations));
    }

    #[test]
    fn many_short_advances_equal_one_long(pattern in pattern(), steps in prop::collection::vec(0..11u64, 1..7)) {
        let expected = oracle(&pattern, steps.iter().sum());
        for engine in [Engine::Auto, Engine::Tile, Engine::HashLife, Engine::Stream] {
            let mut simulation = Simulation::with_options(&pattern, &with(engine));
            steps.iter().for_each(|&step| simulation.advance(step).unwrap());
            prop_assert_eq!(simulation.cells(), &expected, "{}", engine);
        }
    }

    #[test]
    fn a_run_resumes_from_a_saved_file(pattern in pattern(), a in 0..20u64, b in 0..20u64) {
        let (halfway, whole) = (advance(&pattern, a, &Options::default()), advance(&pattern, a + b, &Options::default()));
        for format in [Format::Macrocell, Format::Rle, Format::Snapshot] {
            let resumed = read(&format::write(&halfway, format).unwrap());
            prop_assert_eq!(&advance(&resumed, b, &Options::default()), &whole);
        }
    }
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn engines_agree_in_very_little_memory(pattern in on_plane(), generations in 40..90u64, threads in 1..3usize) {
        let expected = oracle(&pattern, generations);
        for engine in [Engine::HashLife, Engine::Stream, Engine::Auto] {
            let found = advance(&pattern, generations, &with(engine).memory(48 << 10).threads(threads));
            prop_assert_eq!(found.cells(), &expected);
        }
    }

    /// Tiles remember their answers while they sleep, in each phase.
    #[test]
    fn samples_of_a_settling_pattern_are_true(pattern in pattern(), every in 1..12u64, rule in prop::sample::select(&["B3/S23", "B2/S34H"])) {
        let pattern = pattern.with_rule(rule.parse().unwrap());
        for engine in [Engine::Auto, Engine::Tile, Engine::HashLife, Engine::Stream] {
            let (mut simulation, mut expected) = (Simulation::with_options(&pattern, &with(engine)), pattern.clone());
            let mut samples = simulation.samples(30 * every, every);
            while let Some(now) = samples.advance().unwrap() {
                prop_assert_eq!((now.population(), now.bounds()), (expected.cells().population(), expected.cells().bounds()));
                expected = expected.clone().with_cells(oracle(&expected, every));
            }
        }
    }

    /// Long enough for tiles to fall asleep, be woken across a seam, and be swept away.
    #[test]
    fn life_agrees_over_long_runs_on_grids(pattern in on_grid(), generations in 300..1500u64) {
        let pattern = pattern.with_rule(Default::default());
        prop_assert_eq!(advance(&pattern, generations, &Options::default()).cells().clone(), oracle(&pattern, generations));
    }
}

#[test]
fn auto_starts_with_the_engine_that_suits_the_job() {
    let first = |pattern: &Pattern, generations: u64| {
        let mut simulation = Simulation::with_options(pattern, &Options::default().threads(1));
        simulation.advance(generations).unwrap();
        simulation.engines_used()[0]
    };
    assert_eq!(first(&classic("glider"), 100), Engine::Sparse);
    assert_eq!(first(&Pattern::new(soup(500, 500, 0.4, 1).unwrap()), 100), Engine::Tile);
    assert_eq!(first(&classic("gosper-glider-gun"), 1 << 40), Engine::HashLife);
}

#[test]
fn a_run_with_no_time_to_spare_still_arrives() {
    let start = Pattern::new(soup(200, 200, 0.4, 1).unwrap());
    let expected = advance(&start, 300, &with(Engine::Sparse));
    for engine in [Engine::Auto, Engine::Tile, Engine::HashLife, Engine::Stream] {
        let mut simulation = Simulation::with_options(&start, &with(engine));
        let calls =
            (1..100_000).find(|_| simulation.advance_for(&300.into(), Duration::ZERO).unwrap());
        assert!(calls > Some(1), "{engine}: {calls:?}");
        assert_eq!(simulation.pattern(), expected, "{engine}");
    }
}

#[test]
fn published_populations() {
    let facts = [
        ("r-pentomino", 1103, 116),
        ("acorn", 5206, 633),
        ("diehard", 129, 2),
        ("diehard", 130, 0),
    ];
    for (name, generations, population) in facts {
        for engine in ENGINES {
            assert_eq!(
                advance(&classic(name), generations, &with(engine)).cells().population(),
                population,
                "{name}"
            );
        }
    }
}

#[test]
fn acorn_survives_collection_in_mid_step_on_any_number_of_threads() {
    let expected = advance(&classic("acorn"), 5206, &with(Engine::Tile));
    for threads in [1, 3] {
        let options = with(Engine::HashLife).memory(200 << 10).threads(threads);
        assert_eq!(advance(&classic("acorn"), 5206, &options), expected);
    }
}

#[test]
fn figures_are_exact_beyond_128_bits() {
    let mut gun = Simulation::new(&classic("gosper-glider-gun"));
    // It has 36 cells, and five more after each 30 generations.
    gun.advance(count("3e60")).unwrap();
    assert_eq!(gun.population(), &count("5e59") + &36.into());

    let mut glider = Simulation::new(&classic("glider"));
    glider.advance(count("2^1000")).unwrap();
    assert_eq!(glider.bounds().unwrap().x.to_string(), count("2^998").to_string());
    assert_eq!(
        read(&format::write(&glider.pattern(), Format::Macrocell).unwrap()),
        glider.pattern()
    );
    assert_eq!(glider.advance(1), Err(SimulationError::TooManyGenerations));
}

#[test]
fn auto_uses_tiles_while_a_soup_boils_and_hashlife_after() {
    // Tiles alone can skip ash of period 1 or 2, so this has a period of 3 too.
    let pulsar = classic("pulsar").cells().translated(5000, 200);
    let pattern = Pattern::new(soup(400, 400, 0.4, 3).unwrap().union(&pulsar));
    let mut simulation = Simulation::with_options(&pattern, &Options::default().threads(1));
    simulation.advance(1 << 30).unwrap();
    assert!(
        [Engine::Tile, Engine::HashLife]
            .iter()
            .all(|engine| simulation.engines_used().contains(engine))
    );
    assert_eq!(simulation.pattern(), advance(&pattern, 1 << 30, &with(Engine::HashLife)));
}

#[test]
fn a_periodic_grid_jumps_ahead() {
    // A glider is back every 100 generations, and a pulsar every 3.
    let glider = classic("glider").with_topology("T25,25".parse().unwrap());
    assert_eq!(
        advance(&glider, 1_000_000_000_007, &Options::default()).cells(),
        &oracle(&glider, 7)
    );
    let pulsar = Pattern::new(classic("pulsar").cells().placed_at(6, 6))
        .with_topology(Topology::walled(25, 25));
    assert_eq!(
        advance(&pulsar, 1_000_000_000_000, &Options::default()).cells(),
        &oracle(&pulsar, 1)
    );
}

#[test]
fn memory_follows_the_live_cells() {
    let small = with(Engine::Tile).memory(100 << 10);
    assert_eq!(
        advance(&classic("glider"), 400_000, &small).cells().bounds(),
        Some(Bounds::new(100_000, 100_000, 3, 3))
    );

    let corner = classic("glider").cells().placed_at(1_999_999_990, 1_999_999_990);
    let vast = Pattern::new(corner).with_topology("T2000000000,2000000000".parse().unwrap());
    assert_eq!(advance(&vast, 400, &small).cells().bounds(), Some(Bounds::new(90, 90, 3, 3)));
}

#[test]
fn a_pattern_that_does_not_fit_stops_at_a_whole_generation() {
    let seeds = Pattern::new(soup(8, 8, 0.5, 1).unwrap()).with_rule("B2/S".parse().unwrap());
    for engine in ENGINES {
        let mut simulation = Simulation::with_options(&seeds, &with(engine).memory(64 << 10));
        assert_eq!(simulation.advance(1 << 20), Err(SimulationError::OutOfMemory), "{engine}");
        let reached = simulation.generation().to_u64().unwrap();
        assert_eq!(simulation.pattern(), advance(&seeds, reached, &with(Engine::Tile)), "{engine}");
    }
}

#[test]
fn a_cancelled_run_stops_at_a_whole_generation_and_can_go_on() {
    let seeds = Pattern::new(soup(8, 8, 0.5, 1).unwrap()).with_rule("B2/S".parse().unwrap());
    for engine in ENGINES {
        let monitor = life_sparse::Monitor::default();
        let mut simulation = Simulation::with_options(&seeds, &with(engine).monitor(&monitor));
        let watched = monitor.clone();
        let watcher = std::thread::spawn(move || {
            while watched.generation() < 50.into() {
                std::thread::yield_now();
            }
            watched.cancel();
        });
        assert_eq!(simulation.advance(1 << 40), Err(SimulationError::Cancelled));
        watcher.join().unwrap();
        assert_eq!(simulation.advance(1), Err(SimulationError::Cancelled));
        monitor.clear();
        simulation.advance(3).unwrap();
        let reached = simulation.generation().to_u64().unwrap();
        assert_eq!(simulation.pattern(), advance(&seeds, reached, &with(Engine::Tile)), "{engine}");
    }
}

#[test]
fn cells_at_the_ends_of_i64_do_not_wrap() {
    let far = classic("glider").cells().placed_at(i64::MAX - 2, i64::MIN);
    for engine in ENGINES {
        assert_eq!(
            advance(&Pattern::new(far.clone()), 40, &with(engine)).cells(),
            &far.translated(10, 10)
        );
    }
    let spread = Pattern::new(far.union(classic("glider").cells()));
    assert_eq!(
        advance(&spread, 40, &Options::default()).cells(),
        &spread.cells().translated(10, 10)
    );
    assert_eq!(
        Simulation::with_options(&spread, &with(Engine::Tile)).advance(1),
        Err(SimulationError::OutOfRange)
    );
}
