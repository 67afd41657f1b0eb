//! Listing collisions.

use std::collections::{BTreeMap, BTreeSet};

use life_sparse::analysis::{
    Census, CollideError, CollideOptions, Collision, Collisions, Identity, Outcome, Role, collide,
    find, identify,
};
use life_sparse::build::{Combiner, Piece, Placement};
use life_sparse::{CellSet, Monitor, Options, Pattern, SimulationError, Symmetry, names};

use crate::support::{classic, oracle, read};

const HEXAGONAL: &str = "B2o/S2m34H";
const HEXAGONAL_SHIP: &str = "o$obo$2bo$b2o$bo!";
const STROBING: &str = "B017/S01";
const STROBING_SHIP: &str = "2bo$o$o$2bo!";

fn all(first: &Pattern, second: &Pattern) -> Collisions {
    collide(first, second, &CollideOptions::default()).unwrap()
}

fn outcomes(found: &Collisions) -> Vec<String> {
    found.list.iter().map(|collision| collision.outcome().to_string()).collect()
}

type Counts = BTreeMap<String, u64>;

fn counts(census: &Census) -> Counts {
    census.iter().map(|entry| (entry.object.apgcode.clone(), entry.count)).collect()
}

fn ash(pattern: &Pattern) -> Option<Counts> {
    match identify(pattern, 5000) {
        Identity::Dies(_) => Some(Counts::new()),
        Identity::Settles(end) => Some(counts(&end.census)),
        _ => None,
    }
}

/// The ash of every lane, timing and turn in which two pieces do not just pass each other.
fn ash_by_plain_enumeration(ship: &Pattern, target: &Pattern) -> BTreeSet<Counts> {
    const DISTANCE: i64 = 13;
    const PASSED: u64 = 160;
    let options = Options::default();
    let later = |cells: &CellSet| {
        ship.clone().with_cells(cells.clone()).advanced(PASSED, &options).unwrap()
    };
    let target_alone = later(target.cells());
    // It is as thick as the furthest that two of these ships close in a period.
    let square = (-DISTANCE..=DISTANCE).flat_map(|x| (-DISTANCE..=DISTANCE).map(move |y| (x, y)));
    let ring = square.filter(|(x, y)| x.abs().max(y.abs()) > DISTANCE - 3);
    let mut found = BTreeSet::new();
    for (turn, phase) in
        Symmetry::ALL.into_iter().flat_map(|turn| (0..4).map(move |phase| (turn, phase)))
    {
        let shape = oracle(ship, phase).turned(turn);
        for (x, y) in ring.clone() {
            let moved = shape.placed_at(x, y);
            let both = moved.union(target.cells());
            if *later(&both).cells() != later(&moved).cells().union(target_alone.cells()) {
                found.extend(ash(&ship.clone().with_cells(both)));
            }
        }
    }
    found
}

#[test]
fn two_gliders_meet_in_the_published_ways() {
    let words = outcomes(&all(&classic("glider"), &classic("glider")));
    let ways = |outcome: &str| words.iter().filter(|&words| words == outcome).count();
    assert_eq!(words.len(), 71);
    assert_eq!(["nothing", "block", "blinker", "pond", "eater 1"].map(ways), [28, 6, 3, 2, 1]);
    assert_eq!([&words[0], &words[70]], ["boat", "nothing"]);
}

#[test]
fn outcomes_are_those_of_plain_enumeration() {
    for [ship, target] in
        [["glider", "block"], ["glider", "blinker"], ["lwss", "tub"], ["lwss", "glider"]]
    {
        let [ship, target] = [ship, target].map(classic);
        let listed =
            all(&ship, &target).list.into_iter().map(|collision| match collision.outcome() {
                Outcome::Settles { census, .. } => counts(census),
                other => panic!("{other}"),
            });
        assert_eq!(BTreeSet::from_iter(listed), ash_by_plain_enumeration(&ship, &target));
    }
}

