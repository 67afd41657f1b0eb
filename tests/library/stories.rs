//! When an object appears, pictures of that, and the patterns that builders know by name.

use life_sparse::analysis::{ApgcodeError, Identity, apgcode_with, find, find_first, identify};
use life_sparse::format::Reader;
use life_sparse::input::{Input, named_patterns};
use life_sparse::render::{Animator, RenderError, Still, Style};
use life_sparse::{Bounds, Options, Pattern};

use crate::support::{classic, oracle, read};

fn frames(gif: &[u8]) -> usize {
    let mut decoder = gif::DecodeOptions::new().read_info(gif).unwrap();
    std::iter::from_fn(|| decoder.read_next_frame().unwrap().map(drop)).count()
}

fn small() -> Style {
    Style::default().cell_size(1)
}

#[test]
fn an_object_appears_at_the_first_generation_that_has_it() {
    let options = Options::default();
    let [beehive, seed] = ["beehive", "queen-bee"].map(classic);
    let seed = seed.with_generation(1000u64);
    let has_one = |&time: &u64| {
        !find(&beehive, &seed.clone().with_cells(oracle(&seed, time)), &options)
            .unwrap()
            .count()
            .is_zero()
    };
    let first = (0..100).find(has_one).unwrap();
    let within = |most| find_first(&beehive, &seed, most, &options).unwrap().generation().cloned();
    assert_eq!(
        [first - 1, first, 100].map(within),
        [None, Some((1000 + first).into()), Some((1000 + first).into())]
    );
}

#[test]
fn a_ring_lies_round_each_copy() {
    let style =
        Style::default().cell_size(10).viewport(Bounds::new(-5, -5, 30, 12)).grid_lines(false);
    let still =
        Still::new(&read("2o8b3o$2o!"), &style.ring(classic("blinker")), &Options::default())
            .unwrap();
    let svg = still.image.svg("").unwrap();
    // The blinker's pixels are 150 to 180 across and 50 to 60 down. A cell and the ring are 12 more.
    assert!(
        svg.contains("\"M138 38h54v2h-54zM138 70h54v2h-54zM138 38h2v34h-2zM190 38h2v34h-2z\""),
        "{svg}"
    );
}

#[test]
fn an_animation_can_start_late_and_end_when_it_settles() {
    let herschel = classic("herschel");
    let late =
        Animator::default().style(small()).start(100).until_settled(true).gif(&herschel).unwrap();
    let advanced = herschel.advanced(100, &Options::default()).unwrap();
    assert_eq!(late, Animator::default().style(small()).generations(28).gif(&advanced).unwrap());
    let endless = Animator::default().until_settled(true).gif(&classic("gosper-glider-gun"));
    assert_eq!(endless, Err(RenderError::NeverSettles));
}

#[test]
fn the_copy_that_is_followed_is_one_that_lasts() {
    let follow = |object| Animator::default().style(small().ring(classic(object))).follow(true);
    // The R-pentomino's first glider is born at generation 69, though the shape is seen before.
    let seed = classic("r-pentomino");
    assert_eq!(frames(&follow("glider").gif(&seed).unwrap()), 69 + 40 + 1);
    assert_eq!(follow("pulsar").gif(&seed), Err(RenderError::NeverAppears));
}

#[test]
fn patterns_with_names_do_what_is_published() {
    let lifespans = [
        ("herschel", 128),
        ("b-heptomino", 148),
        ("e-heptomino", 343),
        ("century", 103),
        ("thunderbird", 243),
        ("queen-bee", 191),
        ("switch-engine", 3911),
        ("rabbits", 17_331),
        ("bunnies", 17_332),
    ];
    for (name, lifespan) in lifespans {
        let Identity::Settles(end) = identify(&classic(name), 20_000) else { panic!("{name}") };
        assert_eq!(end.lifespan, lifespan, "{name}");
    }
    assert_eq!(identify(&classic("buckaroo"), 100).periodic().unwrap().period, 30);
    assert!(
        identify(&classic("simkin-glider-gun"), 2000).to_string().starts_with("gun, period 120")
    );
}

#[test]
fn every_name_in_the_list_opens_and_its_nicknames_give_the_same_cells() {
    let open =
        |name: &str| -> Pattern { Input::find(name).read(&Reader::default()).unwrap().pattern };
    for (name, about) in named_patterns() {
        let others =
            about.split_once(" Also ").map_or("", |(_, others)| others.trim_end_matches('.'));
        for other in others.split_terminator(", ").chain([&*name.to_uppercase()]) {
            assert_eq!(open(other), open(&name), "{other}");
        }
    }
    assert_eq!(open("fishhook"), classic("eater"));
}

#[test]
fn only_what_can_be_read_back_has_an_apgcode() {
    let code = |pattern: &Pattern| apgcode_with(pattern, &Default::default());
    assert_eq!(code(&classic("glider")).as_deref(), Ok("xq4_153"));
    assert_eq!(code(&classic("century")), Err(ApgcodeError::NotPeriodic));
    assert_eq!(code(&read("2o99999b2o$2o99999b2o!")), Err(ApgcodeError::TooLarge));
    assert_eq!(code(&classic("brain-ship")), Err(ApgcodeError::NotTwoState));
}
