//! What allocates, and what does not. This has a binary to itself because it swaps the allocator.

use life_sparse::analysis::soup;
use life_sparse::board::{self, Method};
use life_sparse::{Engine, Options, Pattern, Simulation};

fn allocations(method: Method) -> u64 {
    let mut board: Vec<Vec<i32>> =
        (0..25).map(|r| (0..25).map(|c| (r * c + c) % 3 % 2).collect()).collect();
    allocation_counter::measure(|| board::step(&mut board, method).unwrap()).count_total
}

#[test]
fn the_in_place_methods_allocate_nothing() {
    assert_eq!(allocations(Method::Markers), 0);
    assert_eq!(allocations(Method::TwoBit), 0);
    assert!(allocations(Method::Copy) > 0, "the counter must be able to see an allocation");
}

#[test]
fn a_simulation_that_is_reset_uses_its_memory_again() {
    let pattern = Pattern::new(soup(600, 600, 0.4, 1).unwrap());
    for engine in [Engine::Tile, Engine::HashLife, Engine::Stream] {
        let mut simulation =
            Simulation::with_options(&pattern, &Options::default().engine(engine).threads(1));
        let [first, second, later @ ..] = [(); 6].map(|()| {
            let measured = allocation_counter::measure(|| {
                simulation.reset(&pattern);
                simulation.advance(64).unwrap();
            });
            measured.bytes_current
        });
        // A run from remembered results takes its scratch lists in another order, so one may grow.
        assert!(first > 10_000 && second < first / 100, "{engine}: {first}, then {second}");
        assert_eq!(later, [0; 4], "{engine}");
    }
}
