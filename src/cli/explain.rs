//! `explain`: walk through one step of a board.

use life_sparse::board::{self, Explanation, Method};
use life_sparse::{Pattern, Rule, Topology};

use super::input::Source;
use super::messages::{Failure, counted, note};
use super::setup::Setup;
use super::{Result, Status, destination};

/// Nobody reads a longer explanation than this many cells make.
const MOST_CELLS: u64 = 250_000;

/// Walk through one step of a board, as a LeetCode 289 solution takes it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse explain '[[0,1,0],[0,0,1],[1,1,1],[0,0,0]]'
  life-sparse explain blinker --method markers")]
pub(super) struct Explain {
    #[command(flatten)]
    source: Source,

    /// The method to show
    #[arg(long, default_value = "two-bit")]
    method: MethodName,

    #[command(flatten)]
    setup: Setup,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum MethodName {
    Copy,
    Markers,
    TwoBit,
}

impl Explain {
    pub(super) fn execute(self) -> Result {
        let before = matrix(&self.setup.apply(&self.source.load()?.pattern)?)?;
        let (method, first_pass, second_pass) = match self.method {
            MethodName::Copy => {
                (Method::Copy, "", "After one pass, reading neighbours from a copy of the board")
            }
            MethodName::Markers => (
                Method::Markers,
                "After pass 1 (-1 is live to dead, 2 is dead to live; a neighbour counts if abs(value) is 1)",
                "After pass 2 (a value above 0 becomes 1, any other 0)",
            ),
            MethodName::TwoBit => (
                Method::TwoBit,
                "After pass 1 (bit 0 is now and bit 1 is next: count with & 1, set with |= 2)",
                "After pass 2 (>>= 1)",
            ),
        };
        let Explanation { verdicts, between, after, .. } =
            board::explain(&before, method).map_err(Failure::new)?;
        let mut text =
            table("Board", &before) + "row  column  now   live neighbours  rule             next\n";
        let state = |is_live: bool| if is_live { "live" } else { "dead" };
        for verdict in verdicts {
            let board::Verdict { row, column, neighbours, fate, .. } = verdict;
            let (now, next) = (state(before[row][column] == 1), state(fate.lives()));
            text +=
                &format!("{row:>3}  {column:>6}  {now}  {neighbours:>15}  {fate:<15}  {next}\n");
        }
        text.push('\n');
        text.extend(between.map(|between| table(first_pass, &between)));
        text += &table(second_pass, &after);
        destination::print(text.trim_end().to_owned() + "\n")?;
        Ok(Status::Done)
    }
}

fn table(heading: &str, board: &[Vec<i32>]) -> String {
    let row = |values: &Vec<i32>| {
        values.iter().map(|value| format!("{value:>3}")).collect::<String>() + "\n"
    };
    format!("{heading}:\n{}\n", board.iter().map(row).collect::<String>())
}

/// The pattern's grid; or, on the plane, its bounding box with room all round for births.
fn matrix(pattern: &Pattern) -> Result<Vec<Vec<i32>>> {
    let (topology, mut cells) = (pattern.topology(), pattern.cells().clone());
    let (rows, columns) = match (topology.height().zip(topology.width()), cells.bounds()) {
        _ if *pattern.rule() != Rule::LIFE => {
            return Err(Failure::new(format!("explain covers Life, not {}", pattern.rule()))
                .help("add --rule B3/S23"));
        }
        (Some((rows, columns)), _) if *topology == Topology::walled(rows, columns) => {
            (rows.into(), columns.into())
        }
        _ if !topology.is_plane() => {
            return Err(Failure::new(format!(
                "explain covers boards with walls, not a {topology}"
            ))
            .help("add --bounded MxN"));
        }
        (_, None) => (0, 0),
        (_, Some(bounds)) => {
            cells = cells.placed_at(1, 1);
            let [rows, columns] = [bounds.height, bounds.width]
                .map(|side| side.to_u64().unwrap_or(u64::MAX).saturating_add(2));
            note(format!(
                "the pattern has no walls, so it is shown on {} by {}",
                counted(rows, "row"),
                counted(columns, "column")
            ));
            (rows, columns)
        }
    };
    if rows.saturating_mul(columns.max(1)) > MOST_CELLS {
        return Err(Failure::new(format!("too large to explain: the limit is {MOST_CELLS} cells"))
            .help("pick a part with --bounded and --at"));
    }
    let mut board = vec![vec![0; columns as usize]; rows as usize];
    for cell in cells.points().map_err(Failure::new)? {
        board[cell.y as usize][cell.x as usize] = 1;
    }
    Ok(board)
}
