//! What the public API cannot reach: each engine through the one interface, at each instruction
//! set and vector width, against the sparse stepper.

use fearless_simd::Level;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::backend::Backend;
use super::context::Context;
use super::kernel::{Family, Kernel};
use super::runner::{Runner, new_backend};
use super::{Engine, Interrupt, Resources};
use crate::soup::soup;
use crate::source::bundled;
use crate::{Bounds, CellSet, Count, LiveSet, Rule, Symmetry, Universe, bounded};

const ENGINES: [Engine; 4] = [Engine::Sparse, Engine::Tile, Engine::HashLife, Engine::Stream];

pub(super) fn context(rule: &Rule, threads: usize, memory: u64) -> Context {
    Context::new(
        rule,
        Resources { threads: Some(threads), memory: Some(memory) },
        Interrupt::default(),
    )
}

pub(super) fn oracle(cells: &CellSet, universe: Universe, generations: u64) -> CellSet {
    let start = LiveSet::try_from(cells).unwrap();
    CellSet::from(
        &(0..generations)
            .fold(start, |cells, time| bounded::step_in(&cells, &universe.after(time))),
    )
}

/// Advances with no budget to speak of, and says how much work it took.
pub(super) fn run(backend: &mut dyn Backend, generations: u64, context: &Context) -> f64 {
    let mut left = Count::from(generations);
    let mut work = 0.0;
    while !left.is_zero() {
        let progress = backend.step(&left, 1e15, context).unwrap();
        left = left.checked_sub(&progress.generations).unwrap();
        work += progress.work;
    }
    work
}

/// A glider or spaceship, turned, advanced a little, and with its top left at `x`, `y`.
pub(super) fn ship(name: &str, turn: Symmetry, phase: u64, x: i64, y: i64) -> CellSet {
    let cells = bundled::find(name).unwrap().pattern().cells().transformed(turn);
    oracle(&cells, Universe::default(), phase).placed_at(x, y)
}

/// The same cases on every run.
pub(super) fn seeded(cases: u32) -> TestRunner {
    let rng_seed = RngSeed::Fixed(289);
    TestRunner::new(Config { cases, rng_seed, failure_persistence: None, ..Config::default() })
}

fn loaded(
    engine: Engine,
    cells: &CellSet,
    universe: Universe,
    context: &Context,
) -> Box<dyn Backend> {
    let mut backend = new_backend(engine, context);
    backend.reset(cells, universe.clone(), context).unwrap();
    backend
}

/// The best level that this CPU has, each one below it, and 16 lanes whether it has them or not.
pub(super) fn kernels(rule: &Rule) -> Vec<Kernel> {
    let rule = rule.binary().unwrap();
    let best = Level::new();
    let levels = [Some(best), Some(Level::baseline())].into_iter();
    #[cfg(any(target_arch = "x86", target_arch = "x86_64"))]
    let levels = levels.chain([best.as_avx2().map(fearless_simd::Simd::level)]);
    let mut wide = Kernel::new(rule, best);
    wide.forces_wide = true;
    levels.flatten().map(|level| Kernel::new(rule, level)).chain([wide]).collect()
}

/// Each rule family on the plane and on grids, with a soup that lies across tiles' edges.
fn cases() -> impl Iterator<Item = (CellSet, Universe)> {
    let rules =
        ["B3/S23", "B36/S23", "B1357/S02468", "B03/S23", "B2-a/S12", "B245/S3H", "B0124-k/S1c25"];
    let fields = rules
        .into_iter()
        .flat_map(|rule| ["", "P45,137", "K40*,131"].map(|grid| format!("{rule}:{grid}")));
    fields.zip(0..).map(|(field, seed)| {
        let universe = field.parse::<Universe>().unwrap().after(seed);
        (universe.topology().clip(&soup(131, 40, 0.4, seed).unwrap()), universe.clone())
    })
}

fn engines_for(universe: &Universe) -> &'static [Engine] {
    if universe.topology().is_plane() { &ENGINES } else { &ENGINES[..2] }
}

