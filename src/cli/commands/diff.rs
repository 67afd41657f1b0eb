//! `diff`: compare two patterns.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use life_sparse::analysis::Comparison;
use life_sparse::input::Input;
use life_sparse::render::Image;
use life_sparse::review::{Change, FolderDiff};

use crate::cli::args::input::{self, Loaded, Reading};
use crate::cli::args::picture::{PictureFlags, picture_file, save_still};
use crate::cli::args::resources::Limits;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

/// Compare two patterns or two folders; exit with status 1 if cells, rule or grid differ
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse diff lwss mwss
  life-sparse run glider --gens 100 | life-sparse diff glider -
  life-sparse diff lwss mwss -o change.png
  life-sparse diff lwss mwss --markdown")]
pub(crate) struct Diff {
    #[arg(help = input::HELP)]
    old: OsString,

    /// The pattern to compare it with; or give two folders
    new: OsString,

    #[command(flatten)]
    reading: Reading,

    /// Count the same shape anywhere as equal
    #[arg(long)]
    ignore_position: bool,

    /// Print a summary as JSON
    #[arg(long)]
    json: bool,

    /// Print Markdown, for a pull request
    #[arg(long, conflicts_with = "json")]
    markdown: bool,

    /// Also draw the difference, as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    look: PictureFlags,

    #[command(flatten)]
    limits: Limits,
}

impl Diff {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        if [&self.old, &self.new].iter().all(|path| Path::new(path).is_dir()) {
            return self.compare_folders();
        }
        if self.old == "-" && self.new == "-" {
            return Err(Failure::new("only one input can be standard input"));
        }
        let picture = |path: &PathBuf| picture_file(path, &["png", "svg"], &options);
        let mut file = self.output.as_ref().map(picture).transpose()?;
        let old = self.load(&self.old)?;
        let new = self.load(&self.new)?;
        old.keep_safe_from(file.as_mut());
        new.keep_safe_from(file.as_mut());
        stop::stage("comparing");
        let compare =
            if self.ignore_position { Comparison::ignoring_position } else { Comparison::new };
        let comparison = compare(old.as_side(), new.as_side());
        if let Some(file) = &file {
            stop::stage("drawing");
            self.look.check_view(&[old.pattern().cells(), new.pattern().cells()]);
            let image = Image::of_comparison(&comparison, &self.look.style())?;
            save_still(file, &image, &format!("From {} to {}", old.name, new.name))?;
        }
        if self.json {
            stdout::print(comparison.to_json() + "\n")?;
        } else if self.markdown {
            let name = format!("{} → {}", old.name, new.name);
            let change =
                Change::new(&name, Some(&old.document), Some(&new.document), self.ignore_position);
            stdout::print(change.to_markdown())?;
        } else {
            stdout::print_styled(&comparison.report().coloured().to_string())?;
        }
        Ok(Status::of(&comparison))
    }

    fn load(&self, argument: &OsStr) -> Result<Loaded> {
        self.reading.load_only_one(Input::find(argument).without_stand_in(), argument)
    }

    fn compare_folders(&self) -> Result {
        if self.output.is_some() || self.reading.from.is_some() {
            let failure = Failure::new("-o and --from are for two patterns, not two folders");
            return Err(failure.help("name two files"));
        }
        stop::stage("comparing");
        let compare =
            if self.ignore_position { FolderDiff::ignoring_position } else { FolderDiff::between };
        let diff = compare(self.old.as_ref(), self.new.as_ref());
        for error in diff.failures() {
            Failure::of_file(error).report();
        }
        stdout::print(match (self.json, self.markdown) {
            (true, _) => diff.to_json() + "\n",
            (_, true) => diff.to_markdown(),
            _ => diff.to_string(),
        })?;
        Ok(match diff.failures() {
            [] if diff.is_equal() => Status::Done,
            [] => Status::Differs,
            _ => Status::Refused,
        })
    }
}
