//! Where readers put their cells: the tree builder, or the sparse stepper's hash set.

use nom::branch::alt;
use nom::bytes::complete::is_a;
use nom::{IResult, Parser};

use super::error::{Cause, Fault, Parsed};
use super::limits::{self, Limit};
use crate::cells::{CellSetBuilder, LiveSet, Run};
use crate::geometry::Point;

pub(super) trait Sink {
    fn add(&mut self, run: Run) -> Result<(), Cause>;

    /// Adds a row drawn with `.` for dead cells and any of `live` for live ones.
    fn add_picture_row<'a>(&mut self, start: Point, row: &'a [u8], live: &[u8]) -> Parsed<'a, ()> {
        let mut rest = row;
        while !rest.is_empty() {
            let stretch: IResult<_, _> = alt((is_a("."), is_a(live))).parse(rest);
            let (after, stretch) = stretch.map_err(|_| Fault::unexpected(rest))?;
            if !stretch.starts_with(b".") {
                let column = |rest: &[u8]| (row.len() - rest.len()) as i64;
                let (Some(start), Some(_)) =
                    (start.offset(column(rest), 0), start.offset(column(after) - 1, 0))
                else {
                    return Err(Cause::TooLarge(Limit::Point).at(rest));
                };
                self.add(Run { start, length: stretch.len() as u64 })
                    .map_err(|cause| cause.at(rest))?;
            }
            rest = after;
        }
        Ok(())
    }
}

impl Sink for CellSetBuilder {
    fn add(&mut self, run: Run) -> Result<(), Cause> {
        self.add_run(run);
        if self.vast_runs() > limits::VAST_RUNS {
            Err(Cause::TooLarge(Limit::VastRuns))
        } else {
            Ok(())
        }
    }
}

impl Sink for LiveSet {
    fn add(&mut self, run: Run) -> Result<(), Cause> {
        if run.length.saturating_add(self.len() as u64) > limits::HASHED_CELLS {
            return Err(Cause::TooLarge(Limit::HashedCells));
        }
        for cell in run.points() {
            self.insert(cell);
        }
        Ok(())
    }
}
