//! One step of a board, in words and tables.

use std::collections::BTreeMap;

use super::{BoardError, Explanation, Fate, Method, NotABoard, Verdict, explain, to_pattern};
use crate::cells::LiveSet;
use crate::geometry::Point;
use crate::pattern::Pattern;
use crate::pattern::rule::PLACES;
use crate::pattern::topology::Topology;
use crate::text::counted;

const COLUMNS: &str = "row  column  now   live neighbours  rule             next\n";
const CELLS_A_LINE: usize = 8;

/// The text that `life-sparse explain` prints: each cell's verdict, and the board after each pass.
///
/// ```
/// use life_sparse::board::Walkthrough;
///
/// let text = Walkthrough::default().only_changes(true).of_live_cells(&"3o!".parse()?, 100)?;
/// assert!(text.contains("reproduction") && !text.contains("survival"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, Default)]
pub struct Walkthrough {
    only_changes: bool,
}

impl Walkthrough {
    /// Whether to list only the cells that are born or die.
    #[must_use]
    pub fn only_changes(self, only_changes: bool) -> Self {
        Self { only_changes }
    }

    /// Walks through a step of a board.
    pub fn of_board(self, board: &[Vec<i32>], method: Method) -> Result<String, BoardError> {
        let Explanation { verdicts, between, after } = explain(board, method)?;
        let [first_pass, last_pass] = headings(method);
        let mut sections = vec![table("Board", board)];
        if method == Method::Sparse {
            let pattern = to_pattern(board)?;
            let cells = LiveSet::try_from(pattern.cells()).unwrap_or_default();
            sections.push(self.sparse_step(&cells, pattern.topology()));
        } else {
            let line = |&Verdict { row, column, neighbours, fate }: &Verdict| {
                self.line(Point::new(column as i64, row as i64), neighbours, fate)
            };
            sections
                .push(COLUMNS.to_owned() + &verdicts.iter().filter_map(line).collect::<String>());
        }
        sections.extend(between.map(|between| table(first_pass, &between)));
        sections.push(table(last_pass, &after));
        Ok(sections.join("\n"))
    }

    /// Walks through a step of [`Method::Sparse`] with no matrix at all, as on an infinite board.
    /// The live cells may lie any distance apart, but there may be at most `most_cells`.
    pub fn of_live_cells(self, pattern: &Pattern, most_cells: u64) -> Result<String, NotABoard> {
        super::matrix::check_universe(pattern)?;
        let is_small = pattern.cells().population() <= most_cells.into();
        let cells = is_small.then(|| LiveSet::try_from(pattern.cells()).ok()).flatten();
        Ok(self.sparse_step(&cells.ok_or(NotABoard::TooLarge(most_cells))?, pattern.topology()))
    }

    fn sparse_step(self, cells: &LiveSet, grid: &Topology) -> String {
        let counts = neighbour_counts(cells);
        let fate = |cell: Point| Fate::of(cells.contains(cell), counts[&cell]);
        let lines = counts.iter().filter_map(|(&cell, &count)| self.line(cell, count, fate(cell)));
        let living = counts.keys().copied().filter(|&cell| fate(cell).lives());
        let (inside, outside): (Vec<_>, Vec<_>) = living.partition(|&cell| grid.contains(cell));
        let mut sections = vec![
            set("Keep only the live cells, as a set of (row, column)", &cells.points()),
            format!(
                "Each adds 1 to the count of its eight neighbours. That makes {} to look at,\n\
                 however large the board; every other cell stays dead.\n",
                counted(counts.len() as u64, "cell")
            ),
            COLUMNS.to_owned() + &lines.collect::<String>(),
        ];
        if !outside.is_empty() {
            sections.push(set("Born on an infinite board, but outside these walls", &outside));
        }
        sections.push(set("The next set: a count of 3, or of 2 in a cell that is live", &inside));
        sections.join("\n")
    }

    fn line(self, cell: Point, neighbours: usize, fate: Fate) -> Option<String> {
        let was_live = !matches!(fate, Fate::Reproduction | Fate::StaysDead);
        let [now, next] = [was_live, fate.lives()].map(|live| if live { "live" } else { "dead" });
        let Point { x: column, y: row } = cell;
        (now != next || !self.only_changes).then(|| {
            format!("{row:>3}  {column:>6}  {now}  {neighbours:>15}  {fate:<15}  {next}\n")
        })
    }
}

/// The live neighbours of each cell that is live or has any, in reading order.
fn neighbour_counts(cells: &LiveSet) -> BTreeMap<Point, usize> {
    let mut counts = BTreeMap::new();
    for cell in cells.points().into_iter() {
        for near in PLACES.into_iter().filter_map(|((dx, dy), _)| cell.offset(dx, dy)) {
            *counts.entry(near).or_default() += usize::from(near != cell);
        }
    }
    counts
}

fn set(heading: &str, cells: &[Point]) -> String {
    let line = |cells: &[Point]| {
        cells.iter().map(|cell| format!("  ({}, {})", cell.y, cell.x)).collect::<String>() + "\n"
    };
    let lines: String = cells.chunks(CELLS_A_LINE).map(line).collect();
    format!("{heading}:\n{}", if cells.is_empty() { "  none\n" } else { &lines })
}

fn headings(method: Method) -> [&'static str; 2] {
    match method {
        Method::Sparse => ["", "That set, as a board"],
        Method::Copy => ["", "After one pass, reading neighbours from a copy of the board"],
        Method::Markers => [
            "After pass 1 (-1 is live to dead, 2 is dead to live; a neighbour counts if abs(value) is 1)",
            "After pass 2 (a value above 0 becomes 1, any other 0)",
        ],
        Method::TwoBit => [
            "After pass 1 (bit 0 is now and bit 1 is next: count with & 1, set with |= 2)",
            "After pass 2 (>>= 1)",
        ],
    }
}

fn table(heading: &str, board: &[Vec<i32>]) -> String {
    let row = |values: &Vec<i32>| {
        values.iter().map(|value| format!("{value:>3}")).collect::<String>() + "\n"
    };
    format!("{heading}:\n{}", board.iter().map(row).collect::<String>())
}
