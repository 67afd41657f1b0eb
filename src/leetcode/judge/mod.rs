//! Is a solution to LeetCode 289 right, and if not, why?
//!
//! A solution is given boards from the smallest up. The first that it fails is shrunk for as long
//! as it still fails, and a few more boards then show whether the mistake is a classic one.
//!
//! A file or command is run as it is, with no sandbox.
//!
//! ```
//! use life_sparse::board::{self, Method, Mistake};
//! use life_sparse::judge::Judge;
//!
//! let judge = Judge::default().random_boards(20);
//! assert!(judge.function(|board| board::step(board, Method::Markers).unwrap())?.passed());
//!
//! let outcome = judge.function(|board| board::step(&mut board.clone(), Method::Copy).unwrap())?;
//! assert_eq!(outcome.mistake(), Some(Mistake::ReturnsNewBoard));
//! print!("{outcome}");
//! # Ok::<(), life_sparse::judge::JudgeError>(())
//! ```

mod answer;
mod boards;
mod examine;
mod language;
mod outcome;
mod process;
mod program;
mod shrink;

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::simulation::{Options, SimulationError};
use answer::Function;
use process::{Launch, Protocol};
use program::Program;

pub use language::is_solution;
pub use outcome::Outcome;

type Board = Vec<Vec<i32>>;

const MAX_RANDOM_BOARDS: u64 = 100_000;

/// Why a solution could not be judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// The file's extension is not that of a known language.
    #[error("{0}: expected a name ending in .py, .js, .cpp, .java, .go or .rs")]
    UnknownLanguage(PathBuf),
    /// This file could not be read, or this program started.
    #[error("{0}: {1}")]
    Io(PathBuf, #[source] io::Error),
    /// The language's compiler or interpreter is not on the path. These were looked for.
    #[error("found no {} on the path", .0.join(" or "))]
    NoTool(&'static [&'static str]),
    /// The solution could not be compiled or loaded. This is what its tools said.
    #[error("the solution could not be built")]
    NotBuilt(String),
    /// The command ended at once, as a shell does when it finds no such program, and said this.
    #[error("the command could not be started")]
    NotStarted(String),
    /// More random boards were asked for than the limit.
    #[error("too many boards: the limit is {MAX_RANDOM_BOARDS}")]
    TooManyBoards,
    /// The solution uses what is described, which LeetCode has and this machine does not.
    #[error("this machine lacks {0}")]
    Lacks(String),
    /// The judging was cancelled, or ran out of time.
    #[error(transparent)]
    Stopped(#[from] SimulationError),
}

/// Tries solutions on every board up to 3x4 and 4x3, on the edge shapes, and on random boards up
/// to 25x25.
#[derive(Clone, Debug)]
pub struct Judge {
    random_boards: u64,
    seed: u64,
    time_limit: Duration,
    options: Options,
}

impl Default for Judge {
    fn default() -> Self {
        let time_limit = Duration::from_secs(2);
        Self { random_boards: 500, seed: 289, time_limit, options: Options::default() }
    }
}

impl Judge {
    /// How many random boards to try; 500 unless set, and at most 100,000.
    #[must_use]
    pub fn random_boards(self, random_boards: u64) -> Self {
        Self { random_boards, ..self }
    }

    /// The seed of the random boards; 289 unless set.
    #[must_use]
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// How long a program may take over one board; 2 s unless set. Starting may take longer.
    #[must_use]
    pub fn time_limit(self, time_limit: Duration) -> Self {
        Self { time_limit, ..self }
    }

    /// The deadline and monitor that can stop a program, and its judging.
    #[must_use]
    pub fn within(self, options: &Options) -> Self {
        Self { options: options.clone(), ..self }
    }

    /// Judges a function that steps a board in place. A panic counts as a crash.
    pub fn function(&self, solution: impl FnMut(&mut Board)) -> Result<Outcome, JudgeError> {
        examine::examine(&mut Function(solution), &self.boards()?)
    }

    /// Judges a source file as LeetCode takes it, in the language of its extension: Python,
    /// JavaScript, C++, Java, Go or Rust. The compiler or interpreter must be on the path.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Outcome, JudgeError> {
        let boards = self.boards()?;
        let folder =
            tempfile::tempdir().map_err(|error| JudgeError::Io(std::env::temp_dir(), error))?;
        let launch = language::build(path.as_ref(), folder.path(), &self.options)?;
        examine::examine(&mut Program::new(launch, self.time_limit, &self.options), &boards)
    }

    /// Judges a program that reads one board a line as JSON, and answers each with one line.
    /// Lines of other kinds are passed over.
    pub fn command(
        &self,
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Outcome, JudgeError> {
        let launch = Launch::new(program, arguments, Protocol::Plain);
        examine::examine(&mut Program::new(launch, self.time_limit, &self.options), &self.boards()?)
    }

    fn boards(&self) -> Result<Vec<Board>, JudgeError> {
        match self.random_boards {
            count @ ..=MAX_RANDOM_BOARDS => Ok(boards::all(count, self.seed)),
            _ => Err(JudgeError::TooManyBoards),
        }
    }
}
