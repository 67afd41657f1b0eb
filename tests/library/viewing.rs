//! What the viewers share: the camera, drawing from an engine, edits and links.

use std::time::Duration;

use life_sparse::build::Operation;
use life_sparse::render::{Raster, Viewport};
use life_sparse::view::{Camera, Link, LinkError, Timeline};
use life_sparse::{
    Bounds, CellSet, Coordinate, Count, Engine, Options, Pattern, RuleFiles, Simulation, Symmetry,
    analysis, format,
};
use proptest::prelude::*;

use crate::support::{classic, oracle, seeded};

fn timeline(text: &str) -> Timeline {
    Timeline::new(text.parse().unwrap(), &Options::default())
}

fn arrive(timeline: &mut Timeline, generation: u64) -> CellSet {
    timeline.go_to(generation.into());
    while !timeline.has_arrived() {
        timeline.catch_up(Duration::from_millis(10)).unwrap();
    }
    timeline.now().cells().clone()
}

proptest! {
    #![proptest_config(seeded(64))]

    #[test]
    fn zooming_keeps_a_cell_under_the_pointer(
        far in 0u32..1000,
        pixel in [0.0..640.0, 0.0..480.0],
        zooms in prop::collection::vec(-6.0..1030.0, 1..6),
    ) {
        let mut camera = Camera::new([640, 480]);
        let cell = [Coordinate::from(Count::power_of_two(far)), 7.into()];
        camera.put(cell.clone(), pixel);
        for zoom in zooms {
            camera.zoom_at(pixel, zoom);
            prop_assert_eq!(&camera.cell_at(pixel), &cell);
            let seen = camera.viewport().bounds();
            for corner in [[0.0, 0.0], [639.9, 479.9]] {
                prop_assert_eq!(&seen.hull(&Bounds::of_cell(camera.cell_at(corner))), &seen);
            }
        }
    }

    #[test]
    fn an_engine_is_drawn_as_its_cells_are(
        seed: u64,
        engine in prop::sample::select(&[Engine::Sparse, Engine::Tile, Engine::HashLife][..]),
        generations in 0u64..40,
        zoom in 0u16..9,
        [x, y] in [-70i64..30, -70i64..30],
    ) {
        let soup = Pattern::new(analysis::soup(40, 40, 0.3, seed).unwrap());
        let mut simulation = Simulation::with_options(&soup, &Options::default().engine(engine));
        simulation.advance(generations).unwrap();
        let mut view = Viewport::fit(&Bounds::new(x, y, 90, 80), 90, 80);
        view.zoom = zoom;
        let view = view.panned(-2, -2);
        let drawn = Raster::of_simulation(&simulation, &view);
        let exact = Raster::new(simulation.cells(), &view);
        if zoom < 3 {
            prop_assert_eq!(drawn.shades(), exact.shades());
        }
        let is_near = |raster: &Raster, column: usize, row: usize| {
            (0..9).any(|i| raster.is_live((column + i % 3).wrapping_sub(1), (row + i / 3).wrapping_sub(1)))
        };
        for (column, row) in (1..89).flat_map(|column| (1..79).map(move |row| (column, row))) {
            prop_assert!(!exact.is_live(column, row) || is_near(&drawn, column, row));
            prop_assert!(!drawn.is_live(column, row) || is_near(&exact, column, row));
        }
    }
}

#[test]
fn a_fitted_giant_is_drawn_from_corner_to_corner() {
    let mut gun = Simulation::new(&classic("gosper-glider-gun"));
    gun.advance(Count::power_of_two(300)).unwrap();
    let mut camera = Camera::new([100, 100]);
    camera.fit(&gun.bounds().unwrap());
    let view = camera.viewport();
    let raster = Raster::of_simulation(&gun, &view);
    let is_crossed = |row| (0..view.columns.into()).any(|column| raster.is_live(column, row));
    let pixels =
        (0..view.rows.into()).filter(|&row| is_crossed(row)).count() as f64 * camera.sample_size();
    assert!((88.0..94.0).contains(&pixels), "{pixels}");
}

