//! Files that release 1 wrote, which every later release must open whole. They are never rewritten.

use std::path::PathBuf;

use life_sparse::analysis::soup;
use life_sparse::{CellSet, Count, Metadata, Pattern, Topology, format};

use crate::support::{classic, oracle};

fn folder() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests", "released", "1"].iter().collect()
}

fn glider_at(x: i64, y: i64) -> CellSet {
    CellSet::from_bitmap([[0, 1, 0], [0, 0, 1], [1, 1, 1]]).translated(x, y)
}

fn credited(cells: CellSet) -> Pattern {
    let mut metadata = Metadata::default();
    (metadata.name, metadata.author) = (Some("Café".into()), Some("life-sparse".into()));
    metadata.comments.push("A comment.".into());
    Pattern::new(cells).with_metadata(metadata)
}

/// What each file means.
fn expected(name: &str) -> Pattern {
    let under = |rule: &str| credited(glider_at(0, 0)).with_rule(rule.parse().unwrap());
    match name.split_once('.').unwrap() {
        ("plane", "cells") => credited(glider_at(0, 0)),
        ("plane", "life106") => Pattern::new(glider_at(-68, 11)),
        ("plane", _) => credited(glider_at(-68, 11)).with_generation(8),
        ("walled", "cells") => credited(glider_at(1, 1)),
        ("walled", _) => Pattern::new(glider_at(1, 1)).with_topology(Topology::walled(5, 6)),
        ("grid", _) => {
            let on_grid = under("B36/S23").with_topology("K20*,14".parse().unwrap());
            on_grid.with_cells(glider_at(1, 1)).with_generation(4)
        }
        ("strobing", _) => {
            under("B03/S23").with_cells(oracle(&under("B03/S23"), 3)).with_generation(3)
        }
        ("isotropic", _) => under("B2-a/S12"),
        ("empty", _) => classic("diehard").with_cells(CellSet::default()).with_generation(130),
        ("far", _) => {
            let far = glider_at(0, 0).translated(Count::power_of_two(98), Count::power_of_two(98));
            credited(far).with_generation(Count::power_of_two(100))
        }
        ("soup", _) => {
            let mut metadata = Metadata::default();
            metadata.comments.push("life-sparse soup --size 9x40 --density 0.3 --seed 5".into());
            Pattern::new(soup(9, 40, 0.3, 5).unwrap()).with_metadata(metadata)
        }
        _ => panic!("nothing is expected of {name}"),
    }
}

#[test]
fn every_file_of_release_1_opens_whole() {
    let entries: Vec<_> = std::fs::read_dir(folder()).unwrap().map(Result::unwrap).collect();
    assert_eq!(entries.len(), 23);
    for entry in entries {
        let name = entry.file_name().into_string().unwrap();
        let document = format::read(std::fs::read(entry.path()).unwrap()).unwrap();
        assert_eq!((document.pattern, document.warnings), (expected(&name), Vec::new()), "{name}");
    }
}
