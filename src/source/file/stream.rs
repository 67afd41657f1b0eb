//! Outputs that are written as they are, and never replaced: devices, pipes and open descriptors.

use std::fs::{self, File};
use std::io;
use std::path::{Path, PathBuf};

/// More than any system follows.
const MAX_LINKS: usize = 64;

/// The path, and then each place that its links lead to.
fn links_from(path: &Path) -> impl Iterator<Item = PathBuf> {
    let follow = |path: &PathBuf| Some(path.with_file_name(fs::read_link(path).ok()?));
    std::iter::successors(std::path::absolute(path).ok(), follow).take(MAX_LINKS)
}

/// Where a path's links lead, whether or not a file is there.
pub(crate) fn resolve_links(path: &Path) -> PathBuf {
    links_from(path).last().unwrap_or_else(|| path.into())
}

/// If a name such as `/dev/stdout` stands for an open descriptor: its number, and whether it is ours.
fn descriptor(path: &Path) -> Option<(i32, bool)> {
    links_from(path).find_map(|path| {
        let number = path.file_name()?.to_str()?.parse::<u16>().ok()?.into();
        let folder = fs::canonicalize(path.parent()?).ok()?;
        let is_in_proc = folder.starts_with("/proc") && folder.ends_with("fd");
        let is_ours =
            !is_in_proc || fs::canonicalize("/proc/self").is_ok_and(|own| folder.starts_with(own));
        (is_in_proc || folder == Path::new("/dev/fd")).then_some((number, is_ours))
    })
}

/// Whether a path is a device, a pipe or an open descriptor.
pub fn is_stream(path: &Path) -> bool {
    let is_special = |found: fs::Metadata| !found.is_file() && !found.is_dir();
    descriptor(path).is_some() || fs::metadata(path).is_ok_and(is_special)
}

/// A pipe is not opened to check it, since that would end its reader's input.
pub(super) fn check(path: &Path) -> io::Result<()> {
    fs::metadata(path).map(drop).or(Err(io::ErrorKind::NotConnected.into()))
}

pub(super) fn open(path: &Path) -> io::Result<File> {
    check(path)?;
    // Opened afresh, it would not share the shell's position in the file.
    #[cfg(unix)]
    if let Some((number, true)) = descriptor(path) {
        // SAFETY: the check showed that it is open, and it is borrowed only to be duplicated.
        #[allow(unsafe_code)]
        let borrowed = unsafe { std::os::fd::BorrowedFd::borrow_raw(number) };
        return borrowed.try_clone_to_owned().map(File::from);
    }
    File::options().append(true).open(path)
}
