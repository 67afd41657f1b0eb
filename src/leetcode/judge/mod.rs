//! Is a solution to LeetCode 289 right, and if not, why?
//!
//! A solution is given boards from the smallest up. The first that it fails is shrunk for as long
//! as it still fails, and the cause is then inferred from its answers to the rest.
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
mod diagnosis;
mod examine;
mod language;
mod outcome;
mod process;
mod program;
mod shrink;

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, Read};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::leetcode::board::{self, BoardError, size};
use crate::simulation::{Options, SimulationError};
use crate::text::{json, listed};
use answer::{Answer, Function, Solution};
use language::Builder;
use process::{Launch, Protocol};
use program::Program;

pub use language::{Language, ParseLanguageError, is_solution};
pub use outcome::Outcome;

type Board = Vec<Vec<i32>>;

const MAX_RANDOM_BOARDS: u64 = 100_000;
/// A harness writes an answer as one line, which must fit its limit.
const MAX_SIDE: usize = 100;
const MAX_SOURCE_BYTES: usize = 1 << 20;

/// Why a solution could not be judged.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum JudgeError {
    /// Neither the file's extension nor its function's signature tells its language.
    #[error("{0}: cannot tell which language this is")]
    UnknownLanguage(PathBuf),
    /// This file could not be read, or this program started.
    #[error("{0}: {1}")]
    Io(PathBuf, #[source] io::Error),
    /// The language's compiler or interpreter is not on the path.
    #[error("found no {programs} on the path")]
    NoTool {
        /// The programs that were looked for.
        programs: String,
        /// What to install.
        install: &'static str,
    },
    /// The file has these solutions, and none is in a class `Solution`.
    #[error("the file has more than one solution: {}", listed(.0, "and"))]
    Several(Vec<String>),
    /// The source is too long to be a solution.
    #[error("{0}: too large: the limit on a solution is 1 MiB")]
    TooLong(PathBuf),
    /// A board that was given is not a matrix of 0s and 1s.
    #[error(transparent)]
    NotABoard(#[from] BoardError),
    /// A board that was given has no cells, or too many.
    #[error("a board to judge has 1 to {MAX_SIDE} rows and columns")]
    BoardSize,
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
    own_boards: Vec<Board>,
    language: Option<Language>,
    time_limit: Duration,
    options: Options,
}

impl Default for Judge {
    fn default() -> Self {
        Self {
            random_boards: 500,
            seed: 289,
            own_boards: Vec::new(),
            language: None,
            time_limit: Duration::from_secs(2),
            options: Options::default(),
        }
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

    /// Adds a board to try. Once there is one, no others are tried, and a failure is not shrunk.
    #[must_use]
    pub fn board(mut self, board: Vec<Vec<i32>>) -> Self {
        self.own_boards.push(board);
        self
    }

    /// The language of a source file. Unless set, its extension or its signature tells.
    #[must_use]
    pub fn language(self, language: Language) -> Self {
        Self { language: Some(language), ..self }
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
    pub fn function(&self, mut solution: impl FnMut(&mut Board)) -> Result<Outcome, JudgeError> {
        let answer = |board: &Board| {
            let mut changed = board.clone();
            match catch_unwind(AssertUnwindSafe(|| solution(&mut changed))) {
                Ok(()) => Answer::Board(changed),
                Err(_) => Answer::Crash("it panicked".into()),
            }
        };
        self.examine(&mut Function(answer), &self.boards()?)
    }

    /// Judges a function that takes a board as JSON, and gives the next one as JSON or else says how
    /// it crashed. This suits a solution in another language.
    pub fn json_function(
        &self,
        mut solution: impl FnMut(&str) -> Result<String, String>,
    ) -> Result<Outcome, JudgeError> {
        let answer = |board: &Board| {
            solution(&json::line(board)).map_or_else(Answer::Crash, |line| Answer::parse(&line))
        };
        self.examine(&mut Function(answer), &self.boards()?)
    }

    /// Judges a source file, as LeetCode takes it or as a repository keeps it. Its language's
    /// compiler or interpreter must be on the path.
    pub fn file(&self, path: impl AsRef<Path>) -> Result<Outcome, JudgeError> {
        let path = path.as_ref();
        self.source(path, File::open(path).map_err(|error| JudgeError::Io(path.into(), error))?)
    }

    /// Judges the source in a stream, which messages call `name`.
    pub fn source(&self, name: impl AsRef<Path>, stream: impl Read) -> Result<Outcome, JudgeError> {
        let name = name.as_ref();
        let boards = self.boards()?;
        let mut bytes = Vec::new();
        let read = stream.take(MAX_SOURCE_BYTES as u64 + 1).read_to_end(&mut bytes);
        if read.map_err(|error| JudgeError::Io(name.into(), error))? > MAX_SOURCE_BYTES {
            return Err(JudgeError::TooLong(name.into()));
        }
        let (source, ..) = encoding_rs::UTF_8.decode(&bytes);
        let language = self
            .language
            .or_else(|| Language::of_path(name).or_else(|| Language::of_source(&source)));
        let language = language.ok_or_else(|| JudgeError::UnknownLanguage(name.into()))?;
        let mut builder = Builder::new(name, &source, language, &self.options)?;
        let mut program = Program::new(builder.build()?, self.time_limit, &self.options);
        self.examine(&mut program, &boards)
    }

    /// Judges a program that reads one board a line as JSON, and answers each with one line.
    /// Lines of other kinds are passed over.
    pub fn command(
        &self,
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
    ) -> Result<Outcome, JudgeError> {
        let launch = Launch::new(program, arguments, Protocol::Plain);
        self.examine(&mut Program::new(launch, self.time_limit, &self.options), &self.boards()?)
    }

    fn examine(
        &self,
        solution: &mut impl Solution,
        boards: &[Board],
    ) -> Result<Outcome, JudgeError> {
        examine::examine(solution, boards, !self.own_boards.is_empty())
    }

    fn boards(&self) -> Result<Vec<Board>, JudgeError> {
        for own in &self.own_boards {
            board::check(own)?;
            if <[usize; 2]>::from(size(own)).iter().any(|side| !(1..=MAX_SIDE).contains(side)) {
                return Err(JudgeError::BoardSize);
            }
        }
        match self.random_boards {
            _ if !self.own_boards.is_empty() => Ok(self.own_boards.clone()),
            count @ ..=MAX_RANDOM_BOARDS => Ok(boards::all(count, self.seed)),
            _ => Err(JudgeError::TooManyBoards),
        }
    }
}
