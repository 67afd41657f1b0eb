//! `git-setup`, and the two commands that it has git run.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::process::Command;

use life_sparse::file::Destination;
use life_sparse::review::{git, run_git};
use life_sparse::text::sanitize;

use crate::cli::args::resources::Limits;
use crate::cli::output::messages::Failure;
use crate::cli::output::partial::quoted;
use crate::cli::output::{Result, Status, stdout};
use crate::cli::stop;

const NAME: &str = "life-sparse";
/// What git passes for the missing side of a file that was added or deleted: on Unix, and on Windows.
const ABSENT: &[&str] =
    if cfg!(windows) { &["/dev/null", "nul", r"\\.\nul"] } else { &["/dev/null"] };
/// Few enough paths for any system's command line.
const PATHS_AT_A_TIME: usize = 100;

/// Have git show the cells of pattern files in this repository
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse git-setup")]
pub(crate) struct Setup;

impl Setup {
    pub(super) fn execute(self) -> Result {
        let top = run_git(&["rev-parse", "--show-toplevel"])?;
        let path = Path::new(&top).join(".gitattributes");
        let content = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| Failure::new(format!("{}: {error}", path.display())))?,
        };
        let missing = git::missing_attributes(&content);
        if !missing.is_empty() {
            Destination::new(&path)?.write([&content, missing.as_bytes()].concat())?;
        }
        for (key, value) in git::settings(&this_program()) {
            run_git(&["config", "--local", "--replace-all", key, &value])?;
        }
        check_attributes(&top)?;
        let to_commit =
            "Commit .gitattributes; each clone then runs `life-sparse git-setup` once.\n";
        stdout::print(format!(
            "git diff, show, log -p and blame now show the cells of pattern files.\n\
             `git difftool -y -t life` gives a verdict on each.\n\
             For a patch that applies, use `git diff --no-textconv`.\n{}",
            if missing.is_empty() { "" } else { to_commit }
        ))?;
        Ok(Status::Done)
    }
}

/// Asks git whether the attributes hold, for the pattern files that it tracks and for new ones.
fn check_attributes(top: &str) -> Result<()> {
    let tracked = run_git(&["-C", top, "ls-files", "-z"])?;
    let new = git::EXTENSIONS.map(|extension| format!("new.{extension}"));
    let files = tracked.split('\0').filter(|file| git::is_drawn(Path::new(file)));
    let files: Vec<&str> = files.chain(new.iter().map(String::as_str)).collect();
    for files in files.chunks(PATHS_AT_A_TIME) {
        let said = run_git(&[&["-C", top, "check-attr", "-z", "diff", "--"], files].concat())?;
        let fields: Vec<&str> = said.split('\0').collect();
        if let Some([file, ..]) = fields.chunks_exact(3).find(|answer| answer[2] != "life") {
            return Err(Failure::new(format!("git would not show the cells of {file}: another attribute overrides diff=life"))
                .help("look for a later line such as `*.rle binary`, in each .gitattributes and in .git/info/attributes"));
        }
    }
    Ok(())
}

/// The program's name if it is on the path, and otherwise where it is.
fn this_program() -> String {
    let file = format!("{NAME}{}", env::consts::EXE_SUFFIX);
    let folders: Vec<PathBuf> =
        env::split_paths(&env::var_os("PATH").unwrap_or_default()).collect();
    let first = folders.iter().map(|folder| folder.join(&file)).find(|path| path.is_file());
    let is_first = |own: &Path| {
        first.is_some_and(|first| {
            first.is_absolute() && same_file::is_same_file(first, own).unwrap_or(false)
        })
    };
    env::current_exe().ok().filter(|own| !is_first(own)).map_or(NAME.into(), |own| quoted(&own))
}

/// Print a file as a snapshot, or fail so that git shows it as it is
#[derive(clap::Args)]
pub(crate) struct Textconv {
    file: PathBuf,

    #[command(flatten)]
    limits: Limits,
}

impl Textconv {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce()?;
        let content = git::content(&self.file).map_err(Failure::new)?;
        let text = git::textconv(&content).ok_or_else(|| Failure::new("not drawn"))?;
        // Half a snapshot must not be followed by the file itself.
        stop::will_save(true);
        stdout::print(text).map(|_| Status::Done)
    }
}

/// Name each file and compare its two versions, as cells or else as text
#[derive(clap::Args)]
pub(crate) struct Difftool {
    /// Empty for two folders
    name: OsString,
    old: PathBuf,
    new: PathBuf,

    #[command(flatten)]
    limits: Limits,
}

impl Difftool {
    pub(super) fn execute(self) -> Result {
        self.limits.enforce()?;
        if !self.old.is_dir() || !self.new.is_dir() {
            let versions =
                [&self.old, &self.new].map(|path| Some(&**path).filter(|_| !is_absent(path)));
            return show_change(&self.name(), versions);
        }
        for (place, versions) in git::versions(&self.old, &self.new)? {
            show_change(&place.to_string_lossy(), versions.each_ref().map(Option::as_deref))?;
        }
        Ok(Status::Done)
    }

    /// git gives only the old name of a file that was renamed, but its copy of the new has the new.
    fn name(&self) -> String {
        let [old, new] = [Path::new(&self.name), &self.new]
            .map(|path| path.file_name().map(OsStr::to_string_lossy).unwrap_or_default());
        let is_temporary_copy = new.get(6..) == Some(&format!("_{old}"));
        if is_absent(&self.new) || new == old || is_temporary_copy {
            self.name.to_string_lossy().into()
        } else {
            format!("{} → {new}", self.name.display())
        }
    }
}

fn is_absent(path: &Path) -> bool {
    ABSENT.iter().any(|name| path.as_os_str() == *name)
}

fn show_change(name: &str, versions: [Option<&Path>; 2]) -> Result {
    stop::stage("comparing");
    match git::verdict(name, versions) {
        Ok(change) => _ = stdout::print(format!("{change}\n"))?,
        Err(why) => {
            stdout::print(sanitize(&format!("as text: {name} ({why})")) + "\n")?;
            // With `-d`, git gives links to the files of the working tree.
            let target = |path: &Path| fs::read_link(path).unwrap_or_else(|_| path.into());
            Command::new("git")
                .args(["--no-pager", "diff", "--no-index", "--no-ext-diff", "--no-textconv", "--"])
                .args(versions.map(|path| path.map_or(ABSENT[0].into(), target)))
                .status()
                .map_err(|error| Failure::new(format!("cannot run git: {error}")))?;
        }
    }
    Ok(Status::Done)
}
