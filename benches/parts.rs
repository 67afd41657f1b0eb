//! The kernel, the readers and each engine, one at a time: `cargo bench`.

use std::hint::black_box;

use criterion::{BatchSize, Criterion, Throughput, criterion_group, criterion_main};
use fearless_simd::{Level, Simd};
use life_sparse::format::{self, Format};
use life_sparse::{CellSet, Engine, Options, Pattern, Simulation, analysis};

// The kernel is private to the library, so its source is compiled in here, with what it imports.
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/cells/mod.rs"]
mod cells;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/geometry/mod.rs"]
mod geometry;
#[allow(dead_code, unused_imports)]
#[path = "../src/engine/kernel/mod.rs"]
mod kernel;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/pattern/mod.rs"]
mod pattern;
#[allow(dead_code, unused_imports, unreachable_pub)]
#[path = "../src/text/mod.rs"]
mod text;

use kernel::{BAND, Circuit, Job, Kernel, Rows};

fn soup(side: u32) -> Pattern {
    Pattern::new(analysis::soup(side, side, 0.375, 1).unwrap())
}

/// A window that stays in registers, with nothing else to do: the most that the kernel can give.
struct InRegisters;

const GENERATIONS: usize = 1000;

impl Job for InRegisters {
    /// The cells that were stepped.
    type Output = usize;

    #[inline(always)]
    fn run<S: Simd, V: Rows<S>, C: Circuit>(self, simd: S, [circuit, _]: &[C; 2]) -> usize {
        let mut windows = black_box([[[V::splat(simd, 0x1234_5678); BAND]]; 2]);
        for _ in 0..GENERATIONS {
            // Two, so that neither waits for its own last generation.
            kernel::step(&mut windows[0], circuit);
            kernel::step(&mut windows[1], circuit);
        }
        black_box(windows).len() * GENERATIONS * BAND * V::LEN * 32
    }
}

fn kernels(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("kernel");
    for (name, rule) in [("life", "B3/S23"), ("totalistic", "B36/S23"), ("lookup", "B3/S2-i34q")] {
        let kernel = Kernel::new(
            rule.parse::<pattern::rule::Rule>().unwrap().binary().unwrap(),
            Level::new(),
        );
        group.throughput(Throughput::Elements(kernel.run(InRegisters) as u64));
        group.bench_function(name, |bencher| bencher.iter(|| kernel.run(InRegisters)));
    }
}

fn readers(criterion: &mut Criterion) {
    let mut group = criterion.benchmark_group("read");
    let formats = [
        ("rle", Format::Rle),
        ("plaintext", Format::Plaintext),
        ("snapshot", Format::Snapshot),
        ("life106", Format::Life106),
        ("macrocell", Format::Macrocell),
        ("board", Format::Board),
    ];
    for (name, format) in formats {
        let text = format::write(&soup(1024), format).unwrap();
        group.throughput(Throughput::Bytes(text.len() as u64));
        group.bench_function(name, |bencher| bencher.iter(|| format::read(&text).unwrap()));
    }
}

fn engines(criterion: &mut Criterion) {
    let acorn = format::read("bo$3bo$2o2b3o!").unwrap().pattern;
    let mut group = criterion.benchmark_group("acorn-5206");
    group.sample_size(10);
    for engine in [Engine::Sparse, Engine::Tile, Engine::HashLife, Engine::Auto] {
        let run = || {
            let mut simulation =
                Simulation::with_options(&acorn, &Options::default().engine(engine));
            simulation.advance(5206).unwrap();
            CellSet::clone(simulation.cells())
        };
        group.bench_function(engine.to_string(), |bencher| bencher.iter(run));
    }
}

/// Generations 4 to 68 of a large soup, when no tile sleeps. The first four load the engine.
fn boiling(criterion: &mut Criterion) {
    const SIDE: u32 = 4096;
    let (pattern, mut group) = (soup(SIDE), criterion.benchmark_group("boiling"));
    group.sample_size(10).throughput(Throughput::Elements(64 * u64::from(SIDE * SIDE)));
    for threads in [1, 2] {
        let load = || {
            let mut simulation = Simulation::with_options(
                &pattern,
                &Options::default().engine(Engine::Tile).threads(threads),
            );
            simulation.advance(4).unwrap();
            simulation
        };
        group.bench_function(format!("threads-{threads}"), |bencher| {
            bencher.iter_batched_ref(
                load,
                |simulation| simulation.advance(64).unwrap(),
                BatchSize::PerIteration,
            );
        });
    }
}

criterion_group!(benches, kernels, readers, engines, boiling);
criterion_main!(benches);
