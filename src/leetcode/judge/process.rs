//! One child process, spoken to in lines, that can neither block the judge nor outlive it.

use std::collections::VecDeque;
use std::ffi::OsString;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::PathBuf;
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::{Duration, Instant};

use super::language::Listing;
use super::{Board, JudgeError};
use crate::simulation::Options;
use crate::text::json;

/// What a harness puts before its own lines, to tell them from the solution's.
const MARK: &str = "@life-sparse ";
/// What a harness says in place of an answer, if the fault is this machine's.
const LACKS: &str = "lacks ";
/// What it says, before their names, if it finds more than one solution.
const SEVERAL: &str = "several ";
const MAX_LINE: u64 = 1 << 16;
const MAX_KEPT_LINE: usize = 400;
const TICK: Duration = Duration::from_millis(10);

/// How answers are told from other output.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Protocol {
    /// An answer is any line that starts as a matrix.
    Plain,
    /// A harness marks its lines, flushes them, and starts with one that says it is ready.
    Marked,
}

/// How to start a process.
pub(super) struct Launch {
    program: OsString,
    arguments: Vec<OsString>,
    pub(super) folder: Option<PathBuf>,
    pub(super) protocol: Protocol,
    /// The source that it was built from, if we built it.
    pub(super) listing: Option<Listing>,
}

impl Launch {
    pub(super) fn new(
        program: impl Into<OsString>,
        arguments: impl IntoIterator<Item = impl Into<OsString>>,
        protocol: Protocol,
    ) -> Self {
        let arguments = arguments.into_iter().map(Into::into).collect();
        Self { program: program.into(), arguments, folder: None, protocol, listing: None }
    }

    pub(super) fn with_listing(self, listing: Listing) -> Self {
        Self { listing: Some(listing), ..self }
    }
}

enum Line {
    Answer(String),
    Other(String),
}

pub(super) enum Event {
    Answer(String),
    Exit(ExitStatus),
    Silence,
}

pub(super) struct Process {
    child: Child,
    input: Option<Sender<String>>,
    lines: Receiver<Line>,
    /// The latest lines that were not answers.
    printed: VecDeque<String>,
    most_printed: usize,
    options: Options,
}

impl Process {
    pub(super) fn start(
        launch: &Launch,
        most_printed: usize,
        options: &Options,
    ) -> Result<Self, JudgeError> {
        let failed = |error| JudgeError::Io(launch.program.clone().into(), error);
        let mut command = Command::new(&launch.program);
        command.args(&launch.arguments).env("PYTHONUNBUFFERED", "1");
        if launch.protocol == Protocol::Marked {
            command.env("RUST_BACKTRACE", "0").env("DOTNET_CLI_TELEMETRY_OPTOUT", "1");
        }
        launch.folder.iter().for_each(|folder| _ = command.current_dir(folder));
        // A harness has one pipe for both streams, which keeps their lines in order.
        let (output, to_output) = io::pipe().map_err(failed)?;
        let errors = match launch.protocol {
            Protocol::Marked => to_output.try_clone().map_err(failed)?.into(),
            Protocol::Plain => Stdio::piped(),
        };
        command.stdin(Stdio::piped()).stdout(to_output).stderr(errors);
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        #[cfg(target_os = "linux")]
        end_with_this_thread(&mut command);
        let mut child = command.spawn().map_err(failed)?;
        let stdin = child.stdin.take();
        let errors = child.stderr.take();

        let (input, to_write) = mpsc::channel::<String>();
        let (sender, lines) = mpsc::sync_channel(256);
        let printed = VecDeque::new();
        let options = options.clone();
        let process = Self { child, input: Some(input), lines, printed, most_printed, options };
        if let Some(mut stdin) = stdin {
            let write =
                move || to_write.iter().try_for_each(|text| stdin.write_all(text.as_bytes()));
            thread::Builder::new().spawn(write).map_err(failed)?;
        }
        if let Some((errors, sender)) = errors.zip(Some(sender.clone())) {
            thread::Builder::new().spawn(move || forward(errors, None, &sender)).map_err(failed)?;
        }
        let protocol = Some(launch.protocol);
        thread::Builder::new().spawn(move || forward(output, protocol, &sender)).map_err(failed)?;
        Ok(process)
    }

