//! The small fields against the sparse stepper, on each instruction set.

use super::{FIELDS, Report, SmallFields};
use crate::cells::LiveSet;
use crate::engine::tests::kernels;
use crate::geometry::{Point, Symmetry};
use crate::pattern::rule::Rule;
use crate::soup::random::SplitMix;
use crate::source::bundled;
use crate::sparse;

fn rows_of(cells: &LiveSet) -> Vec<(Point, u16)> {
    cells.points().into_iter().map(|cell| (cell, 1)).collect()
}

/// Runs some patterns side by side for about `most` generations, and gives each one's last report.
fn follow(fields: &mut SmallFields, rule: &Rule, patterns: &[LiveSet], most: u64) -> Vec<Report> {
    let mut truths: Vec<_> =
        patterns.iter().map(|cells| (cells.clone(), 0, Report::Passing)).collect();
    fields.fields.iter_mut().zip(patterns).for_each(|(field, cells)| field.load(rows_of(cells)));
    while let Some((index, report)) = fields.run() {
        let field = &mut fields.fields[index];
        let (cells, generation, last) = &mut truths[index];
        for time in *generation..field.generation() {
            *cells = sparse::step(cells, &rule.phase(time % 2 == 1));
        }
        *generation = field.generation();
        *last = report;
        assert_eq!(
            field.cells().into_iter().collect::<LiveSet>(),
            *cells,
            "{rule} at {generation}"
        );
        if matches!(report, Report::Busy(_) | Report::Passing) && *generation < most {
            field.resume();
        }
    }
    truths.into_iter().map(|(_, _, last)| last).collect()
}

#[test]
fn every_kernel_gives_the_sparse_steppers_cells() {
    let mut numbers = SplitMix(15);
    for (rule, most) in [("B3/S23", 1500), ("B36/S23", 300), ("B2-a/S12", 300), ("B017/S01", 100)] {
        let rule: Rule = rule.parse().unwrap();
        for kernel in kernels(&rule) {
            let soups = [(); FIELDS].map(|()| {
                let square = (0..256).map(|at| (at % 16 - 3, at / 16 - 9));
                square.filter(|_| numbers.below(2) == 0).collect()
            });
            follow(&mut SmallFields::with_kernel(kernel), &rule, &soups, most);
        }
    }
}

fn placed(name: &str, turn: Symmetry, x: i64, y: i64) -> Vec<Point> {
    let cells = bundled::find(name).unwrap().pattern().cells().transformed(turn).placed_at(x, y);
    cells.points().unwrap().collect()
}

#[test]
fn a_ship_that_has_left_is_put_back_before_it_is_caught() {
    let mut fields = SmallFields::new(Rule::LIFE.binary().unwrap());
    // The glider goes south-east, and the faster ship goes east, behind it or across its path.
    let chases = (20..68).map(|y| {
        let ships = [
            placed("glider", Symmetry::Identity, 0, 0),
            placed("lwss", Symmetry::FlipLeftRight, -y - 8, 45),
        ];
        ships.concat().into_iter().collect::<LiveSet>()
    });
    // Here a pentomino's debris overtakes it.
    let bursts = (0..24).map(|x| {
        let parts = [
            placed("glider", Symmetry::Identity, 0, 0),
            placed("r-pentomino", Symmetry::Identity, 3 * x - 20, -12),
        ];
        parts.concat().into_iter().collect()
    });
    let patterns: Vec<LiveSet> = chases.chain(bursts).collect();
    let mut collisions = 0;
    for patterns in patterns.chunks(FIELDS) {
        let reports = follow(&mut fields, &Rule::LIFE, patterns, 480);
        let has_lost_ships = |index: usize| fields.fields[index].cells().len() < 14;
        collisions += (0..FIELDS)
            .filter(|&index| reports[index] == Report::Quiet && has_lost_ships(index))
            .count();
    }
    assert!(collisions > 0);
}

#[test]
fn ships_that_will_meet_beyond_the_board_outgrow_it() {
    let ships = [
        placed("glider", Symmetry::Identity, -190, 150),
        placed("glider", Symmetry::FlipLeftRight, 190, 150),
    ];
    let apart = [
        placed("glider", Symmetry::Identity, 190, 150),
        placed("glider", Symmetry::FlipLeftRight, -190, 150),
    ];
    let patterns = [ships, apart].map(|parts| parts.concat().into_iter().collect());
    let reports =
        follow(&mut SmallFields::new(Rule::LIFE.binary().unwrap()), &Rule::LIFE, &patterns, 2000);
    assert_eq!(reports, [Report::Outgrown, Report::Quiet]);
}
