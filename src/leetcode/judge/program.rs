//! A solution that is another process.
//!
//! It is started once and is started again only after a crash or a
//! hang. A command that holds its answers back, in a buffer or until its input ends, is instead
//! given a whole batch of boards and then the end of its input.

use std::process::ExitStatus;
use std::time::Duration;

use super::answer::{Answer, Reply, Solution, Until};
use super::process::{Event, Launch, Process, Protocol};
use super::{Board, JudgeError};
use crate::simulation::Options;

/// The lines that are kept, which hold a long stack trace, and those of them that are shown.
const MAX_KEPT: usize = 1200;
const MAX_SHOWN: usize = 20;
/// A harness is sent this many boards at a time.
const AHEAD: usize = 64;
/// Starting may take this many times as long as a board.
const START_LIMITS: u32 = 3;
/// A command that has not answered by now is taken to be holding its answers back.
const PROMPT: Duration = Duration::from_millis(700);
/// How long to wait for lines that may be on their way.
const MOMENT: Duration = Duration::from_millis(30);
/// The exit statuses with which a shell says that it could not run a program.
const NOT_RUNNABLE: [i32; 2] = [126, 127];

pub(super) struct Program {
    launch: Launch,
    time_limit: Duration,
    options: Options,
    process: Option<Process>,
    has_answered: bool,
    needs_batches: bool,
}

impl Program {
    pub(super) fn new(launch: Launch, time_limit: Duration, options: &Options) -> Self {
        let options = options.clone();
        Self {
            launch,
            time_limit,
            options,
            process: None,
            has_answered: false,
            needs_batches: false,
        }
    }

    fn start_limit(&self) -> Duration {
        self.time_limit.saturating_mul(START_LIMITS)
    }

    fn start(&self) -> Result<Process, JudgeError> {
        let mut process = Process::start(&self.launch, MAX_KEPT, &self.options)?;
        if self.launch.protocol == Protocol::Marked {
            let event = process.next(self.start_limit().max(Duration::from_secs(8)))?;
            let printed = process.take_printed().join("\n");
            match event {
                Event::Answer(_) => {}
                Event::Exit(_) => {
                    let listing = self.launch.listing.as_ref();
                    let errors = listing.map(|listing| listing.build_errors(&printed));
                    return Err(JudgeError::NotBuilt(errors.unwrap_or(printed)));
                }
                Event::Silence => {
                    return Err(JudgeError::NotBuilt("it never finished loading".into()));
                }
            }
        }
        Ok(process)
    }

    /// The replies of one process.
    fn converse(&mut self, boards: &[Board], until: Until) -> Result<Vec<Reply>, JudgeError> {
        let mut is_starting = self.process.is_none() && self.launch.protocol == Protocol::Plain;
        let mut process = self.process.take().map_or_else(|| self.start(), Ok)?;
        let ahead = if self.launch.protocol == Protocol::Marked { AHEAD } else { 1 };
        let mut replies = Vec::new();
        for (index, board) in boards.iter().enumerate() {
            if index % ahead == 0 {
                process.send(&boards[index..boards.len().min(index + ahead)]);
            }
            let event = if std::mem::take(&mut is_starting) {
                self.first_event(&mut process, &boards[index + 1..])?
            } else {
                process.next(self.time_limit)?
            };
            let answer = self.interpret(event, &mut process)?;
            let is_last = answer.is_halt() || until(board, &answer);
            let answer = if is_last && !answer.is_halt() && self.says_more(&mut process)? {
                Answer::Twice
            } else {
                answer
            };
            replies.push(Reply { answer, printed: self.shown(process.take_printed()) });
            if is_last {
                break;
            }
        }
        let mut is_usable =
            replies.last().is_none_or(|reply| matches!(reply.answer, Answer::Board(_)));
        for _unwanted in replies.len()..boards.len().min(replies.len().next_multiple_of(ahead)) {
            is_usable = is_usable && matches!(process.next(self.time_limit)?, Event::Answer(_));
            process.take_printed();
        }
        self.process = Some(process).filter(|process| is_usable && process.takes_input());
        Ok(replies)
    }

    fn shown(&self, mut printed: Vec<String>) -> Vec<String> {
        if let Some(listing) = &self.launch.listing {
            printed = listing.printed(&printed);
        }
        printed.split_off(printed.len().saturating_sub(MAX_SHOWN))
    }

    /// Waits for a command's first answer, and sends it the rest of the boards if it needs them.
    fn first_event(&mut self, process: &mut Process, rest: &[Board]) -> Result<Event, JudgeError> {
        if !self.needs_batches {
            match process.next(if self.has_answered { self.start_limit() } else { PROMPT })? {
                Event::Silence if !self.has_answered => self.needs_batches = true,
                event => return Ok(event),
            }
        }
        process.send(rest);
        process.close_input();
        process.next(self.start_limit())
    }

    fn interpret(&mut self, event: Event, process: &mut Process) -> Result<Answer, JudgeError> {
        let is_not_runnable =
            |status: ExitStatus| status.code().is_some_and(|code| NOT_RUNNABLE.contains(&code));
        match event {
            Event::Answer(line) => {
                self.has_answered = true;
                Ok(Answer::parse(&line))
            }
            Event::Exit(status) if !self.has_answered && is_not_runnable(status) => {
                Err(JudgeError::NotStarted(process.take_printed().join("\n")))
            }
            Event::Exit(status) => Ok(Answer::Crash(format!("it ended with no answer ({status})"))),
            Event::Silence => Ok(Answer::Hang(self.time_limit)),
        }
    }

    /// Whether a command that has been sent nothing more prints another answer.
    fn says_more(&self, process: &mut Process) -> Result<bool, JudgeError> {
        let could = self.launch.protocol == Protocol::Plain && process.takes_input();
        Ok(could && matches!(process.next(MOMENT)?, Event::Answer(_)))
    }

    /// Answers that were held back are lost in a crash or hang, which so seems to come too early.
    /// This finds its board, by running the rest in smaller and smaller batches.
    fn in_batches(
        &mut self,
        boards: &[Board],
        until: Until,
        batch: usize,
    ) -> Result<Vec<Reply>, JudgeError> {
        let mut replies = Vec::new();
        for part in boards.chunks(batch.max(1)) {
            let mut found = self.converse(part, until)?;
            let has_halted = found.last().is_some_and(|reply| reply.answer.is_halt());
            if self.needs_batches && has_halted && found.len() < part.len() {
                let rest = &part[found.len() - 1..];
                let mut again = self.converse(&rest[..1], until)?;
                if !ends_early(rest, &again, until) {
                    again.extend(self.in_batches(&rest[1..], until, rest.len() / 16)?);
                }
                // If smaller batches all pass, the halt depends on what came before, and stands.
                if ends_early(rest, &again, until) {
                    found.pop();
                    found.extend(again);
                }
            }
            let is_last = ends_early(part, &found, until);
            replies.extend(found);
            if is_last {
                break;
            }
        }
        Ok(replies)
    }
}

fn ends_early(boards: &[Board], replies: &[Reply], until: Until) -> bool {
    let last = boards.iter().zip(replies).next_back();
    last.is_some_and(|(board, reply)| reply.answer.is_halt() || until(board, &reply.answer))
}

impl Solution for Program {
    fn replies(&mut self, boards: &[Board], until: Until) -> Result<Vec<Reply>, JudgeError> {
        self.in_batches(boards, until, boards.len())
    }

    /// A command is started only as often as it must be.
    fn restart(&mut self) -> bool {
        let is_ours = self.launch.protocol == Protocol::Marked;
        self.process.take_if(|_| is_ours);
        is_ours
    }
}