    /// A process that has stopped reading is noticed by its silence, or its end.
    pub(super) fn send(&mut self, boards: &[Board]) {
        let lines = boards.iter().map(|board| json::line(board) + "\n").collect();
        let _ = self.input.as_ref().map(|input| input.send(lines));
    }

    pub(super) fn close_input(&mut self) {
        self.input = None;
    }

    pub(super) fn takes_input(&self) -> bool {
        self.input.is_some()
    }

    pub(super) fn take_printed(&mut self) -> Vec<String> {
        self.printed.drain(..).collect()
    }

    /// Waits for the next answer, or the end of the process, for at most this long.
    pub(super) fn next(&mut self, limit: Duration) -> Result<Event, JudgeError> {
        let started = Instant::now();
        loop {
            self.options.check()?;
            match self.lines.recv_timeout(TICK) {
                Ok(Line::Answer(answer)) => {
                    return if let Some(what) = answer.strip_prefix(LACKS) {
                        Err(JudgeError::Lacks(what.into()))
                    } else if let Some(names) = answer.strip_prefix(SEVERAL) {
                        Err(JudgeError::Several(names.split(' ').map(String::from).collect()))
                    } else {
                        Ok(Event::Answer(answer))
                    };
                }
                Ok(Line::Other(line)) => self.keep(&line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => match self.child.try_wait() {
                    Ok(Some(status)) => return Ok(Event::Exit(status)),
                    _ => thread::sleep(TICK / 10),
                },
            }
            if started.elapsed() > limit {
                // What it started may still hold its pipes open.
                return Ok(self
                    .child
                    .try_wait()
                    .ok()
                    .flatten()
                    .map_or(Event::Silence, Event::Exit));
            }
        }
    }

    fn keep(&mut self, line: &str) {
        if self.printed.len() == self.most_printed {
            self.printed.pop_front();
        }
        self.printed.push_back(line.chars().take(MAX_KEPT_LINE).collect());
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        #[cfg(unix)]
        {
            use rustix::process::{Pid, Signal, kill_process_group};
            let _ = kill_process_group(Pid::from_child(&self.child), Signal::KILL);
        }
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

/// Has the kernel kill the child if the judge is killed, and so cannot.
#[cfg(target_os = "linux")]
#[allow(unsafe_code)]
fn end_with_this_thread(command: &mut Command) {
    use rustix::process::{Signal, set_parent_process_death_signal};

    let ask = || Ok(set_parent_process_death_signal(Some(Signal::KILL))?);
    // SAFETY: between fork and exec this makes one system call, and takes no lock or memory.
    unsafe { std::os::unix::process::CommandExt::pre_exec(command, ask) };
}

/// Passes on the lines of a stream until either end closes. Without a protocol, none is an answer.
fn forward(stream: impl Read, protocol: Option<Protocol>, lines: &SyncSender<Line>) {
    let mut reader = BufReader::new(stream);
    let mut bytes = Vec::new();
    while reader.by_ref().take(MAX_LINE).read_until(b'\n', &mut bytes).is_ok_and(|read| read > 0) {
        let text = String::from_utf8_lossy(&bytes).trim_end().to_owned();
        bytes.clear();
        let line = match (protocol, text.strip_prefix(MARK)) {
            _ if text.is_empty() => continue,
            (Some(Protocol::Marked), Some(answer)) => Line::Answer(answer.into()),
            (Some(Protocol::Plain), _) if starts_as_matrix(&text) => Line::Answer(text),
            _ => Line::Other(text),
        };
        if lines.send(line).is_err() {
            return;
        }
    }
}

fn starts_as_matrix(line: &str) -> bool {
    let mut symbols = line.chars().filter(|symbol| !symbol.is_whitespace());
    matches!((symbols.next(), symbols.next()), (Some('['), Some('[' | ']')))
}
