//! Writing to standard output.

use std::io::{self, ErrorKind, Write};

use super::Result;
use super::messages::Failure;

/// Says whether anyone is still reading. A closed pipe is not an error.
pub(crate) fn explain(written: io::Result<()>) -> Result<bool> {
    match written {
        Ok(()) => Ok(true),
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
        Err(error) => Err(Failure::new(format!("standard output: cannot write: {}", error.kind()))),
    }
}

fn send(mut stream: impl Write, bytes: &[u8]) -> Result<bool> {
    explain(stream.write_all(bytes).and_then(|()| stream.flush()))
}

/// Writes to standard output, and says whether anyone is still reading.
pub(crate) fn print(text: impl AsRef<[u8]>) -> Result<bool> {
    send(io::stdout().lock(), text.as_ref())
}

/// Writes to standard output, keeping colours only for a terminal that wants them.
pub(crate) fn print_styled(text: &str) -> Result<bool> {
    send(anstream::stdout().lock(), text.as_bytes())
}