#[test]
fn keyframes_make_every_generation_again() {
    let mut first = timeline("bo$2bo$3o!");
    arrive(&mut first, 8);
    first
        .stamp(
            &classic("block").with_cells(classic("block").cells().translated(40, 0)),
            Operation::Or,
        )
        .unwrap();
    let mut second = Timeline::from_keyframes(first.keyframes().to_vec(), &Options::default());
    for generation in [20, 3, 8] {
        assert_eq!(arrive(&mut second, generation), arrive(&mut first, generation));
    }
    assert_eq!(arrive(&mut second, 7), oracle(&classic("glider"), 7));
    assert_eq!(arrive(&mut second, 20).population(), 9);
}

#[test]
fn four_turns_of_a_selection_restore_it() {
    let mut timeline = timeline("x = 9, y = 2, rule = WireWorld\nABC5.C$C!");
    let before = timeline.now().pattern();
    let mut area = Bounds::new(0, 0, 3, 2);
    area = timeline.turn(&area, Symmetry::Clockwise).unwrap();
    let turned: Pattern = "x = 9, y = 3, rule = WireWorld\nCA6.C$.B$.C!".parse().unwrap();
    assert_eq!(timeline.now().states(), turned.states());
    for _ in 0..3 {
        area = timeline.turn(&area, Symmetry::Clockwise).unwrap();
    }
    assert_eq!(timeline.now().pattern(), before);
}

#[test]
fn an_edit_that_would_lose_cells_is_refused() {
    let mut timeline = timeline("[[1,1,1],[0,0,0]]");
    assert!(timeline.stamp(&"4o!".parse().unwrap(), Operation::Or).is_err());
    assert!(timeline.move_to(&"B3/S23:P2,2".parse().unwrap()).is_err());
    assert_eq!(timeline.can_undo_and_redo(), [false, false]);
    timeline.move_to(&"B36/S23:T9,9".parse().unwrap()).unwrap();
    assert_eq!(timeline.now().bounds(), Some(Bounds::new(3, 4, 3, 1)));
}

#[test]
fn a_link_carries_a_rule_file_and_a_giant() {
    let table = "@RULE Halo\n@TABLE\nn_states:3\nneighborhood:vonNeumann\nsymmetries:permute\n0,1,0,0,0,2\n";
    let reader = format::Reader::default().rules(RuleFiles::default().text("Halo", table));
    let halo = reader.read("x = 2, y = 1, rule = Halo\nAB!").unwrap().pattern;
    let row = format::read("4000000000o!").unwrap().pattern;
    for pattern in [halo, row] {
        let link = Link::new(pattern, Count::power_of_two(999), [(-5).into(), 9.into()], 2.5);
        assert_eq!(link.fragment().unwrap().parse::<Link>().unwrap(), link);
    }
    let noise = Pattern::new(analysis::soup(300, 300, 0.5, 1).unwrap());
    let link = Link::new(noise, 0.into(), Default::default(), 0.0);
    assert!(matches!(link.fragment(), Err(LinkError::TooLong)));
}

/// Links that people have been given. They must always open, and are never rewritten.
#[test]
fn links_of_version_1_open() {
    let fragment = include_str!("../released/link-version-1.txt").trim();
    let link: Link = fragment.parse().unwrap();
    assert_eq!(link.pattern.cells(), classic("glider").cells());
    assert_eq!(
        (link.generation, link.centre, link.zoom),
        (100.into(), [26.into(), (-3).into()], -3.5)
    );
    for length in 0..fragment.len() {
        assert!(fragment[..length].parse::<Link>().is_err(), "cut to {length}");
    }
    assert!(matches!(fragment.replace("v=1", "v=2").parse::<Link>(), Err(LinkError::Version)));
}
