//! A snapshot of each bundled pattern's evolution, taken from the sparse stepper.

use life_sparse::{Engine, Options, format};

use crate::support::{advance, bundled, read};

#[test]
fn bundled_patterns_evolve_as_recorded() {
    for (name, text) in bundled() {
        let start = read(&text);
        let mut story = format::snapshot(&start).unwrap();
        for generations in [1, 31] {
            let pattern =
                advance(&start, generations, &Options::default()).with_metadata(Default::default());
            let sparse = advance(&start, generations, &Options::default().engine(Engine::Sparse));
            assert_eq!(pattern.states(), sparse.states(), "{name}");
            story += &format!("\n{}", format::snapshot(&pattern).unwrap());
        }
        insta::assert_snapshot!(name, story);
    }
}
