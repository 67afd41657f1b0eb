//! The table, collection and threads, with a check that each really came into play.

use std::sync::Barrier;

use super::HashLife;
use super::collect::collect;
use super::id::{Id, Memo, Span};
use super::import::import;
use super::store::Store;
use super::table::{Claim, Table};
use crate::analysis::soup;
use crate::cells::Root;
use crate::engine::backend::Backend;
use crate::engine::tests::{context, oracle, run};
use crate::{CellSet, Rule, Universe};

#[test]
fn a_table_gives_equal_keys_equal_numbers_until_it_is_full_and_after_it_grows() {
    let (mut table, mut claim) = (Table::<2, 0>::new(100).unwrap(), Claim::default());
    let numbers: Vec<_> = (1..=99).map(|i| table.intern([i, 7], &mut claim).unwrap()).collect();
    assert_eq!(numbers, (1..=99).collect::<Vec<_>>());
    assert_eq!(table.intern([0, 0], &mut claim), Some(0));
    assert_eq!(table.intern([100, 7], &mut claim), None);
    assert_eq!(table.intern([42, 7], &mut claim), Some(42));
    table.grow(200, 1000).unwrap();
    assert_eq!([100, 42].map(|i| table.intern([i, 7], &mut claim)), [Some(100), Some(42)]);
}

#[test]
fn threads_that_race_to_add_the_same_keys_agree_on_their_numbers() {
    const THREADS: usize = 4;
    const KEYS: u64 = 20_000;
    let (table, start) = (Table::<2, 0>::new(2 * KEYS as usize).unwrap(), Barrier::new(THREADS));
    let add_all = || -> Vec<u32> {
        let mut claim = Claim::default();
        claim.is_shared = true;
        start.wait();
        let numbers = (1..=KEYS).map(|i| (i, table.intern([i, !i], &mut claim).unwrap()));
        numbers
            .inspect(|&(i, number)| assert_eq!(table.key(number), [i, !i]))
            .map(|(_, n)| n)
            .collect()
    };
    let numbers = std::thread::scope(|scope| {
        [(); THREADS].map(|()| scope.spawn(add_all)).map(|t| t.join().unwrap())
    });
    assert!(numbers.iter().all(|theirs| *theirs == numbers[0]));
}

#[test]
fn a_collection_keeps_the_root_and_its_results_and_frees_the_rest() {
    let mut store = Store::new(1 << 20, 0).unwrap();
    let [garbage, result, kept] = [1, 2, 3].map(|seed| soup(64, 64, 0.5, seed).unwrap());
    let [_, result_id, kept_id] =
        [&garbage, &result, &kept].map(|cells| import(cells.tree(), &mut store).unwrap());
    store.set_memo(kept_id, Span::Full, Memo::known(result_id));

    let id = collect(&mut store, kept_id, &[]).unwrap();
    let cells = |id: Id| Root { id, level: 6, origin: Default::default() }.cells(&store);
    assert_eq!((cells(id), cells(store.memo(id, Span::Full).result().unwrap())), (kept, result));
    // Record 0, and two squares of 16 leaves under five nodes.
    assert_eq!((store.leaves.len(), store.nodes.len()), (1 + 2 * 16, 1 + 2 * 5));
}

fn run_checked(
    cells: &CellSet,
    universe: Universe,
    generations: u64,
    threads: usize,
    memory: u64,
) -> HashLife {
    let (mut context, mut hashlife) =
        (context(universe.rule(), threads, memory), HashLife::default());
    context.costs.solo_step = 0.0;
    hashlife.reset(cells, universe, &context).unwrap();
    run(&mut hashlife, generations, &context);
    let expected = oracle(cells, universe, generations);
    assert_eq!(hashlife.population(&context), expected.population(), "{universe}");
    assert_eq!(hashlife.export(&context), expected, "{universe}");
    hashlife
}

#[test]
fn cells_survive_a_table_that_fills_in_the_middle_of_a_step() {
    for (rule, seed) in ["B3/S23", "B36/S23", "B03/S23", "B3/S2-i34q"].into_iter().zip(1..) {
        for threads in [1, 3] {
            let cells = soup(90, 90, 0.4, seed).unwrap();
            let hashlife = run_checked(&cells, rule.parse().unwrap(), 301, threads, 64 << 10);
            let collections = hashlife.solver.unwrap().collections;
            assert!(collections >= 2, "{rule}: {collections} collections");
        }
    }
}

#[test]
fn threads_take_tasks_from_each_other_and_agree() {
    // Whether a helper is awake in time is up to the system, so it is given several chances.
    let shares_work = |seed: u64| {
        let cells = soup(300, 300, 0.3, seed).unwrap();
        let hashlife =
            run_checked(&cells, Universe::new(Rule::LIFE, Default::default()), 70, 3, 1 << 28);
        hashlife.solver.unwrap().tasks_shared() > 0
    };
    assert!((0..20).any(shares_work));
}
