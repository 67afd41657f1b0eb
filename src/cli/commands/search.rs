//! `search`: take the census of many soups.

use std::fs::File;
use std::io::ErrorKind;
use std::num::NonZeroUsize;
use std::path::{Path, PathBuf};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_sparse::Options;
use life_sparse::search::{self, Results, SearchError, SoupSymmetry};

use crate::cli::shared::messages::{Failure, counted, note, warn};
use crate::cli::shared::resources::Limits;
use crate::cli::shared::stop::{self, Reason, Response};
use crate::cli::shared::values::{self, RuleAndGrid};
use crate::cli::shared::{Result, Status, destination};

/// The time between checkpoints doubles from the first of these to the second.
const CHECKPOINTS: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(10)];

/// Take an exact census of many random soups; seeds and codes are Catagolue's
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse search --soups 2000
  life-sparse search --soups 500 --root k_test --symmetry D2_+1 --rule B36/S23
  life-sparse search --soups 2000 --root k_test --shard 0/2 -o part0.json
  life-sparse search --soups 2000 --root k_test --shard 1/2 -o part1.json")]
pub(crate) struct Search {
    /// How many soups
    #[arg(long, value_name = "N", default_value = "100000", value_parser = values::small_count)]
    soups: u64,

    /// A soup's seed is this and then its number [default: that of the -o file, or a random one]
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    root: Option<String>,

    /// The number of the first soup
    #[arg(long, value_name = "K", default_value = "0", value_parser = values::small_count)]
    first: u64,

    /// The soups' symmetry, such as C1, C4_1, D2_+1, D8_4 or 8x32
    #[arg(long, value_name = "S", default_value = "C1")]
    symmetry: SoupSymmetry,

    /// The rule
    #[arg(long, default_value = "B3/S23", value_parser = values::rule)]
    rule: RuleAndGrid,

    /// Do only share I, from 0, of N; `tally` adds the shares up
    #[arg(long, value_name = "I/N", requires = "root", value_parser = values::shard)]
    shard: Option<(u64, u64)>,

    /// The most threads to use [default: one for each core]
    #[arg(long, value_name = "N")]
    threads: Option<NonZeroUsize>,

    /// Keep the results in this file as they come; the same command goes on from it
    #[arg(short, long, value_name = "FILE.json")]
    output: Option<PathBuf>,

    /// Print the results as JSON
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    limits: Limits,
}

impl Search {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        self.output.iter().try_for_each(|path| check_output(path))?;
        let earlier = self.earlier()?;
        let search = self.search(earlier.as_ref())?;
        let mut results = search.start(earlier).map_err(|error| self.refusal(error))?;
        let share = search.share().map_err(Failure::new)?;
        let mut progress = Progress::new(self.checkpoint_file(), &results, share.end - share.start);
        stop::respond(Response::LeaveToCommand);
        let outcome = search.finish(&mut results, |results, rare| progress.observe(results, rare));
        progress.bar.finish_and_clear();
        stop::allow_saving();

