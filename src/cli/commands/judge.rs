//! `judge`: try a solution to LeetCode 289.

use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use life_sparse::judge::{self, JudgeError};

use crate::cli::args::resources::Limits;
use crate::cli::args::values;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

/// Test a solution to LeetCode 289, and say why it is wrong; the code is run with no sandbox
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse judge solution.rs
  life-sparse judge solution.rs --boards 2000 --seed 7 --json
  life-sparse judge -- cat")]
pub(crate) struct Judge {
    /// A solution as LeetCode takes it: .py, .js, .cpp, .java, .go or .rs
    #[arg(required_unless_present = "command", conflicts_with = "command")]
    file: Option<PathBuf>,

    /// A program that reads one board a line as JSON, and answers each with one line
    #[arg(last = true)]
    command: Vec<OsString>,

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
        stop::stage("judging");
        let judge = judge::Judge::default()
            .random_boards(self.boards)
            .seed(self.seed)
            .time_limit(self.time_limit)
            .within(&options);
        let outcome = match self.command.split_first() {
            Some((program, arguments)) => judge.command(program, arguments),
            None => judge.file(self.file.unwrap_or_default()),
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
            failure.help("`life-sparse judge -- COMMAND` serves any other language")
        }
        JudgeError::NoTool(_) => failure.help("install it, or add its folder to PATH"),
        _ => failure,
    }
}
