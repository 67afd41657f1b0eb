//! Generated rules, grids and soups, against Golly's `bgolly`.

use std::process::Command;

use life_sparse::format::{self, Format};
use life_sparse::{Options, Pattern};
use proptest::prelude::*;
use proptest::sample::select;

use crate::states::{generations, inline, soup_in, table_text};
use crate::support::{advance, cells, on_grid, on_plane, read, rule_text, seeded};

/// Only Golly's HashLife writes positions, and only its QuickLife runs strobing rules.
fn strobes(pattern: &Pattern) -> bool {
    pattern.rule().strobes()
}

/// Runs a file through both programs, and compares our result with the file that Golly writes.
fn assert_golly_agrees(text: &str, generations: u64) {
    let ours = advance(&read(text), generations, &Options::default());
    let (algorithm, output) =
        if strobes(&ours) { ("QuickLife", "out.rle") } else { ("HashLife", "out.mc") };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), text).unwrap();
    let arguments = ["-a", algorithm, "-m", &generations.to_string(), "-o", output, "in"];
    let run = Command::new("bgolly")
        .args(arguments)
        .current_dir(&folder)
        .output()
        .expect("bgolly on PATH");
    assert!(run.status.success(), "{run:?}");
    let theirs = std::fs::read_to_string(folder.path().join(output)).unwrap();
    if strobes(&ours) {
        // Without its header, so that the shape is not placed on the grid and clipped.
        let shape = read(&format!("x = 0, y = 0\n{}", theirs.split_once('\n').unwrap().1));
        assert_eq!(shape.cells().placed_at(0, 0), ours.cells().placed_at(0, 0));
    } else {
        assert_eq!(read(&theirs), ours);
    }
}

/// Golly's RLE has no position, so only shapes are compared.
fn assert_golly_agrees_on_states(algorithm: &str, pattern: &Pattern, generations: u64) {
    let folder = tempfile::tempdir().unwrap();
    let definition = pattern.rule().definition().unwrap_or_default();
    std::fs::write(folder.path().join("Made.rule"), definition).unwrap();
    std::fs::write(folder.path().join("in"), format::write(pattern, Format::Rle).unwrap()).unwrap();
    let arguments =
        ["-a", algorithm, "-s", "./", "-m", &generations.to_string(), "-o", "out.rle", "in"];
    let run = Command::new("bgolly").args(arguments).current_dir(&folder).output().unwrap();
    assert!(run.status.success(), "{run:?}");
    let theirs =
        read(&(std::fs::read_to_string(folder.path().join("out.rle")).unwrap() + definition));
    let ours = advance(pattern, generations, &Options::default());
    assert_eq!(theirs.states().placed_at(0, 0), ours.states().placed_at(0, 0));
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    #[ignore = "needs bgolly, from Debian's golly package"]
    fn golly_reads_our_files_and_reaches_the_same_cells(
        pattern in prop_oneof![1 => on_plane(), 2 => on_grid()],
        format in select(&[Format::Rle, Format::Snapshot, Format::Macrocell]),
        generations in 1..30u64,
    ) {
        // QuickLife reads no macrocell, and from one Golly 3.3 runs a MAP rule upside down.
        let no_macrocell = strobes(&pattern) || pattern.rule().to_string().starts_with("MAP");
        let format = if no_macrocell && format == Format::Macrocell { Format::Rle } else { format };
        assert_golly_agrees(&format::write(&pattern.with_generation(0), format).unwrap(), generations);
    }

    #[test]
    #[ignore = "needs bgolly, from Debian's golly package"]
    fn golly_takes_each_spelling_of_a_rule_as_we_do(cells in cells(), rule in rule_text()) {
        let text = format::write(&Pattern::new(cells), Format::Rle).unwrap();
        assert_golly_agrees(&text.replace("B3/S23", &rule), 3);
    }

    #[test]
    #[ignore = "needs bgolly, from Debian's golly package"]
    fn golly_reaches_the_same_states(
        (algorithm, pattern) in prop_oneof![
            generations().prop_map(|rule| ("Generations", rule)),
            table_text().prop_map(|text| ("RuleLoader", inline(&text))),
            select(&["JvN29", "Nobili32", "Hutton32"]).prop_map(|name| ("JvN", name.parse().unwrap())),
            "R[2-4],C[03],M[01],S[2-5]\\.\\.[6-9],B[3-5]\\.\\.[6-8],N[MNC]".prop_map(|text| ("Larger than Life", text.parse().unwrap())),
        ].prop_flat_map(|(algorithm, rule)| (Just(algorithm), soup_in(rule, 20))),
        generations in 1..12u64,
    ) {
        assert_golly_agrees_on_states(algorithm, &pattern.with_generation(0), generations);
    }
}
