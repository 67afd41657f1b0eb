//! Saving the work of a run that could not write its output, and saying how to go on.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use life_sparse::file::{self, Destination, Origin, SaveError};
use life_sparse::format::Format;
use life_sparse::text::is_control;
use life_sparse::{Count, Pattern, SimulationError};

use super::messages::{Failure, note};

/// With the ending, a name of this many bytes is still one that file systems take.
const MAX_STEM_BYTES: usize = 220;
const ENDING: &str = "partial.mc";

/// What is needed to save a run, and to resume it.
#[derive(Clone)]
pub(crate) struct Resumable {
    pub(crate) output: PathBuf,
    pub(crate) target: Count,
    /// The flags that a resumed run needs, quoted, apart from `--memory`.
    pub(crate) flags: Vec<String>,
    pub(crate) memory: Option<u64>,
    /// The file that this run carries on from, if it changed nothing about it.
    pub(crate) origin: Option<Origin>,
}

impl Resumable {
    /// `stop` is why the run stopped, unless it was that the output could not be written.
    pub(crate) fn save(&self, pattern: &Pattern, stop: Option<SimulationError>) {
        match self.write(pattern) {
            Ok(path) if stop.is_none() => note(format!("saved the result as {}", quoted(&path))),
            Ok(path) => {
                let command = self.command(&path, pattern.generation(), stop);
                note(format!("saved that generation; to go on: {command}"));
            }
            Err(error) => _ = Failure::from(error).help("the work could not be saved").report(),
        }
    }

    /// The only file that is ever replaced is the one that this run has gone beyond. Any other could
    /// be of another job, or have got further.
    fn write(&self, pattern: &Pattern) -> Result<PathBuf, SaveError> {
        let stem = self.stem();
        let name = |copy: u64| match copy {
            1 => format!("{stem}.{ENDING}"),
            _ => format!("{stem}.{copy}.{ENDING}"),
        };
        let beside_output = |copy| self.output.with_file_name(name(copy));
        let mut taken = (1..).map(beside_output).take_while(|path| path.exists());
        let is_superseded = |path: &PathBuf| self.origin.as_ref().is_some_and(|it| it.is_at(path));
        let saved = match taken.find(is_superseded) {
            Some(path) => Destination::new(&path)
                .and_then(|file| file.save(pattern, Format::Macrocell))
                .map(|()| path),
            None => file::save_new(beside_output, pattern, Format::Macrocell),
        };
        // Its disk may be full, or its folder gone.
        let elsewhere = |copy| std::env::temp_dir().join(name(copy));
        saved.or_else(|error| file::save_new(elsewhere, pattern, Format::Macrocell).or(Err(error)))
    }

    fn stem(&self) -> String {
        let output = &self.output;
        let plain = if file::is_gzip(output) { output.with_extension("") } else { output.clone() };
        let mut stem = plain.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        while stem.len() > MAX_STEM_BYTES {
            stem.pop();
        }
        stem
    }

    fn command(&self, partial: &Path, reached: &Count, stop: Option<SimulationError>) -> String {
        let left = self.target.saturating_sub(reached);
        let start = format!(
            "life-sparse run {} --gens {left} -o {}",
            quoted(partial),
            quoted(&self.output)
        );
        let memory = self.memory.filter(|_| stop != Some(SimulationError::OutOfMemory));
        let memory = memory.map(|bytes| format!("--memory {bytes}"));
        [start]
            .into_iter()
            .chain(self.flags.iter().cloned())
            .chain(memory)
            .collect::<Vec<_>>()
            .join(" ")
    }
}

/// A path as one word of a shell's command, which cannot be taken for a flag.
pub(crate) fn quoted(path: &Path) -> String {
    let dot = if path.as_os_str().as_encoded_bytes().starts_with(b"-") { "./" } else { "" };
    quoted_after(dot, path.as_os_str())
}

/// Any word quoted for a shell, with a plain `prefix` before it.
pub(crate) fn quoted_after(prefix: &str, word: &OsStr) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "_-+./,:@".contains(symbol);
    match word.to_str().filter(|text| !text.contains(is_control)) {
        Some(text) if text.chars().all(is_plain) => format!("{prefix}{text}"),
        Some(text) if cfg!(windows) => format!("\"{prefix}{text}\""),
        Some(text) => format!("'{prefix}{}'", text.replace('\'', r"'\''")),
        None => format!("$'{prefix}{}'", escaped(word)),
    }
}

fn escaped(text: &OsStr) -> String {
    let escape = |&byte: &u8| match byte {
        b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    text.as_encoded_bytes().iter().map(escape).collect()
}
