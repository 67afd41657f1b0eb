//! A file that takes its place only once it is whole.
//!
//! On Linux it has no name until then, so that not even SIGKILL leaves it behind.

use std::fs::{self, File, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use tempfile::{Builder, TempPath};

use super::stream::resolve_links;

const PREFIX: &str = ".life-sparse-";

pub(super) struct Staged {
    file: File,
    name: Option<TempPath>,
    /// Where the given path's links lead, and the file that is there now.
    target: PathBuf,
    existing: Option<Metadata>,
}

impl Staged {
    pub(super) fn beside(path: &Path) -> io::Result<Self> {
        let existing = match fs::metadata(path) {
            Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
            Ok(found) => File::options().append(true).open(path).map(|_| Some(found))?,
            Err(error) if error.kind() == ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let target = resolve_links(path);
        let folder = target.parent().unwrap_or(&target);
        // What replaces a private file must be private from the start.
        let mode = if existing.is_some() { 0o600 } else { 0o666 };
        let (file, name) = match unnamed::create(folder, mode) {
            Some(file) => (file, None),
            None => named(folder, mode).map(|(file, name)| (file, Some(name)))?,
        };
        Ok(Self { file, name, target, existing })
    }

    /// Another handle on the file, to write it through.
    pub(super) fn handle(&self) -> io::Result<File> {
        self.file.try_clone()
    }

    pub(super) fn sync(&self) -> io::Result<()> {
        self.file.sync_all()
    }

    #[cfg(target_os = "linux")]
    pub(super) fn is_onto_mount_point(&self) -> bool {
        use rustix::fs::{AtFlags, CWD, StatxAttributes, StatxFlags, statx};

        let found = statx(CWD, &self.target, AtFlags::empty(), StatxFlags::empty());
        found.is_ok_and(|found| found.stx_attributes.contains(StatxAttributes::MOUNT_ROOT))
    }

    #[cfg(not(target_os = "linux"))]
    pub(super) fn is_onto_mount_point(&self) -> bool {
        false
    }

    /// Puts it in place of the target.
    pub(super) fn replace(self) -> io::Result<()> {
        let target = self.target.clone();
        self.commit(|name| name.persist(target).map_err(|failure| failure.error))
    }

    /// Gives it the first of these names that is free.
    pub(super) fn create(self, names: impl Iterator<Item = PathBuf>) -> io::Result<PathBuf> {
        self.commit(|mut temporary| {
            for name in names {
                match temporary.persist_noclobber(&name) {
                    Ok(()) => return Ok(name),
                    Err(failure) if failure.error.kind() == ErrorKind::AlreadyExists => {
                        temporary = failure.path;
                    }
                    Err(failure) => return Err(failure.error),
                }
            }
            Err(ErrorKind::AlreadyExists.into())
        })
    }

    fn commit<T>(self, rename: impl FnOnce(TempPath) -> io::Result<T>) -> io::Result<T> {
        let folder = self.target.parent().unwrap_or(&self.target);
        let link = |name: &Path| unnamed::link(&self.file, name);
        let name = match self.name {
            Some(name) => name,
            None => Builder::new().prefix(PREFIX).make_in(folder, link)?.into_temp_path(),
        };
        // Only its owner may give a file a name, so it changes hands after that.
        if let Some(old) = &self.existing {
            inherit(&self.file, old)?;
        }
        rename(name)
    }
}

#[cfg_attr(not(unix), allow(unused_variables))]
fn named(folder: &Path, mode: u32) -> io::Result<(File, TempPath)> {
    let mut builder = Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(mode));
    Ok(builder.prefix(PREFIX).tempfile_in(folder)?.into_parts())
}

/// Gives a file the owner and group of the one that it replaces, where that is allowed, and its mode.
#[cfg(unix)]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    use std::os::unix::fs::{MetadataExt, PermissionsExt, fchown};

    let _ = fchown(file, Some(old.uid()), Some(old.gid()))
        .or_else(|_| fchown(file, None, Some(old.gid())));
    let new = file.metadata()?;
    let mode = inherited_mode(old.mode(), new.uid() == old.uid(), new.gid() == old.gid());
    file.set_permissions(PermissionsExt::from_mode(mode))
}

#[cfg(not(unix))]
fn inherit(file: &File, old: &Metadata) -> io::Result<()> {
    file.set_permissions(old.permissions())
}

/// The right to run as one user or group never passes to another.
#[cfg(unix)]
fn inherited_mode(mode: u32, keeps_owner: bool, keeps_group: bool) -> u32 {
    const SETUID: u32 = 0o4000;
    const SETGID: u32 = 0o2000;
    match (keeps_owner, keeps_group) {
        (true, true) => mode,
        (true, false) => mode & !SETGID,
        (false, _) => mode & !(SETUID | SETGID),
    }
}

#[cfg(target_os = "linux")]
mod unnamed {
    use std::fs::File;
    use std::os::fd::AsRawFd;
    use std::path::{Path, PathBuf};

    use rustix::fs::{AtFlags, CWD, Mode, OFlags};

    /// `None` if the file system has no such files.
    pub(super) fn create(folder: &Path, mode: u32) -> Option<File> {
        let flags = OFlags::TMPFILE | OFlags::WRONLY | OFlags::CLOEXEC;
        let file = rustix::fs::open(folder, flags, Mode::from_raw_mode(mode)).ok()?.into();
        Some(file).filter(|file| path_of(file).exists())
    }

    pub(super) fn link(file: &File, name: &Path) -> std::io::Result<()> {
        Ok(rustix::fs::linkat(CWD, path_of(file), CWD, name, AtFlags::SYMLINK_FOLLOW)?)
    }

    fn path_of(file: &File) -> PathBuf {
        format!("/proc/self/fd/{}", file.as_raw_fd()).into()
    }
}

#[cfg(not(target_os = "linux"))]
mod unnamed {
    use std::fs::File;
    use std::path::Path;

    pub(super) fn create(_folder: &Path, _mode: u32) -> Option<File> {
        None
    }

    pub(super) fn link(_file: &File, _name: &Path) -> std::io::Result<()> {
        Err(std::io::ErrorKind::Unsupported.into())
    }
}

#[cfg(unix)]
#[test]
fn setuid_and_setgid_stay_only_with_their_owners() {
    let modes = [(true, true), (true, false), (false, true)];
    let modes = modes.map(|(owner, group)| inherited_mode(0o6755, owner, group));
    assert_eq!(modes, [0o6755, 0o4755, 0o755]);
}
