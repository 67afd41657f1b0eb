//! `judge` gives each of the slips that learners make its own cause.

use std::collections::BTreeSet;
use std::fs;

use crate::shell::Shell;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/cli/solutions/wrong");

/// A solution, its kind of mistake, and words that tell it from the others of that kind.
#[rustfmt::skip]
const SLIPS: [(&str, &str, &str); 33] = [
    ("aliased-result.py", "rows that are all one list", "has the live cells of all the rows"),
    ("filled-copy.js", "rows that are all one list", "a copy in which every row is the last row"),
    ("booleans.py", "values that are not integers", "[[false]]"),
    ("adds-markers.cpp", "misreading markers", "2 if it is born"),
    ("equals-one-after-markers.py", "misreading markers", "marked to die, it is not counted"),
    ("truthy-markers.js", "misreading markers", "marked to be born, it is counted"),
    ("born-on-more.cs", "running another rule", "acts as B345678/S23"),
    ("survives-on-four.cs", "running another rule", "B3/S234: a live cell with 4 neighbours survives"),
    ("clamped-indexes.rs", "mishandling an edge", "counts the edge's own cells again"),
    ("break-for-continue.cpp", "mishandling an edge", "only in row 0, column 0 and the last column"),
    ("greater-than-zero.java", "mishandling an edge", "never counts the neighbours in row 0 and column 0"),
    ("class-level-set.py", "keeping state between boards", "depends on the boards before it"),
    ("set-order.py", "answers that change from run to run", "two fresh runs"),
    ("count-outside-loop.go", "not resetting the count", "along each row"),
    ("dedented-update.py", "skipping cells", "updates only the last column"),
    ("loops-stop-early.rs", "skipping cells", "never changes the last row and the last column"),
    ("direction-typed-twice.js", "counting the wrong neighbours", "the upper left neighbour twice"),
    ("mistyped-offset.js", "counting the wrong neighbours", "(1, 2) in place of the lower right"),
    ("four-directions.go", "counting the wrong neighbours", "never counts the diagonals"),
    ("or-for-and.java", "counting the wrong neighbours", "never counts the upper, left, right and lower"),
    ("range-stops-short.py", "counting the wrong neighbours", "upper right, right, lower left, lower and lower right"),
    ("forgets-itself.rs", "counting the cell itself", "acts as B3/S12"),
    ("early-return.go", "assuming the board's size", "one row or one column"),
    ("small-array.c", "assuming the board's size", "21 rows or more"),
    ("flat-array.c", "wrapping round an edge", "another row's end"),
    ("try-except.py", "wrapping round an edge", "Past the top and the left"),
    ("no-bounds-check.ts", "an index out of range", "6 | for (let c = j - 1"),
    ("past-the-end.cpp", "an index out of range", "12 | live += abs(board[r][c])"),
    ("pads-the-board.py", "changing the board's size", "8x8 is left as 10x10"),
    ("rows-by-value.cpp", "markers left in", "should die can be left as -1"),
    ("shallow-copy.ts", "updating in place without markers", "by its new value"),
    ("deaths-then-births.py", "updating in place without markers", "only then counts for births"),
    ("square-board.java", "swapping rows and columns", "crashes when rows outnumber columns"),
];

fn assert_diagnosed(is_wanted: impl Fn(&str) -> bool) {
    let mut reports = BTreeSet::new();
    for (file, mistake, words) in SLIPS.into_iter().filter(|(file, ..)| is_wanted(file)) {
        let (status, report) = Shell::new().run(&format!("life-sparse judge '{FOLDER}/{file}'"));
        assert_eq!(status, 1, "{file}\n{report}");
        assert!(report.contains(&format!("mistake: {mistake}.")), "{file}\n{report}");
        assert!(report.contains(words), "{file}\n{report}");
        assert!(reports.insert(report), "{file} has the report of another");
    }
}

#[test]
fn slips_in_rust() {
    assert_eq!(fs::read_dir(FOLDER).unwrap().count(), SLIPS.len());
    assert_diagnosed(|file| file.ends_with(".rs"));
}

#[test]
#[ignore = "needs every language"]
fn slips_in_every_language() {
    assert_diagnosed(|_| true);
}