#[test]
fn the_list_is_the_same_on_any_number_of_threads() {
    let on = |threads| {
        let options = CollideOptions::default().simulation(Options::default().threads(threads));
        collide(&classic("lwss"), &classic("toad"), &options).unwrap().to_json([None, None])
    };
    assert_eq!(on(1), on(3));
}

#[test]
fn either_piece_may_be_the_one_that_moves() {
    let [glider, loaf] = ["glider", "loaf"].map(classic);
    assert_eq!(outcomes(&all(&glider, &loaf)), outcomes(&all(&loaf, &glider)));
}

/// What `combine` makes of two PIECEs, in which `a` and `b` stand for the patterns.
fn rebuilt(pieces: [String; 2], [first, second]: [&Pattern; 2]) -> Pattern {
    let piece = |text: String| {
        let (input, placement) = text.rsplit_once('@').unwrap();
        let pattern = match input {
            "a" => first.clone(),
            "b" => second.clone(),
            rle => read(rle),
        };
        Piece::new(pattern).placed(placement.parse::<Placement>().unwrap())
    };
    Combiner::default().combine(&pieces.map(piece)).unwrap().pattern
}

#[test]
fn pieces_rebuild_each_collision_before_it_has_begun_under_any_rule() {
    let far = |name| classic(name).with_cells(classic(name).cells().translated(1i64 << 62, -7));
    let under = |rule: &str, body: &str| read(&format!("x = 0, y = 0, rule = {rule}\n{body}"));
    let strobing = under(STROBING, STROBING_SHIP);
    let pairs = [
        [classic("lwss"), far("beacon")],
        [under("B36/S23", "bo$2bo$3o!"), under("B36/S23", "3o!")],
        [under(HEXAGONAL, HEXAGONAL_SHIP), under(HEXAGONAL, HEXAGONAL_SHIP)],
        [strobing.advanced(1, &Options::default()).unwrap(), strobing],
    ];
    for [first, second] in &pairs {
        let found = all(first, second);
        assert!(found.list.len() > 5, "{}", first.rule());
        for collision in &found.list {
            let start = collision.pattern();
            for names in [[Some("a"), Some("b")], [None, None]] {
                let built = rebuilt(collision.pieces(names), [first, second]);
                assert_eq!((built.cells(), built.universe()), (start.cells(), start.universe()));
            }
            let [moving, target] = collision
                .pieces([None, None])
                .map(|piece| rebuilt([piece.clone(), piece], [first, second]));
            assert_eq!(oracle(&start, 1), oracle(&moving, 1).union(&oracle(&target, 1)));
        }
    }
}

#[test]
fn a_hexagonal_ship_comes_from_every_side() {
    let ship = read(&format!("x = 0, y = 0, rule = {HEXAGONAL}\n{HEXAGONAL_SHIP}"));
    let is_skewed = |collision: &Collision| collision.pieces([Some("a"); 2])[0].contains('=');
    assert!(all(&ship, &ship).list.iter().any(is_skewed));
}

#[test]
fn filters_keep_what_is_made_and_what_survives() {
    let glider = classic("glider");
    let kept = |target: &str, options: CollideOptions| {
        collide(&glider, &classic(target), &options).unwrap()
    };
    let making = |name| CollideOptions::default().makes(names::find(name).unwrap().pattern());
    assert_eq!(outcomes(&kept("block", making("honey farm"))), ["4 x beehive"]);
    assert_eq!(kept("glider", making("bi-block")).list.len(), 1);
    // One collision leaves a block, but not where it was.
    assert!(kept("block", CollideOptions::default().survives(true)).list.is_empty());

    let eaten = &kept("eater", CollideOptions::default().survives(true)).list[0];
    assert_eq!(oracle(&eaten.pattern(), 60), *classic("eater").cells());
    for reflector in ["snark", "buckaroo"] {
        let reflected = kept(reflector, making("glider").survives(true));
        let is_clean = |collision: &Collision| {
            (oracle(&collision.pattern(), 300).difference(classic(reflector).cells())).population()
                == 5
        };
        assert!(reflected.list.iter().any(is_clean), "{reflector}");
    }
}

