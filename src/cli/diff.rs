//! `diff`: compare two patterns.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use life_sparse::render::Canvas;
use life_sparse::{CellSet, Coordinate, Count};
use serde::Serialize;

use super::comparison::{Comparison, Side};
use super::input::{self, Input};
use super::json::{self, Exact};
use super::messages::Failure;
use super::render::{Look, check_picture, save_still};
use super::{Result, Status, destination};

/// Compare two patterns, in any formats; exit with status 1 if cells, rule or grid differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse diff lwss mwss
  life-sparse run glider --gens 100 | life-sparse diff glider -
  life-sparse diff lwss mwss -o change.png")]
pub(super) struct Diff {
    #[arg(help = input::HELP)]
    old: OsString,

    /// The pattern to compare it with
    new: OsString,

    /// Count the same shape anywhere as equal
    #[arg(long)]
    ignore_position: bool,

    /// Print a summary as JSON
    #[arg(long)]
    json: bool,

    /// Also draw the difference, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    look: Look,
}

#[derive(Serialize)]
struct Summary {
    equal: bool,
    born: Exact<Count>,
    died: Exact<Count>,
    moved: Option<[Exact<Coordinate>; 2]>,
}

/// A picture shows the whole of patterns up to this size, and only the changes of larger ones.
const WIDEST_SHOWN_WHOLE: u64 = 120;

impl Diff {
    pub(super) fn execute(self) -> Result {
        if let Some(path) = &self.output {
            check_picture(path, &["png", "svg"])?;
        }
        let (old, new) = self.load()?;
        let comparison = Comparison::new(&Side::of(&old), &Side::of(&new), self.ignore_position);
        let (diff, status) = (&comparison.diff, comparison.status());
        if let Some(path) = &self.output {
            let around = |sets: [&CellSet; 2]| {
                sets.into_iter().filter_map(CellSet::bounds).reduce(|a, b| a.hull(&b))
            };
            let whole = around([diff.before(), diff.after()]);
            let is_large = whole
                .as_ref()
                .is_some_and(|all| *(&all.width).max(&all.height) > WIDEST_SHOWN_WHOLE.into());
            let changes = around([diff.born(), diff.died()])
                .filter(|_| is_large)
                .map(|changes| changes.padded(12));
            let topology = if changes.is_some() { Default::default() } else { comparison.topology };
            let canvas = Canvas::new(changes.or(whole), &topology, &self.look.style())?;
            save_still(
                path,
                &canvas.draw_diff(diff),
                &format!("From {} to {}", old.name, new.name),
            )?;
        }
        if self.json {
            json::print(&Summary {
                equal: status == Status::Done,
                born: Exact(diff.born().population()),
                died: Exact(diff.died().population()),
                moved: comparison.moved.map(|(dx, dy)| [Exact(dx), Exact(dy)]),
            })?;
        } else {
            destination::print_styled(&comparison.report())?;
        }
        Ok(status)
    }

    fn load(&self) -> Result<(Input, Input)> {
        // This is what git passes for the missing side of a file that was added or deleted.
        const ABSENT: &str = "/dev/null";
        let beside_nothing = |argument: &OsStr| -> Result<(Input, Input)> {
            let present = input::load(argument)?;
            let pattern = present.pattern.clone().with_cells(CellSet::default());
            Ok((Input { name: ABSENT.into(), pattern, format: present.format }, present))
        };
        match (&self.old, &self.new) {
            (old, new) if old == "-" && new == "-" => {
                Err(Failure::new("only one input can be standard input"))
            }
            (old, new) if old == ABSENT => beside_nothing(new),
            (old, new) if new == ABSENT => {
                beside_nothing(old).map(|(absent, present)| (present, absent))
            }
            (old, new) => Ok((input::load(old)?, input::load(new)?)),
        }
    }
}
