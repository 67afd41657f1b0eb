//! Writing to files and to standard output without ever leaving half a file.

mod staged;
mod stream;

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use life_sparse::format;

use super::Result;
use super::messages::Failure;
use staged::Staged;

pub(crate) use stream::is_stream;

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
    let checked =
        if is_stream(path) { stream::check(path) } else { Staged::beside(path).map(drop) };
    checked.map_err(|error| cannot_write(path, &error))
}

pub(crate) fn make_folder_for(path: &Path) -> Result<()> {
    let made = path.parent().map_or(Ok(()), std::fs::create_dir_all);
    made.map_err(|error| cannot_write(path, &error))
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
    if is_stream(path) {
        return pour_into(&stream::open(path).map_err(failed)?);
    }
    let staged = Staged::beside(path).map_err(failed)?;
    pour_into(staged.file())?;
    staged.replace().map_err(failed)
}

pub(crate) fn replace(path: &Path, content: impl AsRef<[u8]>) -> Result<()> {
    replace_with(path, |outlet| outlet(content.as_ref()).map(drop))
}

/// Writes a new file, under the first of `name(1)`, `name(2)` and so on that is free.
pub(crate) fn create(name: impl Fn(u64) -> PathBuf, content: &str) -> Result<PathBuf> {
    let is_free = |path: &PathBuf| path.symlink_metadata().is_err();
    let mut free = (1..).map(&name).filter(is_free).peekable();
    let first = free.peek().cloned().unwrap_or_default();
    let write = || {
        let staged = Staged::beside(&first)?;
        staged.file().write_all(content.as_bytes())?;
        staged.create(free)
    };
    write().map_err(|error| cannot_write(&first, &error))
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
