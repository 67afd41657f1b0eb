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

const USAGE: &str = "life-sparse diff [OPTIONS] <OLD> <NEW>
       life-sparse diff [OPTIONS] --git <REV[..REV]> [PATH]...";

/// Compare two patterns, two folders or two revisions; exit with status 1 if cells, rule or grid differ
#[derive(clap::Args)]
#[command(override_usage = USAGE, after_help = "\
Examples:
  life-sparse diff lwss mwss
  life-sparse run glider --gens 100 | life-sparse diff glider -
  life-sparse diff lwss mwss -o change.png
  life-sparse diff lwss mwss --markdown")]
pub(crate) struct Diff {
    /// The old and the new: two patterns (files, names, - or the patterns themselves), or two
    /// folders. With --git, the paths to look at [default: the whole repository]
    #[arg(required_unless_present = "git", value_name = "INPUT")]
    inputs: Vec<OsString>,

    /// Compare the patterns at a revision with the work tree, or with a second revision
    #[arg(long, value_name = "REV[..REV]", conflicts_with_all = ["from", "output"])]
    git: Option<String>,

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
        stop::stage("comparing");
        if let Some(range) = &self.git {
            let paths: Vec<PathBuf> = self.inputs.iter().map(PathBuf::from).collect();
            return self.show(&FolderDiff::of_git(range, &paths, self.ignore_position)?);
        }
        let [old, new] = &self.inputs[..] else {
            return Err(Failure::new("expected two patterns or two folders")
                .help("to compare with a revision, use --git REV"));
        };
        if [old, new].iter().all(|path| Path::new(path).is_dir()) {
            return self.compare_folders(old.as_ref(), new.as_ref());
        }
        input::check_standard_input([old, new])?;
        let picture = |path: &PathBuf| picture_file(path, &["png", "svg"], &options);
        let mut file = self.output.as_ref().map(picture).transpose()?;
        let old = self.load(old)?;
        let new = self.load(new)?;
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

    fn compare_folders(&self, old: &Path, new: &Path) -> Result {
        if self.output.is_some() || self.reading.from.is_some() {
            let failure = Failure::new("-o and --from are for two patterns, not two folders");
            return Err(failure.help("name two files"));
        }
        let compare =
            if self.ignore_position { FolderDiff::ignoring_position } else { FolderDiff::between };
        self.show(&compare(old, new))
    }

    fn show(&self, diff: &FolderDiff) -> Result {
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
