//! The files of a git revision, or of the work tree, as those of a folder.

use std::ffi::{OsStr, OsString};
use std::io::{self, Seek, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::files::{self, Files};
use super::{FileError, FolderDiff};

/// Why two revisions could not be compared.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum GitError {
    /// git could not be started, or a temporary file written.
    #[error("cannot run git: {0}")]
    Io(#[from] io::Error),
    /// git said this.
    #[error("git failed: {0}")]
    Failed(String),
    /// The repository has no revision of this name.
    #[error("no such revision: {0}")]
    NoRevision(String),
    /// Neither side has a file at or under this path.
    #[error("{}: no such file or folder in either version", .0.display())]
    NoPath(PathBuf),
}

impl FolderDiff {
    /// Compares the patterns of the git repository that holds the current folder. `range` is `REV`,
    /// to be compared with the work tree, or `OLD..NEW`, or `OLD...NEW` to start where those two
    /// parted. With no `paths`, the whole repository is compared.
    pub fn of_git(
        range: &str,
        paths: &[PathBuf],
        ignores_position: bool,
    ) -> Result<Self, GitError> {
        let top = Git::default().line(&["rev-parse", "--show-toplevel"])?;
        let (old, new) = revisions(range)?;
        let scratch = tempfile::tempdir()?;
        let side =
            |name: &str, revision| Side::new(revision, &scratch.path().join(name), Path::new(&top));
        let sides = [side("old", Some(old))?, side("new", new)?];
        for path in paths {
            let path = std::slice::from_ref(path);
            if sides[0].list(path)?.is_empty() && sides[1].list(path)?.is_empty() {
                return Err(GitError::NoPath(path[0].clone()));
            }
        }
        let versions = [sides[0].files(paths)?, sides[1].files(paths)?];
        let mut diff = Self::of_files(versions, Vec::new(), ignores_position);
        for FileError { path, .. } in &mut diff.failed {
            let place = sides.iter().find_map(|side| path.strip_prefix(&side.folder).ok());
            *path = place.unwrap_or(path).into();
        }
        Ok(diff)
    }
}

/// The old revision, and the new one unless that is the work tree.
fn revisions(range: &str) -> Result<(String, Option<String>), GitError> {
    let resolve = |name: &str| {
        let commit = format!("{}^{{commit}}", if name.is_empty() { "HEAD" } else { name });
        let found =
            Git::default().line(&["rev-parse", "--verify", "--quiet", "--end-of-options", &commit]);
        found.map_err(|_| GitError::NoRevision(name.into()))
    };
    if let Some((old, new)) = range.split_once("...") {
        let new = resolve(new)?;
        Ok((Git::default().line(&["merge-base", &resolve(old)?, &new])?, Some(new)))
    } else if let Some((old, new)) = range.split_once("..") {
        Ok((resolve(old)?, Some(resolve(new)?)))
    } else {
        Ok((resolve(range)?, None))
    }
}

/// A revision is read into an index of its own, so the user's is not touched.
struct Side<'a> {
    git: Git,
    top: &'a Path,
    /// Where its files are, or are to be written.
    folder: PathBuf,
}

impl<'a> Side<'a> {
    fn new(revision: Option<String>, folder: &Path, top: &'a Path) -> Result<Self, GitError> {
        let Some(revision) = revision else {
            return Ok(Self { git: Git::default(), top, folder: top.into() });
        };
        let git = Git { index: Some(folder.with_extension("index")) };
        git.line(&["read-tree", "--no-sparse-checkout", &revision])?;
        Ok(Self { git, top, folder: folder.into() })
    }

    /// The files at or under some paths, counted from the top. New files count unless git ignores them.
    fn list(&self, paths: &[PathBuf]) -> Result<Vec<PathBuf>, GitError> {
        let is_work_tree = self.git.index.is_none();
        let mut command = self.git.command(&["ls-files", "-z", "--full-name", "--cached"]);
        if is_work_tree {
            command.args(["--others", "--exclude-standard"]);
        }
        command.arg("--").args(paths).args(paths.is_empty().then_some(":/"));
        let names = output(&mut command)?;
        let listed = names.split(|&byte| byte == 0).filter(|name| !name.is_empty()).map(path_of);
        Ok(listed.filter(|place| !is_work_tree || self.top.join(place).is_file()).collect())
    }

    /// Only those that could be patterns are written out.
    fn files(&self, paths: &[PathBuf]) -> Result<Files, GitError> {
        let places = self.list(paths)?;
        if self.git.index.is_some() {
            let mut names = tempfile::tempfile()?;
            for place in places.iter().filter(|place| files::could_be_pattern(place)) {
                names.write_all(&[place.as_os_str().as_encoded_bytes(), b"\0"].concat())?;
            }
            names.rewind()?;
            let mut prefix = OsString::from("--prefix=");
            prefix.push(self.folder.join(""));
            let mut command = self.git.command(&["checkout-index", "-z", "--stdin"]);
            output(command.arg(prefix).current_dir(self.top).stdin(names))?;
        }
        Ok(places.into_iter().map(|place| (place.clone(), self.folder.join(place))).collect())
    }
}

#[derive(Default)]
struct Git {
    index: Option<PathBuf>,
}

impl Git {
    fn command(&self, arguments: &[impl AsRef<OsStr>]) -> Command {
        let mut command = Command::new("git");
        command.args(arguments).stdin(Stdio::null());
        command.envs(self.index.as_ref().map(|index| ("GIT_INDEX_FILE", index)));
        command
    }

    fn line(&self, arguments: &[&str]) -> Result<String, GitError> {
        let printed = output(&mut self.command(arguments))?;
        Ok(String::from_utf8_lossy(&printed).trim_end_matches('\n').into())
    }
}

/// What git prints, if it succeeds.
pub fn run_git(arguments: &[&str]) -> Result<String, GitError> {
    Git::default().line(arguments)
}

fn output(command: &mut Command) -> Result<Vec<u8>, GitError> {
    let done = command.output()?;
    let said = || String::from_utf8_lossy(&done.stderr).trim().into();
    if done.status.success() { Ok(done.stdout) } else { Err(GitError::Failed(said())) }
}

fn path_of(name: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(name).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(name).into_owned().into();
}
