//! Soup searches against `identify`, against published figures, and against each other.

use std::collections::BTreeMap;
use std::time::Instant;

use life_sparse::analysis::{Identity, identify};
use life_sparse::search::{
    MergeError, Notable, ReadResultsError, Results, Search, SearchError, SoupSymmetry,
};
use life_sparse::{Options, Pattern, Rule, SimulationError, Symmetry};

use crate::support::{advance, classic};

fn one_soup(root: &str, number: u64) -> Search {
    Search::new(root).first(number).soups(1)
}

fn counts(results: &Results) -> BTreeMap<String, u64> {
    results.census().into_iter().map(|(code, count)| (code.into(), count)).collect()
}

fn identified(soup: &Pattern) -> BTreeMap<String, u64> {
    match identify(soup, 60_000) {
        Identity::Settles(end) => {
            end.census.into_iter().map(|entry| (entry.object.apgcode, entry.count)).collect()
        }
        Identity::Dies(_) => BTreeMap::new(),
        other => panic!("{other}"),
    }
}

#[test]
fn each_soup_has_the_census_that_identify_gives() {
    let in_life = SoupSymmetry::all().map(|symmetry| ("B3/S23", symmetry, 4));
    let rules = ["B3/S23", "B38/S23", "B3/S2-i34q", "B2/S34H", "B013468/S02"];
    for (rule, symmetry, soups) in
        in_life.chain(rules.map(|rule| (rule, SoupSymmetry::default(), 25)))
    {
        let rule: Rule = rule.parse().unwrap();
        for number in 0..soups {
            let results =
                one_soup("k_oracle", number).symmetry(symmetry).rule(rule.clone()).run().unwrap();
            let soup = symmetry.soup_in(&format!("k_oracle{number}"), rule.clone()).unwrap();
            assert_eq!(counts(&results), identified(&soup), "{rule} {symmetry} {number}");
        }
    }
}

#[test]
fn soups_have_the_symmetries_that_they_are_named_for() {
    for symmetry in SoupSymmetry::all() {
        let cells = symmetry.soup("k_test0").cells().placed_at(0, 0);
        let keeps = |&turn: &Symmetry| cells.transformed(turn).placed_at(0, 0) == cells;
        let name = symmetry.to_string();
        let order = match name.as_bytes() {
            [b'C' | b'D', digit, ..] => usize::from(digit - b'0'),
            // A single row is its own mirror image.
            _ => 1 + usize::from(name == "1x256"),
        };
        assert_eq!(Symmetry::ALL.into_iter().filter(keeps).count(), order, "{name}");
    }
}

#[test]
fn soups_that_are_easily_miscounted_come_out_right() {
    let census = counts(&one_soup("k_test", 234).run().unwrap());
    assert_eq!(
        census,
        [("xs6_696", 2), ("xs7_2596", 1), ("xs5_253", 1)].map(|(code, n)| (code.into(), n)).into()
    );
    // In these two, a glider meets something long after all else has settled.
    for number in [29316, 62179] {
        let late = advance(
            &SoupSymmetry::default().soup(&format!("k_test{number}")),
            100_000,
            &Options::default(),
        );
        let with_spark = late.cells().union(
            &classic("block")
                .cells()
                .clipped(&life_sparse::Bounds::new(0, 0, 1, 1))
                .translated(0, 90_000),
        );
        assert_eq!(
            counts(&one_soup("k_test", number).run().unwrap()),
            identified(&late.with_cells(with_spark))
        );
    }
}

#[test]
fn switch_engines_get_catagolues_codes() {
    for (root, number, code) in [
        ("k_test", 95146, "yl144_1_16_afb5f3db909e60548f086e22ee3353ac"),
        ("k_more", 73303, "yl384_1_59_7aeb1999980c43b4945fb7fcdb023326"),
    ] {
        assert_eq!(counts(&one_soup(root, number).run().unwrap()).get(code), Some(&1));
    }
}

#[test]
fn a_soup_that_outruns_the_budget_is_listed() {
    let results = one_soup("k_test", 323).rule("B36/S23".parse().unwrap()).run().unwrap();
    assert_eq!((results.soups(), results.census()), (1, vec![("PATHOLOGICAL", 1)]));
    assert_eq!(results.unfinished()[0].to_string(), "k_test323");
    assert_eq!(Results::read_from(results.to_json().as_bytes()), Ok(results));
}

#[test]
fn an_exploding_rule_is_refused() {
    for rule in ["B2/S", "B3/S12345", "B34/S34"].map(|rule| rule.parse::<Rule>().unwrap()) {
        assert_eq!(Search::new("k").rule(rule.clone()).run(), Err(SearchError::Explosive(rule)));
    }
}

