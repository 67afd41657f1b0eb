//! A comparison in words and small pictures.

use std::fmt;

use super::Comparison;
use crate::cells::CellSet;
use crate::diff::{Alignment, Relation};
use crate::geometry::{Bounds, Point};
use crate::text::counted;

const MAX_REGIONS: usize = 3;
/// With its margins, a region's picture is at most 80 characters wide.
const REGION_WIDTH: u32 = 36;
const REGION_HEIGHT: u32 = 12;
const MARGIN: u64 = 2;
const MAX_CELLS_LISTED: usize = 10;

/// What `life-sparse diff` prints: a line of verdict, and then the details. Use `Display`.
#[derive(Clone, Copy, Debug)]
pub struct Report<'a> {
    comparison: &'a Comparison,
    born: &'static str,
    died: &'static str,
}

impl<'a> Report<'a> {
    pub(super) fn new(comparison: &'a Comparison) -> Self {
        Self { comparison, born: "+", died: "-" }
    }

    /// Its first lines: the verdict, and any difference that is not in the cells.
    pub fn summary(&self) -> String {
        let setting = &self.comparison.setting;
        let mut lines = vec![self.verdict()];
        lines.extend(setting.differences.iter().map(ToString::to_string));
        lines.extend(setting.remarks.iter().map(|remark| format!("note: {remark}")));
        lines.join("\n")
    }

    /// The report with births in blue and deaths in yellow on a terminal.
    ///
    /// ```
    /// use life_sparse::analysis::{Comparison, Side};
    ///
    /// let (old, new) = ("o!".parse()?, "2o!".parse()?);
    /// let comparison = Comparison::new(Side::new("a", &old), Side::new("b", &new));
    /// assert!(comparison.report().coloured().to_string().contains("\x1b[34m+"));
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    #[must_use]
    pub fn coloured(self) -> Self {
        Self { born: "\x1b[1m\x1b[34m+\x1b[0m", died: "\x1b[1m\x1b[33m-\x1b[0m", ..self }
    }

    fn verdict(&self) -> String {
        let Comparison { diff, relation, moved, setting, .. } = self.comparison;
        let [before, after] = [diff.before(), diff.after()].map(CellSet::population);
        let cells = counted(&after, "cell");
        match (relation, moved) {
            (Relation::Identical, _) if !setting.differences.is_empty() => {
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
            (Relation::Different, _) => {
                let (shown, _) = self.comparison.shown();
                let [born, died] = [shown.born(), shown.died()].map(CellSet::population);
                let offset = self.comparison.shown_alignment().map(Alignment::offset);
                let moved = (offset
                    .filter(|offset| setting.has_positions && *offset != Default::default()))
                .map(|(dx, dy)| format!("moved by ({dx}, {dy}), "));
                let moved = moved.unwrap_or_default();
                let changed = diff
                    .has_states()
                    .then(|| format!(", {} changed state", shown.changed().population()));
                let changed = changed.unwrap_or_default();
                format!(
                    "different: {moved}{born} born, {died} died{changed} (population {before}, then {after})"
                )
            }
        }
    }

    fn write_regions(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Comparison { names: [old, new], .. } = self.comparison;
        let (diff, topology) = self.comparison.shown();
        let both = if diff.has_states() { "~ in another state   O the same" } else { "O in both" };
        writeln!(f, "{} only in {old}   {} only in {new}   {both}", self.died, self.born)?;
        let on_grid = |region: Bounds| region.overlap(&topology.extend(region.clone()));
        // The margins of a small board's regions would show the same rows again.
        let is_small =
            |board: &Bounds| *(&board.width).max(&board.height) <= u64::from(REGION_WIDTH).into();
        if let Some(board) =
            topology.rectangle().filter(|board| self.comparison.is_board && is_small(board))
        {
            return self.write_picture(&board, f);
        }
        let mut regions = diff.regions(REGION_WIDTH, REGION_HEIGHT);
        for region in regions.by_ref().take(MAX_REGIONS) {
            self.write_picture(&on_grid(region.padded(MARGIN)), f)?;
        }
        self.write_changed_states(f)?;
        if regions.next().is_some() {
            writeln!(
                f,
                "\nMore regions differ. `life-sparse diff A B -o FILE.png` draws them all."
            )?;
        }
        Ok(())
    }

    fn write_picture(&self, frame: &Bounds, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [left, top] = frame.first();
        let [right, bottom] = frame.last();
        if self.comparison.is_board {
            writeln!(f, "\nrows {top} to {bottom}, columns {left} to {right}")?
        } else {
            writeln!(f, "\nx {left} to {right}, y {top} to {bottom}")?
        }
        let local = |cells: &CellSet| cells.clipped(frame).translated(-&frame.x, -&frame.y);
        let (diff, _) = self.comparison.shown();
        let (before, after) = (local(diff.before()), local(diff.after()));
        let changed = local(diff.changed());
        let mark = |cell: Point| match (before.contains(cell), after.contains(cell)) {
            (false, true) => self.born,
            (true, false) => self.died,
            (true, true) if changed.contains(cell) => "~",
            (true, true) => "O",
            (false, false) => ".",
        };
        let [width, height] =
            [&frame.width, &frame.height].map(|side| side.to_u64().unwrap_or(0) as i64);
        for y in 0..height {
            let marks: Vec<&str> = (0..width).map(|x| mark(Point::new(x, y))).collect();
            writeln!(f, "{}", marks.join(" "))?;
        }
        Ok(())
    }

    fn write_changed_states(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (diff, _) = self.comparison.shown();
        for (cell, index) in diff.changed().points().into_iter().flatten().zip(0..=MAX_CELLS_LISTED)
        {
            let [then, now] = [&diff.before, &diff.after].map(|states| states.get(cell));
            match index {
                0 => writeln!(f, "\n({}, {}): state {then}, then {now}", cell.x, cell.y)?,
                MAX_CELLS_LISTED => writeln!(f, "and more")?,
                _ => writeln!(f, "({}, {}): state {then}, then {now}", cell.x, cell.y)?,
            }
        }
        Ok(())
    }

    fn write_board_cells(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Comparison { diff, names: [old, new], .. } = self.comparison;
        let changed = diff.born().union(diff.died());
        writeln!(f)?;
        for cell in changed.points().into_iter().flatten().take(MAX_CELLS_LISTED) {
            let now = u8::from(diff.after().contains(cell));
            writeln!(f, "row {}, column {}: {} in {old}, {now} in {new}", cell.y, cell.x, 1 - now)?;
        }
        let unlisted = changed.population().saturating_sub(&(MAX_CELLS_LISTED as u64).into());
        if unlisted.is_zero() { Ok(()) } else { writeln!(f, "and {unlisted} more") }
    }
}

impl fmt::Display for Report<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Comparison { relation, is_board, .. } = self.comparison;
        writeln!(f, "{}", self.summary())?;
        match relation {
            Relation::Identical => Ok(()),
            _ if *is_board => self.write_regions(f).and_then(|()| self.write_board_cells(f)),
            Relation::Different => self.write_regions(f),
            _ => Ok(()),
        }
    }
}
