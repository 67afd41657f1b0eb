//! A snapshot of each bundled pattern's evolution, taken from the sparse stepper.

use life_sparse::{Options, format};

use crate::support::{advance, bundled, oracle, read};

#[test]
fn bundled_patterns_evolve_as_recorded() {
    for (name, text) in bundled() {
        let start = read(&text);
        let mut story = format::snapshot(&start).unwrap();
        for generations in [1, 31] {
            let pattern =
                advance(&start, generations, &Options::default()).with_metadata(Default::default());
            assert_eq!(pattern.cells(), &oracle(&start, generations), "{name}");
            story += &format!("\n{}", format::snapshot(&pattern).unwrap());
        }
        insta::assert_snapshot!(name, story);
    }
}
