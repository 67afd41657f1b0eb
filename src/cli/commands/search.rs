//! `search`: take the census of many soups.

use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};
use life_sparse::Options;
use life_sparse::search::{self, Checkpoint, Results, SearchError, SoupSymmetry};

use crate::cli::args::resources::Limits;
use crate::cli::args::values::{self, RuleAndGrid};
use crate::cli::output::messages::{Failure, note, warn};
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;
use life_sparse::text::counted;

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
        let options = self.limits.enforce()?;
        let checkpoint = self.output.as_ref().map(Checkpoint::open).transpose()?;
        stop::stage("reading");
        let earlier = checkpoint.as_ref().map_or(Ok(None), Checkpoint::results);
        let earlier = earlier.map_err(|error| {
            Failure::from(error).help("write to another file, or remove this one")
        })?;
        stop::engine_stage("searching");
        let search = self.search(earlier.as_ref(), options)?;
        let mut results = search.start(earlier).map_err(|error| self.refusal(error))?;
        let share = search.share().map_err(Failure::new)?;
        let resumable = checkpoint.as_ref().filter(|checkpoint| !checkpoint.is_stream());
        let mut progress = Progress::new(resumable, &results, share.end - share.start);
        stop::will_save(true);
        let outcome = search.finish(&mut results, |results, rare| progress.observe(results, rare));
        progress.bar.finish_and_clear();

        let saved = checkpoint.as_ref().map_or(Ok(()), |checkpoint| checkpoint.save(&results));
        stdout::print(if self.json { results.to_json() + "\n" } else { results.to_string() })?;
        saved?;
        let Err(error) = outcome else { return Ok(Status::Done) };
        let SearchError::Stopped(stop) = error else { return Err(Failure::new(error)) };
        let failure =
            Failure::stopped(stop, &format!("after {}", counted(results.soups(), "soup")));
        Err(match resumable.map(|checkpoint| checkpoint.path().display()) {
            Some(path) => failure
                .help(format!("they are saved in {path}, and the same command goes on from there")),
            None => failure,
        })
    }

    fn search(&self, earlier: Option<&Results>, mut options: Options) -> Result<search::Search> {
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
        if let Some(threads) = self.threads {
            options = options.threads(threads.get());
        }
        let (index, count) = self.shard.unwrap_or((0, 1));
        let soups =
            search::Search::new(root).first(self.first).soups(self.soups).shard(index, count);
        Ok(soups.rule(self.rule.rule.clone()).symmetry(self.symmetry).simulation(options))
    }

    fn refusal(&self, error: SearchError) -> Failure {
        match (&error, &self.output) {
            (SearchError::OtherSearch(_), Some(path)) => {
                Failure::new(format!("{}: {error}", path.display()))
                    .help("write to another file; `life-sparse tally` adds files up")
            }
            (SearchError::Stopped(stop), _) => (*stop).into(),
            _ => Failure::new(error),
        }
    }
}

/// The bar, the news and the checkpoints.
struct Progress<'a> {
    bar: ProgressBar,
    file: Option<&'a Checkpoint>,
    interval: Duration,
    saved_at: Instant,
}

impl<'a> Progress<'a> {
    fn new(file: Option<&'a Checkpoint>, results: &Results, soups: u64) -> Self {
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
        if let Some(checkpoint) = self.file.filter(|_| self.saved_at.elapsed() >= self.interval) {
            // A full disk may be mended before the end, so the search goes on.
            if let Err(error) = checkpoint.save(results) {
                self.bar.suspend(|| warn(error));
            }
            self.interval = (2 * self.interval).min(CHECKPOINTS[1]);
            self.saved_at = Instant::now();
        }
    }
}
