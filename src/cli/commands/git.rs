//! `git-setup`, and the two commands that it has git run.

use std::env;
use std::ffi::{OsStr, OsString};
use std::fs::{self, File};
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::Command;

use life_sparse::format::Document;
use life_sparse::review::{Change, git};

use super::diff::{folder_diff, is_absent};
use crate::cli::shared::messages::{Failure, harmless};
use crate::cli::shared::partial::quoted;
use crate::cli::shared::resources::Limits;
use crate::cli::shared::{Result, Status, destination, stop};

const NAME: &str = "life-sparse";
const MOST_BYTES: u64 = 400 << 20;

/// Have git show the cells of pattern files in this repository
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse git-setup")]
pub(crate) struct Setup;

impl Setup {
    pub(super) fn execute(self) -> Result {
        let top = run_git(&["rev-parse", "--show-toplevel"])?;
        let path = Path::new(top.strip_suffix('\n').unwrap_or(&top)).join(".gitattributes");
        let content = match fs::read(&path) {
            Err(error) if error.kind() == ErrorKind::NotFound => Vec::new(),
            read => read.map_err(|error| Failure::new(format!("{}: {error}", path.display())))?,
        };
        let missing = git::missing_attributes(&content);
        if !missing.is_empty() {
            destination::replace(&path, [&content, missing.as_bytes()].concat())?;
        }
        for (key, value) in git::settings(&this_program()) {
            run_git(&["config", "--local", "--replace-all", key, &value])?;
        }
        let to_commit =
            "Commit .gitattributes; each clone then runs `life-sparse git-setup` once.\n";
        destination::print(format!(
            "git diff, show, log -p and blame now show the cells of pattern files.\n\
             `git difftool -y -t life` gives a verdict on each.\n{}",
            if missing.is_empty() { "" } else { to_commit }
        ))?;
        Ok(Status::Done)
    }
}

fn run_git(arguments: &[&str]) -> Result<String> {
    let output = Command::new("git").args(arguments).output();
    let output = output.map_err(|error| Failure::new(format!("cannot run git: {error}")))?;
    match output.status.success() {
        true => Ok(String::from_utf8_lossy(&output.stdout).into()),
        false => Err(Failure::new(format!("git {} failed", arguments[0]))
            .quoting(&String::from_utf8_lossy(&output.stderr))
            .help("run this inside a git repository's working tree")),
    }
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
        self.limits.enforce();
        let text = git::textconv(&content(&self.file)?).ok_or_else(|| Failure::new("not drawn"))?;
        stop::conclude();
        destination::print(text).map(|_| Status::Done)
    }
}

/// Name a file and compare its two versions, or fail so that git compares their text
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
        self.limits.enforce();
        if self.old.is_dir() && self.new.is_dir() {
            let diff = folder_diff(&self.old, &self.new, false);
            return destination::print(diff.to_string()).map(|_| Status::Done);
        }
        let name = self.name();
        let (text, status) = match version(&self.old).and_then(|old| Ok((old, version(&self.new)?)))
        {
            Ok((old, new)) => (
                format!("{}\n", Change::new(&name, old.as_ref(), new.as_ref(), false)),
                Status::Done,
            ),
            Err(why) => {
                (harmless(&format!("as text: {name} ({})", why.message())) + "\n", Status::Refused)
            }
        };
        destination::print(text).map(|_| status)
    }

    /// git gives only the old name of a file that was renamed, but its copy of the new has the new.
    fn name(&self) -> String {
        let [old, new] = [Path::new(&self.name), &self.new]
            .map(|path| path.file_name().map(OsStr::to_string_lossy).unwrap_or_default());
        match is_absent(self.new.as_os_str())
            || new == old
            || new.get(6..) == Some(&format!("_{old}"))
        {
            true => self.name.to_string_lossy().into(),
            false => format!("{} → {new}", self.name.display()),
        }
    }
}

fn version(path: &Path) -> Result<Option<Document>> {
    if is_absent(path.as_os_str()) {
        return Ok(None);
    }
    git::read(&content(path)?).map(Some).map_err(Failure::new)
}

fn content(path: &Path) -> Result<Vec<u8>> {
    stop::stage("reading");
    let mut content = Vec::new();
    let read =
        File::open(path).and_then(|file| file.take(MOST_BYTES + 1).read_to_end(&mut content));
    read.map(|_| content).map_err(Failure::new)
}
