//! The table, collection and threads, with a check that each really came into play.

use std::sync::Barrier;

use proptest::prelude::*;
use proptest::sample::select;

use super::HashLife;
use super::collect::collect;
use super::flow::Flow;
use super::id::{Id, Memo, Span};
use super::import::import;
use super::store::Store;
use super::table::{Claim, Table};
use crate::cells::Root;
use crate::engine::backend::Backend;
use crate::engine::context::Context;
use crate::engine::tests::{context, oracle, run, seeded, ship};
use crate::engine::threads::Helpers;
use crate::soup::soup;
use crate::{CellSet, Rule, Symmetry, Universe};

#[test]
fn a_table_gives_equal_keys_equal_numbers_until_it_is_full_and_after_it_grows() {
    let mut table = Table::<2, 0>::new(100, 1 << 30).unwrap();
    let mut claim = Claim::default();
    let numbers: Vec<_> = (1..=99).map(|i| table.intern([i, 7], &mut claim).unwrap()).collect();
    assert_eq!(numbers, (1..=99).collect::<Vec<_>>());
    assert_eq!(table.intern([0, 0], &mut claim), Some(0));
    assert_eq!(table.intern([100, 7], &mut claim), None);
    assert_eq!(table.intern([42, 7], &mut claim), Some(42));
    table.grow(200, None).unwrap();
    assert_eq!([100, 42].map(|i| table.intern([i, 7], &mut claim)), [Some(100), Some(42)]);
}

#[test]
fn a_large_table_keeps_its_keys_when_threads_touch_its_pages_and_rebuild_its_index() {
    const KEYS: u64 = 150_000;
    let helpers = Helpers::default();
    let team = helpers.team(3).unwrap();
    let mut table = Table::<2, 0>::new(100, 1 << 30).unwrap();
    let mut claim = Claim::default();
    let mut touches = 0;
    for i in 1..=KEYS {
        while table.intern([i, !i], &mut claim).is_none() {
            table.grow(table.limit() * 3 / 2, Some(&team)).unwrap();
        }
        touches += u32::from(table.untouched().is_some());
        table.touch_next_pages();
    }
    assert!(touches > 0);
    assert!((1..=KEYS).all(|i| table.intern([i, !i], &mut claim) == Some(i as u32)));
}

