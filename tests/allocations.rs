//! The O(1) board methods allocate nothing. This has a binary to itself because it swaps the allocator.

use life_sparse::board::{self, Method};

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