#[test]
fn of_two_like_pieces_either_can_be_the_survivor() {
    let ship = classic("lwss");
    let late = |pattern: Pattern| pattern.advanced(10_000, &Options::default()).unwrap();
    let spares_one = |collision: &&Collision| {
        let ash = late(collision.pattern());
        collision.pieces([None, None]).into_iter().any(|piece| {
            let alone = late(rebuilt([piece.clone(), piece], [&ship, &ship]));
            alone.cells().difference(ash.cells()).is_empty()
        })
    };
    let kept = collide(&ship, &ship, &CollideOptions::default().survives(true)).unwrap();
    assert_eq!(kept.list.len(), all(&ship, &ship).list.iter().filter(spares_one).count());
    assert!(kept.list.len() > 1);
}

#[test]
fn what_does_not_settle_is_listed_last() {
    let ship = read("x = 0, y = 0, rule = B2/S\no2bo$b2o!");
    let found = all(&ship, &ship);
    assert!(found.unsettled > 0);
    assert_eq!(found.list.len(), found.tried);
    assert!(found.to_json([None, None]).ends_with(r#""lifespan":null,"census":null}]}"#));
}

#[test]
fn a_sheet_runs_each_collision_under_a_number_that_lasts() {
    let found = collide(
        &classic("glider"),
        &classic("glider"),
        &CollideOptions::default().makes(names::find("pond").unwrap().pattern()),
    )
    .unwrap();
    let sheet = found.sheet();
    assert_eq!(sheet.metadata().comments[0], "1 at (0, 108): pond");
    let left = ash(&sheet).unwrap();
    let blocks = find(&classic("block"), &sheet, &Options::default()).unwrap();
    // Two leave a pond. Three make a pi-heptomino, which leaves two ponds and six blocks.
    assert_eq!(left["xs8_6996"], 2 + 3 * 2);
    assert_eq!(blocks.count(), left["xs4_33"] - 3 * 6);
}

#[test]
fn bad_pieces_are_refused_by_cause() {
    let refusal = |first: &Pattern, second: &Pattern| {
        collide(first, second, &Default::default()).unwrap_err()
    };
    let [glider, block, acorn, clock] =
        ["glider", "block", "acorn", "wireworld-clock"].map(classic);
    assert_eq!(refusal(&acorn, &glider), CollideError::NotPeriodic(Role::First));
    assert_eq!(refusal(&glider, &Pattern::default()), CollideError::NotPeriodic(Role::Second));
    assert_eq!(refusal(&block, &block), CollideError::NeitherMoves);
    assert_eq!(
        refusal(&glider, &read("2o1024b2o$2o1024b2o!")),
        CollideError::LargePiece(Role::Second)
    );
    assert_eq!(refusal(&glider, &read("[[1,1],[1,1]]")), CollideError::OnGrid(Role::Second));
    assert_eq!(refusal(&clock, &clock), CollideError::NotTwoState(clock.rule().clone()));
    assert!(matches!(refusal(&glider, &clock), CollideError::Rules(_)));

    // Under this rule every cell copies its western neighbour.
    let drifting = read(
        "x = 0, y = 0, rule = MAPAAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////wAAAAD/////AAAAAP////8AAAAA/////w\no!",
    );
    assert_eq!(refusal(&drifting, &drifting), CollideError::SameVelocity);

    let monitor = Monitor::default();
    monitor.cancel();
    let cancelled = CollideOptions::default().simulation(Options::default().monitor(&monitor));
    assert_eq!(
        collide(&glider, &glider, &cancelled).unwrap_err(),
        SimulationError::Cancelled.into()
    );
}
