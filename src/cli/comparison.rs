//! Comparing two patterns and putting the outcome into words, for `diff` and `--expect`.

use clap::builder::styling::{AnsiColor, Style};
use life_sparse::analysis::{Diff, Relation};
use life_sparse::format::Format;
use life_sparse::{Bounds, CellSet, Coordinate, Pattern, Point, Topology};

use super::Status;
use super::input::Input;
use super::messages::counted;

const BORN: Style = AnsiColor::Blue.on_default().bold();
const DIED: Style = AnsiColor::Yellow.on_default().bold();
const MOST_REGIONS: usize = 3;
/// With its margins, a region's picture is at most 80 characters wide.
const REGION: (u32, u32) = (36, 12);
const MOST_BOARD_CELLS: usize = 10;

pub(super) struct Side<'a> {
    pub(super) name: &'a str,
    pub(super) pattern: &'a Pattern,
    /// `None` if it never was a file, and so has lost nothing.
    pub(super) format: Option<Format>,
}

impl<'a> Side<'a> {
    pub(super) fn of(input: &'a Input) -> Self {
        Self { name: &input.name, pattern: &input.pattern, format: Some(input.format) }
    }
}

pub(super) struct Comparison {
    pub(super) diff: Diff,
    pub(super) relation: Relation,
    /// How far the shape moved, even if that is being ignored.
    pub(super) moved: Option<(Coordinate, Coordinate)>,
    /// The grid that both are on; otherwise the plane.
    pub(super) topology: Topology,
    names: [String; 2],
    is_board: bool,
    /// Differences besides the cells that count.
    objections: Vec<String>,
    /// Differences that do not count, and what could not be compared.
    remarks: Vec<String>,
}

impl Comparison {
    pub(super) fn new(old: &Side, new: &Side, ignore_position: bool) -> Self {
        let (a, b) = (old.pattern, new.pattern);
        let (mut objections, mut remarks) = (Vec::new(), Vec::new());
        let formats = if old.format == new.format { [None; 2] } else { [old.format, new.format] };
        let mut both_keep = |what: &str, keeps: &dyn Fn(Format) -> bool| {
            let lacking = formats.into_iter().flatten().find(|&format| !keeps(format));
            remarks.extend(lacking.map(|format| format!("{what} not compared: {format} has none")));
            lacking.is_none()
        };
        let grid = *[a.topology(), b.topology()]
            .into_iter()
            .find(|grid| !grid.is_plane())
            .unwrap_or(a.topology());
        let keeps_position = both_keep("position", &|format| {
            format == Format::Board || format.keeps_position(&grid)
        });
        if both_keep("rule", &Format::keeps_rule) && a.rule() != b.rule() {
            objections.push(format!("the rule differs: {}, then {}", a.rule(), b.rule()));
        }
        if both_keep("grid", &|format| format.keeps_grid(&Topology::walled(1, 1)))
            && a.topology() != b.topology()
        {
            let [then, now] = [a, b].map(|pattern| match pattern.topology().suffix() {
                Some(suffix) => format!("{} ({suffix})", pattern.topology()),
                None => pattern.topology().to_string(),
            });
            objections.push(format!("the grid differs: {then}, then {now}"));
        }
        let files_keep = |keeps: fn(Format) -> bool| {
            [old.format, new.format].iter().all(|format| format.is_none_or(keeps))
        };
        if a.generation() != b.generation() && files_keep(Format::keeps_rule) {
            remarks.push(format!(
                "the generation differs: {}, then {}",
                a.generation(),
                b.generation()
            ));
        }
        if a.metadata() != b.metadata()
            && files_keep(|format| format.keeps_rule() || format == Format::Plaintext)
        {
            remarks.push("the name, author or comments differ".into());
        }

        let onto_old = a.cells().bounds().filter(|_| ignore_position || !keeps_position);
        let cells =
            onto_old.map_or_else(|| b.cells().clone(), |old| b.cells().placed_at(old.x, old.y));
        let diff = Diff::new(a.cells(), &cells);
        let relation = diff.relation();
        let same_shape = matches!(relation, Relation::Identical | Relation::Moved(..));
        let moved = (a.cells().bounds().zip(b.cells().bounds()))
            .filter(|(old, new)| keeps_position && same_shape && old != new)
            .map(|(old, new)| (&new.x - &old.x, &new.y - &old.y));
        Self {
            diff,
            relation,
            moved,
            topology: if a.topology() == b.topology() { grid } else { Topology::PLANE },
            names: if old.name == new.name {
                ["the first", "the second"]
            } else {
                [old.name, new.name]
            }
            .map(Into::into),
            is_board: !ignore_position && [old.format, new.format].contains(&Some(Format::Board)),
            objections,
            remarks,
        }
    }

