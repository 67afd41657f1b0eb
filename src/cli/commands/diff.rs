//! `diff`: compare two patterns.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use life_sparse::CellSet;
use life_sparse::analysis::Comparison;
use life_sparse::render::Image;
use life_sparse::review::{Change, FolderDiff, Pair};

use crate::cli::shared::input::{self, Input, Reading};
use crate::cli::shared::messages::Failure;
use crate::cli::shared::picture::{Look, check_picture, save_still};
use crate::cli::shared::resources::Limits;
use crate::cli::shared::{Result, Status, destination, stop};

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
    look: Look,

    #[command(flatten)]
    limits: Limits,
}

/// What git passes for the missing side of a file that was added or deleted: on Unix, and on Windows.
const ABSENT: [&str; 3] = ["/dev/null", "nul", r"\\.\nul"];

pub(super) fn is_absent(argument: &OsStr) -> bool {
    ABSENT[..if cfg!(windows) { ABSENT.len() } else { 1 }].iter().any(|name| argument == *name)
}

impl Diff {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce();
        if [&self.old, &self.new].iter().all(|path| Path::new(path).is_dir()) {
            return self.compare_folders();
        }
        if let Some(path) = &self.output {
            check_picture(path, &["png", "svg"])?;
        }
        let (old, new) = self.load()?;
        [&old, &new].iter().try_for_each(|input| input.keep_safe_from(self.output.as_deref()))?;
        stop::stage("comparing");
        let compare =
            if self.ignore_position { Comparison::ignoring_position } else { Comparison::new };
        let comparison = compare(old.as_side(), new.as_side());
        if let Some(path) = &self.output {
            stop::stage("drawing");
            self.look.check_view(&[old.pattern().cells(), new.pattern().cells()]);
            let image = Image::of_comparison(&comparison, &self.look.style())?;
            save_still(path, &image, &format!("From {} to {}", old.name, new.name))?;
        }
        if self.json {
            destination::print(comparison.to_json() + "\n")?;
        } else if self.markdown {
            destination::print(self.change(&old, &new).to_markdown())?;
        } else {
            destination::print_styled(&comparison.report().coloured().to_string())?;
        }
        Ok(Status::of(&comparison))
    }

    fn change(&self, old: &Input, new: &Input) -> Change {
        let [before, after] = [(&self.old, old), (&self.new, new)]
            .map(|(argument, input)| Some(input).filter(|_| !is_absent(argument)));
        let names: Vec<&str> =
            before.iter().chain(&after).map(|input| input.name.as_str()).collect();
        let [before, after] = [before, after].map(|input| input.map(|input| &input.document));
        Change::new(&names.join(" → "), before, after, self.ignore_position)
    }

    fn compare_folders(&self) -> Result {
        if self.output.is_some() {
            return Err(
                Failure::new("-o draws two patterns, not two folders").help("name two files")
            );
        }
        let diff = folder_diff(self.old.as_ref(), self.new.as_ref(), self.ignore_position);
        destination::print(match (self.json, self.markdown) {
            (true, _) => diff.to_json() + "\n",
            (_, true) => diff.to_markdown(),
            _ => diff.to_string(),
        })?;
        Ok(match (diff.has_failures(), diff.is_equal()) {
            (true, _) => Status::Refused,
            (_, true) => Status::Done,
            _ => Status::Differs,
        })
    }

    fn load(&self) -> Result<(Input, Input)> {
        let beside_nothing = |argument: &OsStr| -> Result<(Input, Input)> {
            let present = self.reading.load(argument)?;
            let mut document = present.document.clone();
            document.pattern = document.pattern.with_cells(CellSet::default());
            Ok((Input { name: ABSENT[0].into(), document, origin: None }, present))
        };
        match (&self.old, &self.new) {
            (old, new) if old == "-" && new == "-" => {
                Err(Failure::new("only one input can be standard input"))
            }
            (old, new) if is_absent(old) => beside_nothing(new),
            (old, new) if is_absent(new) => {
                beside_nothing(old).map(|(absent, present)| (present, absent))
            }
            (old, new) => Ok((self.reading.load(old)?, self.reading.load(new)?)),
        }
    }
}

/// One bad file does not hide the changes to the rest.
pub(super) fn folder_diff(old: &Path, new: &Path, ignores_position: bool) -> FolderDiff {
    let mut diff = FolderDiff::default();
    for pair in Pair::all(old, new) {
        stop::stage("comparing");
        let warn = |path: &Path, warnings: &_| input::pass_on(&path.to_string_lossy(), warnings);
        match pair.and_then(|pair| pair.compare(ignores_position, warn)) {
            Ok(change) => diff.add(change),
            Err(error) => {
                diff.add_failure(&error);
                Failure::from(error).report();
            }
        }
    }
    diff
}