        let saved = self.output.as_deref().map_or(Ok(()), |path| save(path, &results));
        destination::print(if self.json { results.to_json() + "\n" } else { results.to_string() })?;
        saved?;
        outcome.map(|()| Status::Done).map_err(|error| match (&error, self.checkpoint_file()) {
            (SearchError::Stopped(cause), file) if Reason::of(cause).is_some() => {
                let failure = Reason::of(cause)
                    .unwrap_or(Reason::Signal)
                    .failure(&format!("after {}", counted(results.soups(), "soup")));
                file.into_iter().fold(failure, |failure, path| {
                    failure.help(format!(
                        "they are saved in {}, and the same command goes on from there",
                        path.display()
                    ))
                })
            }
            _ => Failure::new(error),
        })
    }

    fn checkpoint_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !destination::is_stream(path))
    }

    fn earlier(&self) -> Result<Option<Results>> {
        let is_absent =
            |path: &&Path| path.metadata().is_err_and(|error| error.kind() == ErrorKind::NotFound);
        let path = self.checkpoint_file().filter(|path| !is_absent(path));
        path.map(read)
            .transpose()
            .map_err(|failure| failure.help("write to another file, or remove this one"))
    }

    fn search(&self, earlier: Option<&Results>) -> Result<search::Search> {
        if self.rule.grid.is_some_and(|grid| !grid.is_plane()) {
            return Err(Failure::new("soups are run on the infinite plane")
                .help("drop the grid from --rule"));
        }
        let known = self.root.as_deref().or_else(|| earlier?.root()).map(String::from);
        let root = known.unwrap_or_else(|| {
            let root = search::random_root();
            note(format!("the root is {root}; --root {root} makes these soups again"));
            root
        });
        let options = self.limits.options().monitor(&stop::cancellable_stage("searching"));
        stop::engine_stage("searching");
        let options =
            self.threads.map(NonZeroUsize::get).into_iter().fold(options, Options::threads);
        let (index, count) = self.shard.unwrap_or((0, 1));
        let soups =
            search::Search::new(root).first(self.first).soups(self.soups).shard(index, count);
        Ok(soups.rule(self.rule.rule).symmetry(self.symmetry).simulation(options))
    }

    fn refusal(&self, error: SearchError) -> Failure {
        match (&error, &self.output) {
            (SearchError::OtherSearch(_), Some(path)) => {
                Failure::new(format!("{}: {error}", path.display()))
                    .help("write to another file; `life-sparse tally` adds files up")
            }
            (SearchError::Stopped(cause), _) => Reason::of(cause)
                .map_or(Failure::new(&error), |reason| reason.failure("before starting")),
            _ => Failure::new(error),
        }
    }
}

/// Results are never compressed, so that the same command can read them back.
pub(super) fn check_output(path: &Path) -> Result<()> {
    match destination::is_gzip(path) || path == Path::new("-") {
        true => {
            Err(Failure::new(format!("{}: results are written to a plain file", path.display()))
                .help("end the name in .json; --json prints them"))
        }
        false => destination::check(path),
    }
}

pub(super) fn read(path: &Path) -> Result<Results> {
    stop::stage("reading");
    let failure = |why: String| Failure::new(format!("{}: {why}", path.display()));
    let file = File::open(path).map_err(|error| match error.kind() {
        ErrorKind::NotFound => failure("no such file".into()),
        _ => failure(error.to_string()),
    })?;
    Results::read_from(file).map_err(|error| failure(error.to_string()))
}

pub(super) fn save(path: &Path, results: &Results) -> Result<()> {
    destination::replace(path, results.to_json() + "\n")
}

/// The bar, the news and the checkpoints.
struct Progress<'a> {
    bar: ProgressBar,
    file: Option<&'a Path>,
    interval: Duration,
    saved_at: Instant,
}

impl<'a> Progress<'a> {
    fn new(file: Option<&'a Path>, results: &Results, soups: u64) -> Self {
        if results.soups() > 0 {
            note(format!("going on from {} of {soups}", counted(results.soups(), "soup")));
        }
        let style =
            ProgressStyle::with_template("{elapsed} [{bar:30}] {human_pos} soups, {eta} to go");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_bar()).progress_chars("=> ");
        let bar = ProgressBar::new(soups).with_style(style).with_position(results.soups());
        bar.reset_eta();
        Self { bar, file, interval: CHECKPOINTS[0], saved_at: Instant::now() }
    }

    fn observe(&mut self, results: &Results, rare: &[String]) {
        self.bar.set_position(results.soups());
        for code in rare {
            self.bar.suspend(|| note(format!("found {}", results.describe(code))));
        }
        if let Some(path) = self.file.filter(|_| self.saved_at.elapsed() >= self.interval) {
            // A full disk may be mended before the end, so the search goes on.
            if let Err(failure) = save(path, results) {
                self.bar.suspend(|| warn(failure.message()));
            }
            (self.interval, self.saved_at) =
                ((2 * self.interval).min(CHECKPOINTS[1]), Instant::now());
        }
    }
}