    pub(super) fn status(&self) -> Status {
        let is_equal = self.relation == Relation::Identical && self.objections.is_empty();
        if is_equal { Status::Done } else { Status::Differs }
    }

    /// The verdict on one line, then the details.
    pub(super) fn report(&self) -> String {
        let [before, after] = [self.diff.before(), self.diff.after()].map(CellSet::population);
        let (cells, [old, new]) = (counted(&after, "cell"), &self.names);
        let mut lines = vec![match (&self.relation, &self.moved) {
            (Relation::Identical, _) if !self.objections.is_empty() => {
                format!("different, though the {cells} match")
            }
            (Relation::Identical, Some((dx, dy))) => {
                format!("identical but for position: {cells}, moved by ({dx}, {dy})")
            }
            (Relation::Identical, None) => format!("identical: {cells}"),
            (Relation::Moved(dx, dy), _) => {
                format!("moved: the same shape of {cells}, moved by ({dx}, {dy})")
            }
            (Relation::Turned(symmetry), _) => {
                format!("turned: the same shape of {cells}, {symmetry}")
            }
            _ => format!(
                "different: {} born, {} died (population {before}, then {after})",
                self.diff.born().population(),
                self.diff.died().population()
            ),
        }];
        lines.extend(self.objections.iter().cloned());
        lines.extend(self.remarks.iter().map(|remark| format!("note: {remark}")));
        if self.relation == Relation::Different
            || (self.is_board && self.relation != Relation::Identical)
        {
            lines.push(format!(
                "{DIED}-{DIED:#} only in {old}   {BORN}+{BORN:#} only in {new}   O in both"
            ));
            self.draw_regions(&mut lines);
            if self.is_board {
                self.list_cells(&mut lines);
            }
        }
        lines.join("\n") + "\n"
    }

    fn draw_regions(&self, lines: &mut Vec<String>) {
        let mut regions = self.diff.regions(REGION.0, REGION.1);
        for region in regions.by_ref().take(MOST_REGIONS) {
            let frame = region.padded(2);
            let local = |cells: &CellSet| cells.clipped(&frame).translated(-&frame.x, -&frame.y);
            let (before, after) = (local(self.diff.before()), local(self.diff.after()));
            let visible =
                |start: &Coordinate, length: Option<u64>, side: Option<u32>| -> Vec<i64> {
                    let on_grid = |&i: &i64| {
                        side.is_none_or(|side| {
                            (0.0..side.into()).contains(&(start.to_f64() + i as f64))
                        })
                    };
                    (0..length.unwrap_or(0) as i64).filter(on_grid).collect()
                };
            let columns = visible(&frame.x, frame.width.to_u64(), self.topology.width());
            let rows = visible(&frame.y, frame.height.to_u64(), self.topology.height());
            lines.push(self.heading(&frame, &columns, &rows));
            let mark = |cell: Point| match (before.contains(cell), after.contains(cell)) {
                (false, true) => format!("{BORN}+{BORN:#}"),
                (true, false) => format!("{DIED}-{DIED:#}"),
                (true, true) => "O".into(),
                (false, false) => ".".into(),
            };
            let row = |&y: &i64| {
                columns.iter().map(|&x| mark(Point::new(x, y))).collect::<Vec<_>>().join(" ")
            };
            lines.extend(rows.iter().map(row));
        }
        if regions.next().is_some() {
            lines.push(
                "\nMore regions differ. `life-sparse diff A B -o FILE.png` draws them all.".into(),
            );
        }
    }

    fn heading(&self, frame: &Bounds, columns: &[i64], rows: &[i64]) -> String {
        let range = |start: &Coordinate, offsets: &[i64]| {
            let [first, last] =
                [offsets.first(), offsets.last()].map(|i| start + &i.copied().unwrap_or(0).into());
            format!("{first} to {last}")
        };
        let (across, down) = (range(&frame.x, columns), range(&frame.y, rows));
        if self.is_board {
            format!("\nrows {down}, columns {across}")
        } else {
            format!("\nx {across}, y {down}")
        }
    }

    fn list_cells(&self, lines: &mut Vec<String>) {
        let (changed, [old, new]) = (self.diff.born().union(self.diff.died()), &self.names);
        lines.push(String::new());
        for cell in changed.points().into_iter().flatten().take(MOST_BOARD_CELLS) {
            let now = u8::from(self.diff.after().contains(cell));
            lines.push(format!(
                "row {}, column {}: {} in {old}, {now} in {new}",
                cell.y,
                cell.x,
                1 - now
            ));
        }
        let unlisted = changed.population().saturating_sub(&(MOST_BOARD_CELLS as u64).into());
        if !unlisted.is_zero() {
            lines.push(format!("and {unlisted} more"));
        }
    }
}
