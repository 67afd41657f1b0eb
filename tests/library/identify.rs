//! `identify` against published facts, and its censuses against the sparse stepper.

use std::time::Instant;

use life_sparse::analysis::{
    Census, IdentifyOptions, Identity, Order, Periodic, Settling, apgcode, identify, identify_with,
    soup,
};
use life_sparse::search::SoupSymmetry;
use life_sparse::{CellSet, Options, Pattern, SimulationError, Symmetry, Universe, names};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{advance, classic, oracle, read, seeded};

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
        ("block", "xs4_33", 0.0, Some(0.0), None),
        ("blinker", "xp2_7", 4.0, Some(0.8), None),
        ("pentadecathlon", "xp15_4r4z4r4", 22.4, Some(1.0), None),
        ("glider", "xq4_153", 4.0, None, Some("c/4 diagonal")),
        ("lwss", "xq4_6frc", 11.0, None, Some("c/2 orthogonal")),
    ];
    for (name, apgcode, heat, volatility, speed) in facts {
        let object = periodic(&classic(name));
        assert_eq!(
            (&*object.apgcode, object.heat, object.volatility, object.speed().as_deref()),
            (apgcode, Some(heat), volatility, speed)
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
    let Identity::Unknown(search) = identify(&read("7000000o!"), 8) else { panic!() };
    assert!(search.too_large && search.generations == 0 && search.sampled_generations == 8);
    // The row is three rows high in the next generation.
    assert!(search.greatest_population >= 20_999_994.into());
}

#[test]
fn a_period_is_found_at_any_size() {
    // 2^40 ships, in a line.
    let fleet = (4..44).fold(classic("lwss").cells().clone(), |ships, log| {
        ships.union(&ships.translated(0, 1i64 << log))
    });
    let Identity::Spaceship(fleet) = identify(&Pattern::new(fleet), 100) else { panic!() };
    assert_eq!((fleet.period, fleet.displacement, &*fleet.apgcode), (4, (-2, 0), "ov_q4"));

    // A lap of this torus is too long for short steps.
    let lap =
        Pattern::new(classic("glider").cells().union(&classic("block").cells().placed_at(50, 0)));
    let lap = lap.with_topology("T20000,20000".parse().unwrap());
    assert_eq!(identify(&lap, 100_000).periodic().map(|object| object.period), Some(80_000));
}

#[test]
fn too_few_generations_never_make_an_oscillator_settle() {
    for most in 0..4 {
        let identity = identify(&classic("pulsar"), most);
        assert!(matches!(identity, Identity::Oscillator(_) | Identity::Unknown(_)), "{identity}");
    }
}

#[test]
fn objects_have_their_published_mod_symmetry_and_rotor() {
    for (name, modulus, symmetry, side, rotor, stator) in [
        ("pulsar", 3, "D8_1", (15, 15), 64, 24),
        ("beacon", 2, "D4_x4", (4, 4), 2, 6),
        ("toad", 2, "C2_4", (4, 4), 8, 2),
        ("beehive", 1, "D4_+2", (4, 3), 0, 6),
    ] {
        let facts = periodic(&classic(name)).facts.unwrap();
        assert_eq!(
            (facts.modulus, facts.symmetry, facts.rotor, facts.stator),
            (Some(modulus), symmetry, Some(rotor), Some(stator))
        );
        assert_eq!(facts.bounding_box, (side.0.into(), side.1.into()));
    }
    // No cell of a blinker beside a pulsar has period 6.
    let pair = periodic(&beside(&classic("pulsar"), &classic("blinker"), 30, 0));
    assert_eq!((pair.period, pair.facts.unwrap().strict_volatility), (6, Some(0.0)));
    for symmetry in
        SoupSymmetry::all().filter(|symmetry| symmetry.to_string().starts_with(['C', 'D']))
    {
        let frozen = symmetry.soup("k_test0").with_rule("B/S012345678".parse().unwrap());
        assert_eq!(periodic(&frozen).facts.unwrap().symmetry, symmetry.to_string());
    }
}

#[test]
fn an_object_works_in_its_least_and_greatest_rules() {
    let strobing = read("x = 2, y = 1, rule = B0/S\n2o!");
    for pattern in
        ["glider", "lwss", "pentadecathlon", "eater"].map(classic).into_iter().chain([strobing])
    {
        let object = periodic(&pattern);
        let (least, greatest) = object.facts.unwrap().rules.unwrap();
        for (rule, generation) in [&least, &greatest]
            .into_iter()
            .flat_map(|rule| (1..=object.period).map(move |time| (rule, time)))
        {
            assert_eq!(
                oracle(&pattern.clone().with_rule(rule.clone()), generation),
                oracle(&pattern, generation),
                "{rule}"
            );
        }
        assert!(least != *pattern.rule() || greatest != *pattern.rule());
    }
}

#[test]
fn codes_follow_catagolue_for_hexagons_and_large_objects() {
    for text in ["2o!", "o$o!", "o$bo!"] {
        assert_eq!(periodic(&read(text).with_rule("B2/S34H".parse().unwrap())).apgcode, "xp2_3");
    }
    // With its border, a box of 198x198 has 40,000 cells.
    let blocks = |x| periodic(&beside(&classic("block"), &classic("block"), x, 196)).apgcode;
    assert!(blocks(196).starts_with("xs8_33"));
    assert_eq!(blocks(197), "ov_s8");
}

#[test]
fn every_name_is_that_of_one_object_and_finds_it() {
    assert!(names::all().count() >= 290);
    for named in names::all() {
        let object = periodic(&named.pattern());
        assert_eq!((&*object.apgcode, object.name), (named.apgcode, Some(named.name)));
        assert_eq!(names::find(named.name), Some(named));
    }
}

#[test]
fn a_census_says_where_each_object_is() {
    let start = Pattern::new(classic("r-pentomino").cells().translated(-500, 70));
    let end = settling(&start);
    let cells = oracle(&start, end.lifespan);
    let blocks = &end.census[0];
    assert_eq!((blocks.object.name, blocks.places.len()), (Some("block"), 8));
    for place in &blocks.places {
        assert!(
            classic("block").cells().placed_at(&place.x, &place.y).difference(&cells).is_empty()
        );
    }
}

#[test]
fn the_puffer_train_has_its_own_period_whatever_it_first_leaves() {
    let train = read("3bo$4bo$o3bo$b4o4$o$b2o$2bo$2bo$bo3$3bo$4bo$o3bo$b4o!");
    let Identity::Puffer(growth) = identify(&train, 60_000) else { panic!() };
    assert_eq!((growth.period, growth.displacement, growth.is_rake()), (140, (70, 0), false));
}

#[test]
fn other_growth_has_an_order() {
    let grows = |pattern: &Pattern| match identify(pattern, 20_000) {
        Identity::Grows(growing) => {
            (growing.order, growing.period.zip(growing.cells_per_period), growing.is_proved)
        }
        other => panic!("{other}"),
    };
    let under = |rule: &str, text: &str| read(text).with_rule(rule.parse().unwrap());
    // A solid square, a solid line, and a fractal.
    assert_eq!(grows(&under("B12345678/S012345678", "o!")), (Order::Quadratic, None, false));
    assert_eq!(
        grows(&under("B1e/S012345678", "o!").with_topology("P0,1".parse().unwrap())).1,
        Some((1, 2))
    );
    assert_eq!(grows(&under("B1e/S", "2o!")).0, Order::Other);

    let engine = read("6bo$4bob2o$4bobo$4bo$2bo$obo!");
    let opposite = Pattern::new(engine.cells().transformed(Symmetry::HalfTurn));
    assert_eq!(
        grows(&beside(&engine, &opposite, 3000, 2000)),
        (Order::Linear, Some((144, 32)), true)
    );
}

/// Something that is likely to repeat, settle or grow steadily, with company.
fn subject() -> impl Strategy<Value = Pattern> {
    let part = select(
        &["gosper-glider-gun", "lwss", "glider", "pulsar", "eater", "r-pentomino", "diehard"][..],
    );
    let placed = (part, select(&Symmetry::ALL[..]), -60..60i64, -60..60i64)
        .prop_map(|(name, turn, x, y)| classic(name).cells().transformed(turn).placed_at(x, y));
    let built = prop::collection::vec(placed, 1..4).prop_map(|parts| {
        Pattern::new(parts.iter().fold(CellSet::default(), |all, part| all.union(part)))
    });
    let rule = select(
        &["B36/S23", "B3/S2-i34q", "B2/S34H", "B013468/S02", "B3/S23:T30,20", "B3/S23:T0,24"][..],
    );
    let small = (rule, any::<u64>()).prop_map(|(rule, seed)| {
        let universe: Universe = rule.parse().unwrap();
        Pattern::new(soup(8, 8, 0.5, seed).unwrap())
            .with_rule(universe.rule().clone())
            .with_topology(*universe.topology())
    });
    prop_oneof![2 => built, 1 => small]
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn every_confident_answer_holds_in_a_run(pattern in subject()) {
        // A multiple of every period that ash is likely to have.
        const LATE: u64 = 120 * 7 * 11 * 13;
        let at = |generation: u64| advance(&pattern, generation, &Options::default());
        let population = |generation: u64| at(generation).cells().population().to_u64().unwrap();
        match identify(&pattern, 4000) {
            Identity::StillLife(object) | Identity::Oscillator(object) | Identity::Spaceship(object) => {
                let (dx, dy) = object.displacement;
                if pattern.topology().is_plane() {
                    prop_assert_eq!(at(object.period).cells().clone(), pattern.cells().translated(dx, dy));
                }
                prop_assert_eq!(population(object.period), population(0));
            }
            Identity::Dies(lifespan) => prop_assert!(population(lifespan) == 0 && (lifespan == 0 || population(lifespan - 1) > 0)),
            Identity::Settles(end) => {
                let period: u64 = end.census.iter().map(|entry| entry.object.period).product();
                prop_assert_eq!(population(end.lifespan + LATE * period), end.final_population);
            }
            Identity::Gun(growth) | Identity::Puffer(growth) => {
                let gain = population(LATE + 120 * growth.period) - population(LATE);
                let most: u64 = growth.emits.iter().map(|entry| entry.count * entry.object.max_population).sum();
                prop_assert!((120 * growth.cells_per_period..=120 * most).contains(&gain));
            }
            Identity::Grows(growing) if growing.is_proved => {
                if let Some((period, gain)) = growing.period.zip(growing.cells_per_period) {
                    prop_assert_eq!(population(LATE + period) - population(LATE), gain);
                }
            }
            _ => {}
        }
    }
}

#[test]
fn options_set_how_far_it_looks_and_what_stops_it() {
    let (acorn, options) = (classic("acorn"), IdentifyOptions::default);
    assert_eq!(identify_with(&acorn, &options()), identify(&acorn, 60_000));
    assert_eq!(identify_with(&acorn, &options().max_generations(99)), identify(&acorn, 99));
    let within = |limits: Options| identify_with(&acorn, &options().simulation(limits)).stopped();
    assert_eq!(within(Options::default().memory(9000)), Some(SimulationError::OutOfMemory));
    assert_eq!(
        within(Options::default().deadline(Instant::now())),
        Some(SimulationError::TimedOut)
    );
    assert_eq!(apgcode(&classic("toad"), 2).unwrap(), "xp2_7e");
}

#[test]
fn a_large_methuselah_is_not_said_to_grow() {
    let line = read("3000o!");
    for generations in [2048, 2500] {
        assert_eq!(identify(&line, generations).kind(), "unknown");
    }
}

#[test]
fn a_gun_with_a_far_eater_grows_only_as_far_as_it_was_followed() {
    let pattern = beside(&classic("gosper-glider-gun"), &classic("eater"), 333, 319);
    let early = identify(&pattern, 1000).to_string();
    assert!(!early.contains("grows") || early.contains("up to generation"), "{early}");
    let Identity::Settles(end) = identify(&pattern, 5000) else { panic!("it did not settle") };
    assert_eq!((end.census.len(), end.census[0].object.period), (1, 30));
}
