//! `judge`: try a solution to LeetCode 289.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use life_sparse::board;
use life_sparse::judge::{self, JudgeError, Language};

use crate::cli::args::input::Reading;
use crate::cli::args::resources::Limits;
use crate::cli::args::values;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

const MAX_CELLS: u64 = 100 * 100;

/// Test a solution to LeetCode 289, and say why it is wrong; the code is run with no sandbox
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse judge solution.rs
  life-sparse judge solution.rs --boards 2000 --seed 7 --json
  life-sparse judge solution.rs --board '[[1,1],[1,0]]'
  life-sparse judge - --language rust < solution.rs
  life-sparse judge -- cat")]
pub(crate) struct Judge {
    /// A solution in Python, JavaScript, TypeScript, C, C++, C#, Java, Go or Rust; or - for
    /// standard input
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// A program that reads one board a line as JSON, and answers each with one line
    #[arg(last = true)]
    command: Vec<OsString>,

    /// The solution's language [default: from its extension, or its function's signature]
    #[arg(long, value_name = "L", conflicts_with = "command")]
    language: Option<Language>,

    /// Try only this board, given as itself or as a file; may be repeated
    #[arg(long, conflicts_with_all = ["boards", "seed"])]
    board: Vec<OsString>,

    /// Random boards to try, besides the small ones and the edge shapes
    #[arg(long, value_name = "N", default_value = "500", value_parser = values::small_count)]
    boards: u64,

    /// The seed of the random boards
    #[arg(long, value_name = "S", default_value_t = 289)]
    seed: u64,

    /// How long one board may take before that counts as a hang
    #[arg(long, value_name = "T", default_value = "2s", value_parser = values::duration)]
    time_limit: Duration,

    /// Print the outcome as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Judge {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        let mut judge = judge::Judge::default()
            .random_boards(self.boards)
            .seed(self.seed)
            .time_limit(self.time_limit)
            .within(&options);
        if let Some(language) = self.language {
            judge = judge.language(language);
        }
        for argument in &self.board {
            let input = Reading { from: None, rules: Default::default() }.load(argument)?;
            judge =
                judge.board(board::from_pattern(input.pattern(), MAX_CELLS).map_err(Failure::new)?);
        }
        stop::stage("judging");
        let file = self.file.unwrap_or_default();
        let outcome = match self.command.split_first() {
            Some((program, arguments)) => judge.command(program, arguments),
            None if file.as_os_str() == "-" => judge.source("<stdin>", std::io::stdin()),
            None => judge.file(file),
        };
        let outcome = outcome.map_err(refusal)?;
        stdout::print(if self.json { outcome.to_json() + "\n" } else { outcome.to_string() })?;
        Ok(if outcome.passed() { Status::Done } else { Status::Differs })
    }
}

fn refusal(error: JudgeError) -> Failure {
    let failure = Failure::new(&error);
    match error {
        JudgeError::Stopped(stop) => stop.into(),
        JudgeError::NotBuilt(said) | JudgeError::NotStarted(said) => failure.quoting(&said),
        JudgeError::UnknownLanguage(_) => {
            failure.help("name it with --language; `life-sparse judge -- COMMAND` serves any other")
        }
        JudgeError::NoTool { install, .. } => failure.help(format!("install {install}")),
        JudgeError::Several(_) => failure.help("put the one to judge in a class named Solution"),
        _ => failure,
    }
}