/// A B/S rule's circuit has a term for each two counts, and code for each of 16 things it can say.
#[test]
fn every_term_of_a_b_s_rule_is_right_at_every_instruction_set() {
    let cells = soup(40, 40, 0.5, 1).unwrap().union(&soup(20, 20, 0.8, 2).unwrap());
    for first in 0..16 {
        let counts = |bit: u32| -> String {
            let lives = |count: &u32| (first + 3 * (count / 2)) >> (bit + count % 2) & 1 == 1;
            (0..9).filter(lives).map(|count| count.to_string()).collect()
        };
        let universe: Universe = format!("B{}/S{}", counts(0), counts(2)).parse().unwrap();
        assert_every_kernel_agrees(&[Engine::Tile], &cells, universe.clone(), 2);
    }
}

/// Each letter has code of its own, which serves births, survivals, and the counts above four.
#[test]
fn every_letter_of_a_nearly_b_s_rule_is_right_at_every_instruction_set() {
    let densities = [0.2, 0.5, 0.8].into_iter().zip(0..);
    let soups =
        densities.map(|(density, y)| soup(64, 24, density, 1).unwrap().translated(0, 24 * y));
    let cells = soups.reduce(|all, one| all.union(&one)).unwrap();
    let of_counts = ["ce", "aceikn", "aceijknqry", "aceijknqrtwyz"];
    for (letters, count) in of_counts.into_iter().zip(1..) {
        for letter in letters.chars() {
            let other = 8 - count;
            for rule in
                [format!("B{count}{letter}/S{other}-{letter}"), format!("B{other}{letter}/S")]
            {
                let universe: Universe = rule.parse().unwrap();
                assert_eq!(kernels(universe.rule())[0].family(), Family::Letters);
                assert_every_kernel_agrees(&[Engine::Tile], &cells, universe, 1);
            }
        }
    }
}

#[test]
fn every_instruction_set_agrees_with_the_sparse_stepper() {
    for ((cells, universe), generations) in cases().zip((17..24).cycle()) {
        assert_every_kernel_agrees(
            &engines_for(&universe)[1..],
            &cells,
            universe.clone(),
            generations,
        );
    }
}

fn assert_every_kernel_agrees(
    engines: &[Engine],
    cells: &CellSet,
    universe: Universe,
    generations: u64,
) {
    let expected = oracle(cells, universe.clone(), generations);
    for kernel in kernels(universe.rule()) {
        let level = kernel.level();
        let mut context = context(universe.rule(), 1, 1 << 28);
        context.kernel = kernel;
        for &engine in engines {
            let mut backend = loaded(engine, cells, universe.clone(), &context);
            run(backend.as_mut(), generations, &context);
            assert_eq!(backend.export(&context), expected, "{universe}, {engine} at {level:?}");
        }
    }
}

#[test]
fn every_engine_answers_as_its_cells_would_after_every_step() {
    let rectangle = Bounds::new(-3, 100, 30, 25);
    for (cells, universe) in cases() {
        let context = context(universe.rule(), 1, 1 << 28);
        for &engine in engines_for(&universe) {
            let mut backend = loaded(engine, &cells, universe.clone(), &context);
            let mut time = 0;
            let mut expected = cells.clone();
            for step in [1, 2, 1, 3, 6] {
                run(backend.as_mut(), step, &context);
                expected = oracle(&expected, universe.after(time), step);
                time += step;
                assert_eq!(
                    backend.population(&context),
                    expected.population(),
                    "{universe}, {engine}"
                );
                assert_eq!(backend.bounds(&context), expected.bounds(), "{universe}, {engine}");
                assert_eq!(
                    backend.fingerprint(&context),
                    expected.fingerprint(),
                    "{universe}, {engine}"
                );
                assert_eq!(backend.window(&rectangle, &context), expected.clipped(&rectangle));
                let mut bitmap = crate::cells::Bitmap::blank(&rectangle).unwrap();
                backend.paint(&mut bitmap, &context);
                assert_eq!(
                    Ok(bitmap.bytes),
                    expected.to_bitmap(&rectangle),
                    "{universe}, {engine}"
                );
            }
        }
    }
}

