//! `run`: advance a pattern.

use std::path::{Path, PathBuf};

use life_sparse::analysis::{Comparison, Side};
use life_sparse::board::{self, Marking};
use life_sparse::format::{Format, Reader};
use life_sparse::input::Input;
use life_sparse::{Count, Options, Pattern, Simulation};

use crate::cli::args::input::{self, Loaded, Source};
use crate::cli::args::resources::{EngineChoice, Limits};
use crate::cli::args::setup::Setup;
use crate::cli::output::emit::{Emit, Output};
use crate::cli::output::messages::{self, Failure};
use crate::cli::output::partial::{Resumable, quoted};
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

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

/// What `--expect` names.
enum Expected {
    Pattern(Box<Loaded>),
    /// A matrix that has other values than 0 and 1, and the error that reading it as a pattern gave.
    Answer(Vec<Vec<i32>>, Failure),
}

impl Run {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        if self.json && self.emit.flag().is_some() && self.emit.file().is_none() {
            return Err(Failure::new(
                "--json prints a summary in place of the pattern, so --to has no effect",
            )
            .help("add -o FILE to have both"));
        }
        let mut output = self.emit.open(&options)?;
        let expected = self.expected(&mut output)?;
        let input = self.source.load(output.file.as_mut())?;
        let start = self.setup.apply(&input)?;
        let natural = input.document.natural_format(&start);
        let first = start.generation().clone();
        let target = &first + &self.gens;
        output.check(&start.clone().with_generation(&target), natural)?;
        let origin =
            input.origin.filter(|origin| origin.is_whole() && self.setup.changes_nothing());
        let resumable =
            output.file.as_ref().filter(|file| !file.is_stream()).map(|file| Resumable {
                output: file.path().into(),
                target,
                flags: self.flags_to_resume(&start),
                memory: self.limits.memory,
                origin,
            });

        stop::running(&start, &self.gens, true);
        stop::will_save(resumable.is_some());
        let mut simulation = Simulation::with_options(&start, &self.engine.apply(&options, &start));
        // A long run does not hold a second copy of the cells, unless it has a board to explain.
        drop(input.document);
        let board = Some(start)
            .filter(|start| expected.is_some() && start.topology().rectangle().is_some());
        let advanced = simulation.advance(&self.gens).map_err(Failure::from);
        let summary = (self.json && advanced.is_ok()).then(|| simulation.to_json() + "\n");
        if let Some(summary) =
            summary.as_ref().filter(|_| expected.is_none() && output.file.is_none())
        {
            return stdout::print(summary).map(|_| Status::Done);
        }
        if resumable.is_none() {
            advanced.clone()?;
            stop::stage("writing");
        }
        let result = simulation.pattern();
        // The engine's memory may be needed for the file.
        drop(simulation);

        let finish = || {
            let status = self.compare(expected, &result, board.as_ref(), &options)?;
            let is_wanted = match output.file {
                Some(_) => status == Status::Done,
                None => !self.json && (self.expect.is_none() || self.emit.is_asked_for()),
            };
            if is_wanted {
                output.emit(&result, natural)?;
            }
            Ok(status)
        };
        match (advanced.and_then(|()| finish()), resumable) {
            (Ok(status), _) => summary.map_or(Ok(true), stdout::print).map(|_| status),
            (Err(failure), Some(resumable)) => {
                let stop = failure.stop();
                let status = failure.report();
                if stop.is_some() || *result.generation() > first {
                    resumable.save(&result, stop);
                }
                Ok(status)
            }
            (Err(failure), None) => Err(failure),
        }
    }

    /// A file that is missing is not made up for by a bundled pattern.
    fn expected(&self, output: &mut Output) -> Result<Option<Expected>> {
        let Some(path) = &self.expect else { return Ok(None) };
        self.source.check_beside(path.as_os_str())?;
        let input = match Input::find(path) {
            input @ (Input::Standard | Input::Inline(_)) => input,
            _ => Input::File(path),
        };
        let name = input::start_reading(input, path.as_os_str());
        let bytes = input.bytes().map_err(|error| input::refusal(input, &name, error))?;
        let bytes = bytes.unwrap_or_default();
        let rules = self.source.reading.rules.for_input(input);
        Ok(Some(match Reader::default().rules(rules.clone()).only_one().read(&bytes) {
            Ok(document) => {
                input::pass_on(&name, &document.warnings);
                let expected = Loaded { name, origin: input.origin(&document), document, rules };
                expected.keep_safe_from(output.file.as_mut());
                Expected::Pattern(expected.into())
            }
            Err(error) => {
                let failure = Failure::in_file(&name, &error);
                Expected::Answer(board::parse_answer(&bytes).ok_or(failure.clone())?, failure)
            }
        }))
    }

    /// The rule, grid and position are in the saved file, and the time limit has been used up.
    fn flags_to_resume(&self, start: &Pattern) -> Vec<String> {
        let rule_folder =
            start.rule().file().and_then(|file| Some(Path::new(".").join(file.parent()?)));
        let flags = [
            rule_folder.map(|folder| format!("--rules {}", quoted(&folder))),
            self.emit.flag(),
            self.json.then(|| "--json".into()),
            self.expect.as_deref().map(|path| format!("--expect {}", quoted(path))),
            self.ignore_position.then(|| "--ignore-position".into()),
        ];
        flags.into_iter().flatten().chain(self.engine.flags()).collect()
    }

    /// Shows how the result stands to `--expect`. A wrong board is explained cell by cell.
    fn compare(
        &self,
        expected: Option<Expected>,
        result: &Pattern,
        board: Option<&Pattern>,
        options: &Options,
    ) -> Result {
        let Some(expected) = expected else { return Ok(Status::Done) };
        stop::engine_stage("comparing");
        let board = board.filter(|_| !self.ignore_position);
        let (status, report) = match expected {
            Expected::Answer(answer, failure) => {
                let mark = |board| Marking::of_last_step(board, &self.gens, &answer, options);
                (Status::Differs, format!("different: {}", board.and_then(mark).ok_or(failure)?))
            }
            Expected::Pattern(expected) => {
                let answer = Some(expected.pattern().clone())
                    .filter(|_| expected.document.format == Format::Board);
                let comparison = self.comparison(expected, result.clone())?;
                let mark = |(board, answer)| Marking::of_run(board, &self.gens, &answer, options);
                let report =
                    match board.zip(answer).filter(|_| !comparison.is_equal()).and_then(mark) {
                        Some(marking) => format!("different: {marking}"),
                        None => comparison.report().coloured().to_string(),
                    };
                (Status::of(&comparison), report)
            }
        };
        if self.json || self.emit.is_asked_for() {
            messages::to_stderr(&report);
        } else {
            stdout::print_styled(&report)?;
        }
        Ok(status)
    }

    fn comparison(&self, expected: Box<Loaded>, result: Pattern) -> Result<Comparison> {
        let compare =
            if self.ignore_position { Comparison::ignoring_position } else { Comparison::new };
        stop::unless_stopped(move || {
            compare(
                Side::expected(&expected.name, &expected.document),
                Side::new("the result", &result),
            )
        })
    }
}
