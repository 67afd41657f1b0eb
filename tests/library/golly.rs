//! Generated rules, grids and soups, against Golly's `bgolly`.

use std::process::Command;

use life_sparse::format::{self, Format};
use life_sparse::{Options, Pattern};
use proptest::prelude::*;
use proptest::sample::select;

use crate::support::{advance, on_grid, on_plane, read, seeded};

/// Runs a file of ours through Golly, and reads the file that Golly writes.
fn through_golly(pattern: &Pattern, format: Format, generations: u64) -> (Pattern, Format) {
    // Only its HashLife writes positions, and only its QuickLife runs strobing rules.
    let strobes =
        pattern.rule().at_generation(&0.into()) != pattern.rule().at_generation(&1.into());
    let (algorithm, output) =
        if strobes { ("QuickLife", "out.rle") } else { ("HashLife", "out.mc") };
    // QuickLife reads no macrocell, and Golly 3.3 mis-steps a bounded one, even of its own writing.
    let no_macrocell = strobes || !pattern.topology().is_plane();
    let format = if no_macrocell && format == Format::Macrocell { Format::Rle } else { format };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("in"), format::write(pattern, format).unwrap()).unwrap();
    let arguments = ["-a", algorithm, "-m", &generations.to_string(), "-o", output, "in"];
    let run = Command::new("bgolly")
        .args(arguments)
        .current_dir(&folder)
        .output()
        .expect("bgolly on PATH");
    assert!(run.status.success(), "{run:?}");
    let text = std::fs::read_to_string(folder.path().join(output)).unwrap();
    match strobes {
        // Without its header, so that the shape is not placed on the grid and clipped.
        true => (read(&format!("x = 0, y = 0\n{}", text.split_once('\n').unwrap().1)), Format::Rle),
        false => (read(&text), Format::Macrocell),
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
        let pattern = pattern.with_generation(0);
        let ours = advance(&pattern, generations, &Options::default());
        match through_golly(&pattern, format, generations) {
            (theirs, Format::Macrocell) => prop_assert_eq!(theirs, ours),
            (theirs, _) => prop_assert_eq!(theirs.cells().placed_at(0, 0), ours.cells().placed_at(0, 0)),
        }
    }
}
