//! `run`: advance a pattern.

use std::path::{Path, PathBuf};

use life_sparse::analysis::{Comparison, Side};
use life_sparse::board::Marking;
use life_sparse::format::Format;
use life_sparse::{Count, Pattern, Simulation};

use crate::cli::shared::emit::Emit;
use crate::cli::shared::input::{Input, Reading, Source};
use crate::cli::shared::messages::Failure;
use crate::cli::shared::partial::{Resumable, quoted};
use crate::cli::shared::resources::{EngineChoice, Limits};
use crate::cli::shared::setup::Setup;
use crate::cli::shared::stop::{self, Reason, Response, Watch};
use crate::cli::shared::{Result, Status, destination, messages};

/// Advance a pattern and write the result
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse run glider.rle --gens 100
  life-sparse run gosper-glider-gun --gens 1e18 --json
  life-sparse run '[[1,1],[1,0]]' --expect '[[1,1],[1,1]]'
  life-sparse run acorn --gens 5206 -o acorn.life
  life-sparse run acorn --gens 5206 --expect acorn.life")]
pub(crate) struct Run {
    #[command(flatten)]
    source: Source,

    /// Generations to advance: 1000, 1_000, 1e9, 10^9 or 2^100
    #[arg(long, value_name = "N", default_value = "1", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Count,

    #[command(flatten)]
    emit: Emit,

    /// Print a summary as JSON in place of the pattern
    #[arg(long)]
    json: bool,

    /// Compare the result with this file, - or pattern: if they differ, show how and exit with
    /// status 1
    #[arg(long, value_name = "FILE")]
    expect: Option<PathBuf>,

    /// With --expect, accept the same shape anywhere
    #[arg(long, requires = "expect")]
    ignore_position: bool,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    engine: EngineChoice,

    #[command(flatten)]
    limits: Limits,
}

/// A run that is ready to go.
struct Job {
    simulation: Simulation,
    watch: Watch,
    /// The format to write, unless one was asked for.
    natural: Format,
    /// The input, if it is a board, whose wrong cells can be explained.
    board: Option<Pattern>,
    /// Present if there is an output file, beside which work can be saved.
    resumable: Option<Resumable>,
}

impl Run {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        self.emit.check()?;
        if self.output_file().is_some() {
            stop::respond(Response::Wait);
        }
        let expected = self.expected()?;
        let mut job = self.start()?;
        if let Err(failure) = job.watch.over(|| Ok(job.simulation.advance(&self.gens)?)) {
            let reason = failure.reason();
            let status = failure.report();
            if let Some(resumable) = job.resumable.as_ref().filter(|_| reason.is_some()) {
                stop::allow_saving();
                let reached = job.simulation.pattern();
                // The engine's memory may be needed for the file.
                drop(job.simulation);
                resumable.save(&reached, reason);
            }
            return Ok(status);
        }
        job.protect_result();
        self.finish(&job, expected)
    }

    fn output_file(&self) -> Option<&Path> {
        self.emit.file().filter(|path| !destination::is_stream(path))
    }

    fn expected(&self) -> Result<Option<Input>> {
        let Some(path) = &self.expect else { return Ok(None) };
        stop::stage("reading");
        if path == Path::new("-") && self.source.is_standard_input() {
            return Err(Failure::new("only one input can be standard input"));
        }
        let expected = Reading::default().open_unless_bundled(path.as_os_str())?.read()?;
        expected.keep_safe_from(self.emit.file()).map(|()| Some(expected))
    }

    /// The input is let go of here, so that a long run does not hold a second copy of the cells.
    fn start(&self) -> Result<Job> {
        let input = self.source.load(self.emit.file())?;
        let pattern = self.setup.apply(input.pattern())?;
        let watch = Watch::new(&pattern, &self.gens);
        let options = watch.options(self.engine.apply(self.limits.options(), &pattern));
        let resumable = self.output_file().map(|output| Resumable {
            output: output.into(),
            target: watch.target.clone(),
            flags: self.flags_to_resume(),
            memory: self.limits.memory,
            origin: input
                .origin
                .clone()
                .filter(|_| input.was_read_whole() && self.setup.changes_nothing()),
        });
        if resumable.is_some() {
            stop::respond(Response::LeaveToCommand);
        }
        let (simulation, natural) =
            (Simulation::with_options(&pattern, &options), input.document.natural_format(&pattern));
        let board = Some(pattern).filter(|_| self.expect.is_some() && !self.ignore_position);
        let board = board.filter(|pattern| pattern.topology().rectangle().is_some());
        Ok(Job { simulation, watch, natural, board, resumable })
    }

    /// The rule, grid and position are in the saved file, and the time limit has been used up.
    fn flags_to_resume(&self) -> Vec<String> {
        let flags = [
            self.emit.flag(),
            self.json.then(|| "--json".into()),
            self.expect.as_deref().map(|path| format!("--expect {}", quoted(path))),
            self.ignore_position.then(|| "--ignore-position".into()),
        ];
        flags.into_iter().flatten().chain(self.engine.flags()).collect()
    }

    fn explain(&self, job: &Job, expected: &Input, comparison: &Comparison) -> String {
        let marking = job.board.as_ref().filter(|_| !comparison.is_equal()).and_then(|board| {
            Marking::of_run(board, &self.gens, expected.pattern(), &self.limits.options())
        });
        match marking.filter(|_| expected.document.format == Format::Board) {
            Some(marking) => format!("different: {marking}"),
            None => comparison.report().coloured().to_string(),
        }
    }

    fn finish(&self, job: &Job, expected: Option<Input>) -> Result {
        let mut status = Status::Done;
        if let Some(expected) = expected {
            stop::stage("comparing");
            let result = job.simulation.pattern();
            let compare =
                if self.ignore_position { Comparison::ignoring_position } else { Comparison::new };
            let comparison = compare(expected.as_side(), Side::new("the result", &result));
            let report = self.explain(job, &expected, &comparison);
            status = Status::of(&comparison);
            if !self.json && !self.emit.is_asked_for() {
                return destination::print_styled(&report).map(|_| status);
            }
            messages::to_stderr(&report);
        }
        let wants_pattern =
            if self.emit.file().is_some() { status == Status::Done } else { !self.json };
        if wants_pattern
            && let Err(failure) = self.emit.emit(&job.simulation.pattern(), job.natural)
        {
            let Some(resumable) = job.resumable.as_ref().filter(|_| job.watch.has_advanced())
            else {
                return Err(failure);
            };
            stop::respond(Response::LeaveToCommand);
            let status = failure.report();
            resumable.save(&job.simulation.pattern(), None);
            return Ok(status);
        }
        if self.json {
            destination::print(job.simulation.to_json() + "\n")?;
        }
        Ok(status)
    }
}

impl Job {
    /// Has the supervisor save the result, if the program is stopped before it is written.
    fn protect_result(&self) {
        let Some(resumable) = self.resumable.clone() else { return };
        stop::allow_saving();
        let result = self.simulation.pattern();
        let has_advanced = self.watch.has_advanced();
        stop::stage("writing");
        stop::respond(Response::Finally(Box::new(move |reason| {
            // Saving is as slow as writing, so a limit is not overrun for a mere copy of the input.
            if has_advanced || reason == Reason::Signal {
                resumable.save(&result, Some(reason));
            }
        })));
    }
}