#[test]
fn one_engine_can_be_reset_to_case_after_case() {
    for engine in ENGINES {
        let mut backend = new_backend(engine, &context(&Rule::LIFE, 1, 1 << 28));
        for (cells, universe) in
            cases().filter(|(_, universe)| engines_for(universe).contains(&engine))
        {
            let context = context(universe.rule(), 1, 1 << 28);
            backend.reset(&cells, universe.clone(), &context).unwrap();
            run(backend.as_mut(), 9, &context);
            assert_eq!(
                backend.export(&context),
                oracle(&cells, universe.clone(), 9),
                "{universe}, {engine}"
            );
        }
    }
}

/// The policy changes engine only on long runs, so this does it at random, and in mid-step too.
#[test]
fn the_cells_survive_any_sequence_of_engines_and_budgets() {
    let cases: Vec<_> = cases().collect();
    let budgets = prop::sample::select(&[1e3, 1e5, 1e15]);
    let script = prop::collection::vec((0..ENGINES.len(), 1..12u64, budgets), 1..8);
    let outcome =
        seeded(60).run(&(prop::sample::select(cases), script), |((cells, universe), script)| {
            let resources = Resources { threads: Some(2), memory: Some(1 << 28) };
            let mut runner = Runner::new(
                &cells,
                universe.clone(),
                Engine::Auto,
                resources,
                Interrupt::default(),
            );
            let engines = engines_for(&universe);
            let mut time = 0;
            for (engine, limit, budget) in script {
                runner.load(engines[engine % engines.len()]).unwrap();
                time += runner.step(&limit.into(), budget).unwrap().generations.to_u64().unwrap();
            }
            prop_assert_eq!(runner.cells(), &oracle(&cells, universe.clone(), time));
            Ok(())
        });
    outcome.unwrap();
}

#[test]
fn a_step_keeps_to_its_budget() {
    let cells = soup(300, 300, 0.4, 1).unwrap();
    let context = context(&Rule::LIFE, 1, 1 << 28);
    for engine in [Engine::Tile, Engine::HashLife] {
        let mut backend = loaded(engine, &cells, Universe::default(), &context);
        let progress = backend.step(&1_000_000.into(), 500_000.0, &context).unwrap();
        assert!((500_000.0..1_000_000.0).contains(&progress.work), "{engine}: {progress:?}");
    }
}

#[test]
fn steps_of_any_length_cost_about_the_same_on_ash() {
    let context = context(&Rule::LIFE, 1, 1 << 28);
    let start = soup(200, 200, 0.4, 1).unwrap();
    for engine in [Engine::Tile, Engine::HashLife] {
        let [by_eight, by_nine] = [8, 9].map(|every| {
            let mut backend = loaded(engine, &start, Universe::default(), &context);
            run(backend.as_mut(), 16_384, &context);
            (0..300).map(|_| run(backend.as_mut(), every, &context)).sum::<f64>()
        });
        assert!(by_eight > 0.0 && by_nine < 2.5 * by_eight, "{engine}: {by_eight} and {by_nine}");
    }
}

#[test]
fn a_survey_tells_copies_from_noise_and_ash_from_activity() {
    let context = context(&Rule::LIFE, 1, 1 << 28);
    let survey = |cells: &CellSet| {
        loaded(Engine::HashLife, cells, Universe::default(), &context).survey(&context)
    };
    let blocks = (0..100)
        .flat_map(|i| [(0, 0), (0, 1), (1, 0), (1, 1)].map(|(x, y)| (32 * i + 9 + x, 9 + y)));
    let blocks = survey(&blocks.collect());
    let noise = survey(&soup(320, 320, 0.4, 1).unwrap());
    assert_eq!((blocks.occupied, blocks.distinct, blocks.active), (100.0, 1.0, 0.0));
    assert_eq!((noise.occupied, noise.distinct, noise.active), (100.0, 100.0, 100.0));
}