#[test]
fn threads_that_race_to_add_the_same_keys_agree_on_their_numbers() {
    const THREADS: usize = 4;
    const KEYS: u64 = 20_000;
    let table = Table::<2, 0>::new(2 * KEYS as usize, 1 << 30).unwrap();
    let start = Barrier::new(THREADS);
    let add_all = || -> Vec<u32> {
        let mut claim = Claim::default();
        claim.renew(true);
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
fn a_batch_with_repeats_and_empty_keys_gets_the_numbers_that_single_keys_do() {
    // It ends up nearly full, so that many searches run past their first group of slots.
    let mut table = Table::<2, 0>::new(1000, 1 << 30).unwrap();
    let mut claim = Claim::default();
    let keys: Vec<[u64; 2]> = (0..5000).map(|i| [i * i % 1979, 0]).collect();
    for limit in [1000, 1001, 1500] {
        table.grow(limit, None);
        let mut found = vec![0; keys.len()];
        let mut batch = table.batch(keys.len(), &mut claim);
        keys.iter().enumerate().for_each(|(place, &key)| batch.add(place, key));
        batch.finish(&mut found, |number| number).unwrap();
        for (&key, number) in keys.iter().zip(found) {
            assert_eq!((table.key(number), table.intern(key, &mut claim)), (key, Some(number)));
        }
    }
}

#[test]
fn a_collection_keeps_the_root_and_its_results_and_frees_the_rest() {
    let mut store = Store::new(1 << 20, 0, false).unwrap();
    let [garbage, result, kept] = [1, 2, 3].map(|seed| soup(64, 64, 0.5, seed).unwrap());
    let [_, result_id, kept_id] =
        [&garbage, &result, &kept].map(|cells| import(cells.tree(), &mut store).unwrap());
    store.set_memo(kept_id, Span::Full, Memo::known(result_id));

    let id = collect(&mut store, [kept_id, Id::EMPTY], &[]).unwrap()[0];
    let cells = |id: Id| Root { id, level: 6, origin: Default::default() }.cells(&store);
    assert_eq!((cells(id), cells(store.memo(id, Span::Full).result().unwrap())), (kept, result));
    // Record 0, and two squares of 16 leaves under five nodes.
    assert_eq!((store.leaves.len(), store.nodes.len()), (1 + 2 * 16, 1 + 2 * 5));
}

#[test]
fn a_collection_keeps_the_flows_of_the_nodes_that_it_keeps() {
    let mut store = Store::new(1 << 20, 0, true).unwrap();
    let nodes = [1, 2, 3].map(|seed| import(soup(32, 32, 0.5, seed).unwrap().tree(), &mut store));
    let [garbage, in_hand, root] = nodes.map(Option::unwrap);
    let flow = |lines: u64| Flow::from_words([lines, 1, 2, 3, 4]);
    let mut claim = Claim::default();
    for (node, lines) in [(root, 1), (garbage, 2), (in_hand, 3)] {
        store.flows.as_ref().unwrap().insert(node, flow(lines), &mut claim).unwrap();
    }

    collect(&mut store, [root, Id::EMPTY], &[in_hand]).unwrap();
    let flows = store.flows.unwrap();
    let kept = [1, 2, 3].map(|number| flows.get(Id::node(number)));
    assert_eq!(kept, [Some(flow(3)), Some(flow(1)), None]);
    assert_eq!(flows.distinct.len(), 1 + 2);
}

/// One in which every step calls in all the threads.
fn eager_context(universe: Universe, threads: usize, memory: u64) -> Context {
    let mut context = context(universe.rule(), threads, memory);
    context.costs.solo_step = 1.0;
    context.costs.least_shared_batch = 0.0;
    context
}

fn run_checked(
    mut hashlife: HashLife,
    cells: &CellSet,
    universe: Universe,
    generations: u64,
    threads: usize,
    memory: u64,
) -> HashLife {
    let context = eager_context(universe.clone(), threads, memory);
    hashlife.reset(cells, universe.clone(), &context).unwrap();
    run(&mut hashlife, generations, &context);
    let expected = oracle(cells, universe.clone(), generations);
    assert_eq!(hashlife.population(&context), expected.population(), "{universe}");
    assert_eq!(hashlife.export(&context), expected, "{universe}");
    hashlife
}

fn both_engines() -> [HashLife; 2] {
    [HashLife::default(), HashLife::stream_life()]
}

#[test]
fn cells_survive_a_table_that_fills_in_the_middle_of_a_batch() {
    let cases =
        [("B3/S23", 90, 64), ("B36/S23", 90, 64), ("B03/S23", 90, 64), ("B3/S23", 400, 330)];
    for ((rule, side, kibibytes), seed) in cases.into_iter().zip(1..) {
        let cells = soup(side, side, 0.4, seed).unwrap();
        let universe: Universe = rule.parse().unwrap();
        for (engine, threads) in
            [1, 3].into_iter().flat_map(|n| both_engines().map(|engine| (engine, n)))
        {
            let hashlife = run_checked(
                engine,
                &cells,
                universe.clone(),
                27_000 / u64::from(side),
                threads,
                kibibytes << 10,
            );
            let collections = hashlife.solver.unwrap().collections;
            assert!(collections >= 2, "{rule}, {side}: {collections} collections");
        }
    }
}

#[test]
fn threads_take_tasks_from_each_other_and_agree() {
    let cells = soup(200, 200, 0.3, 1).unwrap();
    let universe = Universe::default();
    let expected = oracle(&cells, universe.clone(), 70);
    for new_engine in [HashLife::default, HashLife::stream_life] {
        // Whether a helper is awake in time is up to the system, so it is given many chances.
        let shares_work = |_| {
            let mut hashlife = new_engine();
            let context = eager_context(universe.clone(), 3, 1 << 28);
            hashlife.reset(&cells, universe.clone(), &context).unwrap();
            run(&mut hashlife, 70, &context);
            assert_eq!(hashlife.export(&context), expected);
            hashlife.solver.unwrap().tasks_shared() > 0
        };
        assert!((0..500).any(shares_work));
    }
}

/// Ships in single file behind one at (0, 0), with the given extra gaps.
fn stream(name: &str, turn: Symmetry, gaps: &[(i64, u64)]) -> CellSet {
    let first = ship(name, turn, 0, 0, 0);
    let moved = oracle(&first, Universe::default(), 4).bounds().unwrap();
    let (dx, dy) = (moved.x.to_i64().unwrap().signum(), moved.y.to_i64().unwrap().signum());
    let mut cells = CellSet::default();
    let mut behind = 0;
    for &(gap, phase) in gaps {
        cells = cells.union(
            &oracle(&first, Universe::default(), phase).translated(-dx * behind, -dy * behind),
        );
        behind += 10 + gap;
    }
    cells
}

/// Two streams that head for each other, `apart` to one side.
fn opposed(name: &str, turn: Symmetry, gaps: [&[(i64, u64)]; 2], apart: i64) -> CellSet {
    let (ahead, aside) =
        if name == "glider" { ((40, 40), (apart, 0)) } else { ((-60, 0), (0, apart)) };
    let returning =
        stream(name, Symmetry::HalfTurn, gaps[1]).translated(ahead.0 + aside.0, ahead.1 + aside.1);
    stream(name, Symmetry::Identity, gaps[0]).union(&returning).transformed(turn)
}

#[test]
fn streams_that_pass_graze_or_collide_all_come_out_right() {
    let gaps = || prop::collection::vec((0..25i64, 0..4u64), 3..9);
    let cases = (
        select(vec!["glider", "glider", "lwss"]),
        select(Symmetry::ALL.to_vec()),
        gaps(),
        gaps(),
        -24..24i64,
        300..700u64,
    );
    let outcome = seeded(150).run(&cases, |(name, turn, ours, theirs, apart, generations)| {
        let cells = opposed(name, turn, [&ours, &theirs], apart);
        run_checked(HashLife::stream_life(), &cells, Universe::default(), generations, 1, 1 << 28);
        Ok(())
    });
    outcome.unwrap();
}

#[test]
fn streams_come_out_right_when_their_flows_outgrow_the_memory() {
    let gaps = |step: i64| (0..60).map(|i| (i * i * step % 37, i as u64 % 4)).collect::<Vec<_>>();
    let cells = opposed("glider", Symmetry::Identity, [&gaps(3), &gaps(7)], 50);
    for threads in [1, 3] {
        let engine = HashLife::stream_life();
        let hashlife = run_checked(engine, &cells, Universe::default(), 2048, threads, 200 << 10);
        let collections = hashlife.solver.unwrap().collections;
        assert!(collections >= 2, "{collections} collections");
    }
}

#[test]
fn long_streams_that_pass_are_seen_as_such_and_cost_streamlife_far_less() {
    let gaps = |step: i64| {
        (0..150).map(|i| (i * i * step % 37, (i * step % 4) as u64)).collect::<Vec<_>>()
    };
    let context = context(&Rule::LIFE, 1, 1 << 28);
    for (name, turn) in [
        ("glider", Symmetry::Identity),
        ("glider", Symmetry::FlipUpDown),
        ("lwss", Symmetry::Identity),
        ("lwss", Symmetry::Clockwise),
    ] {
        let cells = opposed(name, turn, [&gaps(3), &gaps(7)], 50);
        let [plain, streamed] = both_engines().map(|mut engine| {
            engine.reset(&cells, Universe::default(), &context).unwrap();
            let work = run(&mut engine, 16_384, &context);
            (work, engine.stream_share(&context), engine.export(&context))
        });
        assert_eq!(plain.2, streamed.2);
        assert!(
            plain.0 > 2.0 * streamed.0 && plain.1 > 0.5,
            "{name}: {} {} {}",
            plain.0,
            streamed.0,
            plain.1
        );
    }
}