#[test]
fn threads_shards_and_interruptions_change_nothing() {
    let search = Search::new("k_test").first(7).soups(6000);
    let whole = search.clone().simulation(Options::default().threads(1)).run().unwrap();
    assert_eq!(search.clone().simulation(Options::default().threads(5)).run().as_ref(), Ok(&whole));

    let shard = |index| search.clone().shard(index, 7).run().unwrap();
    let mut sum = shard(6);
    [4, 0, 1, 2].into_iter().for_each(|index| sum.merge(&shard(index)).unwrap());
    assert_eq!(sum.missing(), [("k_test", 2578..3435), ("k_test", 4292..5149)]);
    [5, 3].into_iter().for_each(|index| sum.merge(&shard(index)).unwrap());
    assert_eq!(sum, whole);

    let longer =
        search.clone().soups(u64::MAX / 2).simulation(Options::default().deadline(Instant::now()));
    let mut part = longer.start(None).unwrap();
    assert_eq!(longer.finish(&mut part, |_, _| {}), Err(SimulationError::TimedOut.into()));
    let rest = search.soups(part.missing().last().unwrap().1.start.max(6007) - 7);
    let mut resumed =
        rest.start(Some(Results::read_from(part.to_json().as_bytes()).unwrap())).unwrap();
    rest.finish(&mut resumed, |_, _| {}).unwrap();
    assert_eq!(Ok(resumed), rest.run());
}

#[test]
fn notable_soups_are_dated_exactly() {
    let symmetry = "D4_+1".parse().unwrap();
    let results = Search::new("k_test").first(44_050).soups(20).symmetry(symmetry).run().unwrap();
    let (seed, lifespan) = results.notable(Notable::Vanishing).next().unwrap();
    let soup = symmetry.soup(&seed.to_string());
    let is_empty = |generations| crate::support::oracle(&soup, generations).is_empty();
    assert!(lifespan >= 500 && is_empty(lifespan) && !is_empty(lifespan - 1));
}

#[test]
fn no_soup_is_counted_twice_under_any_root() {
    let run = |root: &str, first, soups| Search::new(root).first(first).soups(soups).run().unwrap();
    let twice = |mut ours: Results, theirs: Results| match ours.merge(&theirs) {
        Err(MergeError::CountedTwice(seed)) => Some(seed.to_string()),
        other => other.map(|()| None).unwrap(),
    };
    assert_eq!(twice(run("a", 0, 10), run("a", 9, 5)).as_deref(), Some("a9"));
    assert_eq!(twice(run("a", 0, 20), run("a1", 5, 9)).as_deref(), Some("a15"));
    assert_eq!(twice(run("a12", 0, 3), run("a", 122, 1)).as_deref(), Some("a122"));
    assert_eq!(twice(run("a", 0, 10), run("a1", 0, 20)), None);
    assert_eq!(twice(run("a", 0, 20), run("a0", 0, 20)), None);
    let other = Search::new("b").soups(1).symmetry("D8_1".parse().unwrap()).run().unwrap();
    assert!(matches!(run("a", 0, 1).merge(&other), Err(MergeError::Symmetries(..))));
}

#[test]
fn a_damaged_file_is_refused() {
    let json = Search::new("k_test").soups(30).run().unwrap().to_json();
    let read = |old: &str, new: &str| {
        assert!(json.contains(old), "{old}");
        Results::read_from(json.replacen(old, new, 1).as_bytes()).unwrap_err()
    };
    assert_eq!(read("\"version\":1", "\"version\":3"), ReadResultsError::LaterVersion(3));
    for (old, new) in [
        ("\"soups\":30", "\"soups\":31"),
        ("\"xs4_33\":", "\"xs4_33\":1"),
        ("k_test0", "k_test99"),
        ("[[0,29]]", "[[29,0]]"),
    ] {
        assert!(matches!(read(old, new), ReadResultsError::Inconsistent(_)), "{new}");
    }
    assert!(
        (0..json.len()).step_by(7).all(|end| Results::read_from(&json.as_bytes()[..end]).is_err())
    );
}

/// The file is never rewritten: whatever a release wrote must always open whole.
#[test]
fn a_file_in_version_1_of_the_format_opens_whole() {
    let kept = Results::read_from(&include_bytes!("search-version-1.json")[..]).unwrap();
    let search = Search::new("k_test").first(44_000).soups(200).shard(0, 2);
    assert_eq!(Ok(kept), search.symmetry("D4_+1".parse().unwrap()).run());
}

#[test]
fn hexagonal_soups_are_mirrored_and_never_added_to_older_ones() {
    let rule: Rule = "B2/S34H".parse().unwrap();
    let c1 = SoupSymmetry::default();
    let square = c1.soup("k0");
    let mirrored = square.cells().transformed(Symmetry::FlipLeftRight).translated(15, 0);
    assert_eq!(c1.soup_in("k0", rule.clone()).unwrap().cells(), &mirrored);
    assert!("D8_1".parse::<SoupSymmetry>().unwrap().soup_in("k0", rule.clone()).is_err());
    assert_eq!("G1".parse(), Ok(c1));

    let search = Search::new("k").soups(20).rule(rule.clone());
    let mut new = search.clone().first(20).run().unwrap();
    let old = Results::read_from(&include_bytes!("search-version-1-hexagonal.json")[..]).unwrap();
    assert_eq!((old.soup("k0").cells(), new.soup("k0").cells()), (square.cells(), &mirrored));
    assert!(old.to_string().contains("older layout") && !new.to_string().contains("older layout"));
    assert_eq!(new.merge(&old), Err(MergeError::Layouts));
    assert!(search.start(Some(old.clone())).is_err());
    for results in [old, new] {
        assert_eq!(Results::read_from(results.to_json().as_bytes()).unwrap(), results);
    }
}
