//! What the public API cannot reach: each instruction set, against the sparse stepper.

use fearless_simd::{Level, Simd};

use super::kernel::Kernel;
use super::{Context, Engine, Runner};
use crate::analysis::soup;
use crate::{CellSet, Count, LiveSet, Pattern, Rule, Topology, bounded};

/// The best level that this CPU has, and each one below it.
fn levels() -> Vec<Level> {
    let best = Level::new();
    let mut levels = vec![best, Level::baseline()];
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    levels.extend(
        [best.as_sse4_2().map(Simd::level), best.as_avx2().map(Simd::level)].into_iter().flatten(),
    );
    levels
}

fn run(pattern: &Pattern, engine: Engine, level: Level, generations: u64) -> CellSet {
    let mut context = Context::new(pattern, Some(1), 1 << 28, Default::default());
    context.kernel = Kernel::new(pattern.rule(), level);
    let mut runner = Runner::new(pattern, engine, context);
    let mut left = Count::from(generations);
    while !left.is_zero() {
        left = left.saturating_sub(&runner.advance(&left).unwrap());
    }
    runner.cells().clone()
}

#[test]
fn every_instruction_set_agrees_with_the_sparse_stepper() {
    let rules =
        ["B3/S23", "B36/S23", "B1357/S02468", "B03/S23", "B2-a/S12", "B245/S3H", "B0124-k/S1c25"];
    let settings =
        rules.into_iter().flat_map(|rule| ["T0,0", "P45,37", "K40*,31"].map(|grid| (rule, grid)));
    for (seed, (rule, grid)) in (0..).zip(settings) {
        let (rule, grid): (Rule, Topology) = (rule.parse().unwrap(), grid.parse().unwrap());
        let pattern =
            Pattern::new(soup(30, 40, 0.4, seed).unwrap()).with_rule(rule).with_topology(grid);
        let generations = 17 + seed % 7;
        let expected = (0..generations).fold(
            LiveSet::try_from(pattern.cells()).unwrap(),
            |cells, generation| {
                bounded::step(&cells, &rule.at_generation(&generation.into()), &grid)
            },
        );
        for level in levels() {
            for engine in [Engine::Tile, Engine::HashLife] {
                let found = run(&pattern, engine, level, generations);
                assert_eq!(
                    found,
                    CellSet::from(&expected),
                    "{rule} on {grid}, {engine} at {level:?}"
                );
            }
        }
    }
}
