//! `explain`: walk through one step of a board.

use life_sparse::board::{self, Method, NotABoard, Walkthrough};

use crate::cli::args::input::Source;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::args::values;
use crate::cli::output::messages::{Failure, note};
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;
use life_sparse::text::counted;

/// Nobody reads a longer explanation than this many cells make.
const MAX_CELLS: u64 = 250_000;

/// Walk through one step of a board, as a LeetCode 289 solution takes it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse explain '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life-sparse explain blinker --method markers --changes
  life-sparse explain glider --method sparse")]
pub(crate) struct Explain {
    #[command(flatten)]
    source: Source,

    /// The method to show; sparse is for the infinite board
    #[arg(long, default_value = "two-bit", value_parser = values::one_of(METHODS))]
    method: Method,

    /// List only the cells that change
    #[arg(long)]
    changes: bool,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

const METHODS: &[(&str, Method)] = &[
    ("copy", Method::Copy),
    ("markers", Method::Markers),
    ("two-bit", Method::TwoBit),
    ("sparse", Method::Sparse),
];

impl Explain {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce()?;
        let pattern = self.setup.apply(&self.source.load(None)?)?;
        stop::stage("explaining");
        let walkthrough = Walkthrough::default().only_changes(self.changes);
        if self.method == Method::Sparse && pattern.topology().is_plane() {
            stdout::print(walkthrough.of_live_cells(&pattern, MAX_CELLS).map_err(refusal)?)?;
            return Ok(Status::Done);
        }
        let board = board::from_pattern(&pattern, MAX_CELLS).map_err(refusal)?;
        if let Some(first_row) = board.first().filter(|_| pattern.topology().is_plane()) {
            let [rows, columns] = [(board.len(), "row"), (first_row.len(), "column")]
                .map(|(n, noun)| counted(n as u64, noun));
            note(format!("the pattern has no walls, so it is shown on {rows} by {columns}"));
        }
        stdout::print(walkthrough.of_board(&board, self.method).map_err(Failure::new)?)?;
        Ok(Status::Done)
    }
}

fn refusal(reason: NotABoard) -> Failure {
    let help = match reason {
        NotABoard::OtherRule(_) => "add --rule B3/S23",
        NotABoard::OtherGrid(_) => "add --bounded MxN",
        _ => "pick a part with --bounded and --at",
    };
    Failure::new(reason).help(help)
}
