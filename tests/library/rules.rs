//! Rule and grid notation.

use life_sparse::{ParseRuleError, Rule, Topology};
use proptest::prelude::*;

use crate::support::{grid_text, rule, seeded};

fn canonical(text: &str) -> String {
    text.parse::<Rule>().unwrap_or_else(|error| panic!("{text}: {error}")).to_string()
}

#[test]
fn every_spelling_of_life_is_life() {
    let map =
        "MAPARYXfhZofugWaH7oaIDogBZofuhogOiAaIDogIAAgAAWaH7oaIDogGiA6ICAAIAAaIDogIAAgACAAIAAAAAAAA";
    for text in [
        "B3/S23",
        "b3/s23",
        "S23/B3",
        "B3S23",
        "B3/23",
        "23/B3",
        "23/3",
        "Life",
        "B33_S32",
        "S23/3",
        map,
        &format!("{map}=="),
    ] {
        assert_eq!(text.parse(), Ok(Rule::LIFE), "{text}");
    }
}

#[test]
fn rules_have_one_canonical_spelling() {
    let spellings = [
        ("23/36", "B36/S23"),
        ("B2", "B2/S"),
        ("/2", "B2/S"),
        ("b245/s3h", "B245/S3H"),
        ("B13/S012v", "B13/S012V"),
        ("B2nic/S", "B2cin/S"),
        ("B2ceikn/S12", "B2-a/S12"),
        ("B4-qjrtwz/S", "B4aceikny/S"),
        ("B2aceikn3/S", "B23/S"),
        ("B2-aceikn3/S", "B3/S"),
    ];
    for (text, expected) in spellings {
        assert_eq!(canonical(text), expected);
    }
}

#[test]
fn b0_rules_run_as_their_difference_from_the_background() {
    let at = |text: &str, generation: u64| {
        text.parse::<life_sparse::Universe>().unwrap().after(generation).next_rule().to_string()
    };
    assert_eq!([at("B03/S23", 0), at("B03/S23", 1)], ["B1245678/S0145678", "B56/S58"]);
    assert_eq!([at("B0123478/S01234678", 0), at("B0123478/S01234678", 1)], ["B3/S23"; 2]);
}

#[test]
fn other_families_are_refused_by_name() {
    let families =
        [("M0,2,8,3,1,5,6,7,4,9,10,11,12,13,14,15", "Margolus"), ("B3/S23|B36/S23", "alternating")];
    for (text, family) in families {
        assert_eq!(text.parse::<Rule>(), Err(ParseRuleError::UnsupportedFamily(family)));
    }
    for text in [
        "",
        "Codd",
        "Banks-IV",
        "23",
        "B3/B2",
        "B39/S23",
        "B7/S2H",
        "B5/SV",
        "B1a/S",
        "B2a/SH",
        "MAP",
        "MAP!!!!!!",
        "é",
    ] {
        assert!(text.parse::<Rule>().is_err(), "{text}");
    }
}

#[test]
fn grids_have_one_canonical_suffix() {
    let spellings = [
        ("t10", "T10,10"),
        ("K6,5", "K6,5*"),
        ("K6*+3,5", "K6*+1,5"),
        ("K5*+1,5", "K5*,5"),
        ("T6-2,5", "T6-2,5"),
        ("P0,4", "P0,4"),
    ];
    for (text, expected) in spellings {
        assert_eq!(text.parse::<Topology>().unwrap().suffix().unwrap(), expected);
    }
    assert_eq!("T0,0".parse(), Ok(Topology::PLANE));
    for text in [
        "",
        "Q5",
        "S5,5",
        "P5+1,5",
        "C5,5+1",
        "T0,5+1",
        "T5+1,5+1",
        "K0,5",
        "S0",
        "T5*,5",
        "K5*,5*",
        "K6*,6+1",
        "T99999999999",
    ] {
        assert!(text.parse::<Topology>().is_err(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn what_is_displayed_parses_back(rule in rule(), grid in grid_text()) {
        prop_assert_eq!(rule.to_string().parse(), Ok(rule));
        let grid: Topology = grid.parse().unwrap();
        prop_assert_eq!(grid.suffix().unwrap().parse(), Ok(grid));
    }
}
