//! Inputs that are costly unless their structure is used, and the answers that the shortcuts must give.

use std::collections::BTreeSet;
use std::sync::mpsc;
use std::time::Duration;

use life_sparse::analysis::{Diff, Identity, identify};
use life_sparse::format::{self, Format};
use life_sparse::render::{Raster, Viewport};
use life_sparse::{Bounds, CellSet, Count, Pattern, Point};
use proptest::prelude::*;

use crate::support::{points, read, seeded};

/// Without its shortcut, each of these would run for hours. This makes that a failure, not a hang.
fn must_end(test: fn()) {
    let (sender, ended) = mpsc::channel();
    std::thread::spawn(move || {
        test();
        sender.send(())
    });
    ended.recv_timeout(Duration::from_secs(600)).unwrap();
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn long_runs_are_the_cells_that_the_hash_set_gets(body in "(([1-9][0-9]{0,2}b)?([2-9][0-9]{2}o)([1-9][0-9]?\\$|\\$)?){1,20}!") {
        let listed = format::parse_rle(&body).unwrap().cells.points();
        prop_assert!(read(&body).cells().points().unwrap().eq(listed));
    }
}

#[test]
fn a_staircase_of_vast_runs_is_read_exactly() {
    must_end(|| {
        let steps = (1..=300u64)
            .map(|row| (row.wrapping_mul(0x9e37_79b9_7f4a_7c15) >> 5, (1 << 58) + row * row * row));
        let text: String = steps.clone().map(|(gap, length)| format!("{gap}b{length}o$")).collect();
        let pattern = read(&text);
        let total =
            steps.clone().fold(Count::default(), |total, (_, length)| &total + &length.into());
        assert_eq!(pattern.cells().population(), total);
        for ((gap, length), y) in steps.zip(0..) {
            let is_live = |x: u64| pattern.cells().contains(Point::new(x as i64, y));
            assert_eq!(
                [gap - 1, gap, gap + length - 1, gap + length].map(is_live),
                [false, true, true, false]
            );
        }
    });
}

#[test]
fn cells_that_come_in_many_batches_add_up() {
    must_end(|| {
        // Each sweep is more than the builder holds at once, and they all fall in the same squares.
        let sweep =
            |dx: i64| (0..70_000).map(move |i| (i * 37 % 5000 * 64 + dx, i / 5000 * 8 - 50));
        let all = || sweep(0).chain(sweep(9));
        let built: CellSet = all().collect();
        assert_eq!(BTreeSet::from_iter(points(&built)), all().collect());
    });
}

#[test]
fn the_start_of_an_endless_row_is_listed_without_the_rest() {
    must_end(|| {
        let doublings: String =
            (4..60).map(|level| format!("{level} {0} {0} 0 0\n", level - 3)).collect();
        let row = read(&format!("[M2]\n*$\n{doublings}")).cells().placed_at(0, 0);
        let first: Vec<_> = row.points().unwrap().take(3).map(|cell| cell.x).collect();
        assert_eq!(first, [0, 8, 16]);
        let regions = Diff::new(&CellSet::default(), &row).regions(20, 20).nth(3);
        assert_eq!(regions, Some(Bounds::new(72, 0, 17, 1)));
        let solid = read("4000000o!");
        assert!(format::write(&solid, Format::Rle).unwrap().ends_with("\n4000000o!\n"));
    });
}

/// A small tree in which nearly every two squares are neighbours somewhere.
fn tangled() -> Pattern {
    const WIDTH: u64 = 60;
    let mut text: String = (1..=WIDTH)
        .map(|leaf| format!("{leaf:b}$\n").replace('0', ".").replace('1', "*"))
        .collect();
    let mut state = 1u64;
    for level in 4..44 {
        for _ in 0..WIDTH {
            let [a, b, c, d] = [(); 4].map(|()| {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                (level - 4) * WIDTH + 1 + (state >> 33) % WIDTH
            });
            text += &format!("{level} {a} {b} {c} {d}\n");
        }
    }
    // Only a timeline may have nodes that its root does not use.
    read(&format!("[M2]\n{text}#FRAME 0 {}", 41 * WIDTH))
}

#[test]
fn a_tangled_tree_is_drawn_to_within_a_sample() {
    must_end(|| {
        let pattern = tangled();
        let frame = pattern.cells().bounds().unwrap().padded(1_234_567_890_123);
        let view = Viewport::fit(&frame, 100, 100);
        let raster = Raster::new(pattern.cells(), &view);
        let live: Vec<_> =
            (0..usize::from(view.columns)).filter(|&x| raster.is_live(x, 40)).collect();
        // The margin is 8.98 samples, and the tree 64.
        assert_eq!((view.zoom, live.len()), (37, 64));
        assert!((8..=9).contains(&live[0]), "{live:?}");
    });
}

#[test]
fn a_field_too_large_to_follow_whole_has_its_census() {
    must_end(|| {
        // Blocks, some with a neighbour two cells away, and a blinker; the lone cell dies.
        let blocks = format!("{0}${0}7$", "2ob2o3b".repeat(130));
        let text = format!("o9b3o9${}!", blocks.repeat(130));
        let Identity::Settles(end) = identify(&read(&text), 100) else {
            panic!("it did not settle")
        };
        let census: Vec<_> =
            end.census.iter().map(|entry| (&entry.object.apgcode[..], entry.count)).collect();
        assert_eq!((end.lifespan, census), (1, vec![("xs4_33", 2 * 130 * 130), ("xp2_7", 1)]));
    });
}
