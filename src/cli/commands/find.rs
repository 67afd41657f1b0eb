//! `find`: count and list the copies of one pattern in another.

use std::ffi::OsString;
use std::path::PathBuf;

use life_sparse::Count;
use life_sparse::analysis::{self, Appearance, FindError, Matches};
use life_sparse::input::Input;
use life_sparse::render::Still;
use life_sparse::text::counted;

use crate::cli::args::input::{self, Reading};
use crate::cli::args::picture::{Framing, note_left_out, picture_file, save_still};
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

const LISTED_AS_TEXT: usize = 20;
const LISTED_AS_JSON: usize = 1000;

/// Find every copy of an object, in any orientation and phase
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse find block gosper-glider-gun
  life-sparse find glider r-pentomino --gens 1000
  life-sparse run acorn --gens 5206 | life-sparse find blinker - -o blinkers.png
  life-sparse run gosper-glider-gun --gens 3e9 --to mc | life-sparse find glider - --json")]
pub(crate) struct Find {
    /// What to look for, given as INPUT is. The dead cells that touch its live ones must be dead
    needle: OsString,

    #[arg(help = input::HELP)]
    input: OsString,

    #[command(flatten)]
    reading: Reading,

    /// Run INPUT for up to this many generations, and stop at the first that has a match
    #[arg(long, value_name = "N", allow_negative_numbers = true, value_parser = Count::parse_generations)]
    gens: Option<Count>,

    /// List no more matches than this; all are counted [default: 20, or 1000 with --json]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(..=1_000_000))]
    max_matches: Option<u32>,

    /// Print the count and the matches as JSON
    #[arg(long)]
    json: bool,

    /// Draw the pattern with its matches picked out, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    framing: Framing,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Find {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        input::check_standard_input([&self.needle, &self.input])?;
        let picture = |path: &PathBuf| picture_file(path, &["png", "svg"], &options);
        let mut file = self.output.as_ref().map(picture).transpose()?;
        let needle = self.reading.load_only_one(Input::find(&self.needle), &self.needle)?;
        let input = self.reading.load_only_one(Input::find(&self.input), &self.input)?;
        needle.keep_safe_from(file.as_mut());
        input.keep_safe_from(file.as_mut());
        let haystack = self.setup.apply(&input)?;
        let gens = self.gens.clone().unwrap_or_default();
        match self.gens {
            Some(_) => stop::running(&haystack, &gens, true),
            None => stop::stage("searching"),
        }
        let found = analysis::find_first(needle.pattern(), &haystack, &gens, &options).map_err(
            |error| match error {
                FindError::Simulation(error) => error.into(),
                FindError::Twisted(_) => Failure::new(format!("{}: {error}", input.name))
                    .help("--unbounded looks at the cells as they lie"),
                FindError::NotTwoState(_) => Failure::new(error),
                _ => Failure::new(format!("{}: {error}", needle.name)),
            },
        )?;
        let Appearance { pattern: haystack, matches, .. } = &found;
        if let Some(file) = &file {
            stop::stage("drawing");
            self.framing.look.check_view(&[haystack.cells()]);
            let still = Still::of_matches(matches, haystack, &self.framing.style(), &options)?;
            save_still(file, &still.image, &format!("{} in {}", needle.title(), input.title()))?;
            note_left_out(&still.left_out);
        }
        let most = self.max_matches.map(|most| most as usize);
        let as_text = |when: &str| listing(matches, when, most.unwrap_or(LISTED_AS_TEXT));
        stdout::print(match (self.json, self.gens.is_some(), found.generation()) {
            (true, true, _) => found.to_json(most.unwrap_or(LISTED_AS_JSON)) + "\n",
            (true, false, _) => matches.to_json(most.unwrap_or(LISTED_AS_JSON)) + "\n",
            (false, true, Some(first)) => as_text(&format!(" at generation {first}")),
            (false, true, None) => as_text(&format!(" in {}", counted(&gens, "generation"))),
            (false, false, _) => as_text(""),
        })?;
        Ok(if matches.count().is_zero() { Status::Differs } else { Status::Done })
    }
}

/// The count, and then each match as `combine` would be told to put the needle there.
fn listing(matches: &Matches, when: &str, most: usize) -> String {
    let count = matches.count();
    let mut text = format!("{count} {}{when}\n", if count == 1 { "match" } else { "matches" });
    text.extend(matches.iter().take(most).map(|placement| format!("  @{placement}\n")));
    let unlisted = count.saturating_sub(&(most as u64).into());
    if most > 0 && !unlisted.is_zero() {
        text += &format!("  and {unlisted} more; --max-matches lists more of them\n");
    }
    text
}
