//! Writing to files and to standard output without ever leaving half a file.

use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::Mutex;

use life_sparse::format;
use tempfile::NamedTempFile;

use super::Result;
use super::messages::Failure;

/// Held while a temporary file exists, so that an interrupt can wait until it is gone.
pub(crate) static WRITING: Mutex<()> = Mutex::new(());

/// The file's extension in lower case, looking past `.gz`.
pub(crate) fn extension(path: &Path) -> String {
    let path = if is_gzip(path) { path.with_extension("") } else { path.to_owned() };
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

pub(crate) fn is_gzip(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("gz"))
}

fn cannot_write(path: &Path, error: &io::Error) -> Failure {
    let failure =
        |cause: String| Failure::new(format!("{}: cannot write: {cause}", path.display()));
    match error.kind() {
        ErrorKind::NotFound => failure("no such folder".into()).help("create it first"),
        // The error's own text would name the temporary file.
        kind => failure(kind.to_string()),
    }
}

/// Fails if the file could not be written. Called before the work, so that none is wasted.
pub(crate) fn check(path: &Path) -> Result<()> {
    stage(path).map(drop).map_err(|error| cannot_write(path, &error))
}

/// Takes the next part of some output, and says whether anyone is still reading.
pub(crate) type Outlet<'a> = &'a mut dyn FnMut(&[u8]) -> Result<bool>;

/// Replaces a file's content with all that `fill` gives, or leaves the file as it was.
/// The content is compressed if the name ends in `.gz`.
pub(crate) fn replace_with(path: &Path, fill: impl FnOnce(Outlet) -> Result<()>) -> Result<()> {
    let failed = |error: io::Error| cannot_write(path, &error);
    let pour_into = |mut file: &File| {
        // Each part is a gzip member of its own, which readers join up.
        fill(&mut |part| match is_gzip(path) {
            true => format::gzip(part)
                .and_then(|part| unless_closed(file.write_all(&part)))
                .map_err(failed),
            false => unless_closed(file.write_all(part)).map_err(failed),
        })
    };
    let writing = WRITING.lock();
    let Some((temporary, target)) = stage(path).map_err(failed)? else {
        drop(writing);
        return pour_into(&File::create(path).map_err(failed)?);
    };
    pour_into(temporary.as_file())?;
    temporary.as_file().sync_all().map_err(failed)?;
    temporary.persist(target).map(drop).map_err(|failure| failed(failure.error))
}

pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    replace_with(path, |outlet| outlet(content.as_ref()).map(drop))
}

/// A temporary file beside the one that `path` leads to, with the permissions that it should have.
/// `None` for a device or pipe, which has to be written directly.
fn stage(path: &Path) -> io::Result<Option<(NamedTempFile, PathBuf)>> {
    let existing = match fs::metadata(path) {
        Ok(found) if found.is_dir() => return Err(ErrorKind::IsADirectory.into()),
        Ok(found) if !found.is_file() => return Ok(None),
        Ok(found) => File::options().append(true).open(path).map(|_| Some(found.permissions()))?,
        Err(error) if error.kind() == ErrorKind::NotFound => None,
        Err(error) => return Err(error),
    };
    let mut target = std::path::absolute(path)?;
    while let Ok(link) = fs::read_link(&target) {
        target.set_file_name(link);
    }
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    let temporary =
        builder.prefix(".life-sparse-").tempfile_in(target.parent().unwrap_or(&target))?;
    if let Some(permissions) = existing {
        temporary.as_file().set_permissions(permissions)?;
    }
    Ok(Some((temporary, target)))
}

/// Whether anyone is still reading. A closed pipe is not an error.
fn unless_closed(written: io::Result<()>) -> io::Result<bool> {
    match written {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        other => other.map(|()| true),
    }
}

fn send(mut stream: impl Write, bytes: &[u8]) -> Result<bool> {
    let written = stream.write_all(bytes).and_then(|()| stream.flush());
    unless_closed(written).map_err(|error| cannot_write(Path::new("standard output"), &error))
}

/// Writes to standard output, and says whether anyone is still reading.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<bool> {
    send(io::stdout().lock(), text.as_ref())
}

/// As [`print`], keeping colours only for a terminal that wants them.
pub(crate) fn print_styled(text: &str) -> Result<bool> {
    send(anstream::stdout().lock(), text.as_bytes())
}
