//! A file that is being written.

use std::fs::File;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::write::GzEncoder;

use super::staged::Staged;
use super::{Refusal, SaveError, is_gzip};
use crate::format::{self, Format, WriteError};
use crate::pattern::Pattern;
use crate::simulation::Options;

/// A file that is being written. Unless it is [finished](Self::finish), the old one stays.
pub struct Writer {
    path: PathBuf,
    sink: Sink,
    /// `None` for a stream.
    staged: Option<Staged>,
}

struct Sink {
    file: Encoder,
    options: Options,
}

enum Encoder {
    Plain(File),
    Gzip(GzEncoder<File>),
}

impl Writer {
    pub(super) fn new(path: &Path, file: File, staged: Option<Staged>, options: &Options) -> Self {
        let file = if is_gzip(path) {
            Encoder::Gzip(GzEncoder::new(file, Compression::default()))
        } else {
            Encoder::Plain(file)
        };
        Self { path: path.into(), sink: Sink { file, options: options.clone() }, staged }
    }

    /// Adds some bytes, and says whether anyone is still reading. A closed pipe is not an error.
    pub fn put(&mut self, bytes: &[u8]) -> Result<bool, SaveError> {
        let written = self.sink.write_all(bytes);
        self.explain(written)
    }

    pub(super) fn put_pattern(
        &mut self,
        pattern: &Pattern,
        format: Format,
    ) -> Result<(), SaveError> {
        match format::write_to(pattern, format, &mut self.sink) {
            Err(WriteError::Io(kind)) => self.explain(Err(kind.into())).map(drop),
            written => written.map_err(|error| SaveError::new(&self.path, error)),
        }
    }

    /// Puts the new file in place of the old.
    pub fn finish(mut self) -> Result<(), SaveError> {
        self.complete()?;
        let replaced = self.staged.map_or(Ok(()), Staged::replace);
        replaced.map_err(|error| SaveError::new(&self.path, error))
    }

    /// Gives the file the first of these names that is free.
    pub(super) fn finish_as_new(
        mut self,
        names: impl Iterator<Item = PathBuf>,
    ) -> Result<PathBuf, SaveError> {
        self.complete()?;
        let named = self.staged.map_or(Ok(self.path.clone()), |staged| staged.create(names));
        named.map_err(|error| SaveError::new(&self.path, error))
    }

    fn complete(&mut self) -> Result<(), SaveError> {
        if let Encoder::Gzip(encoder) = &mut self.sink.file {
            let ended = encoder.try_finish();
            self.explain(ended)?;
        }
        let Some(staged) = &self.staged else { return Ok(()) };
        self.explain(staged.sync())?;
        // Syncing can be slow, and this is the last moment at which to stop.
        self.sink.options.check().map_err(|stop| SaveError::new(&self.path, stop))
    }

    fn explain(&self, written: io::Result<()>) -> Result<bool, SaveError> {
        match written {
            Ok(()) => Ok(true),
            Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(false),
            Err(error) => {
                let stop = self.sink.options.check().err();
                Err(SaveError::new(&self.path, stop.map_or(Refusal::Io(error), Refusal::Stopped)))
            }
        }
    }
}

impl Write for Sink {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.options.check().map_err(io::Error::other)?;
        match &mut self.file {
            Encoder::Plain(file) => file.write(bytes),
            Encoder::Gzip(encoder) => encoder.write(bytes),
        }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
