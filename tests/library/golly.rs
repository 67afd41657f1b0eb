//! Generated rules, grids and soups, against Golly's `bgolly`.

use std::process::Command;

use life_sparse::format::{self, Format};
use life_sparse::{Options, Pattern};
use proptest::prelude::*;
use proptest::sample::select;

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
}
