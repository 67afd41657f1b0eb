//! Saving the work of a run that could not write its output, and saying how to go on.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use life_sparse::format::{self, Format};
use life_sparse::{Count, Pattern};

use super::input::Origin;
use super::messages::{is_obeyed, note};
use super::stop::{self, Reason};
use super::{Result, destination};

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
    /// `reason` is why the run stopped, unless it was that the output could not be written.
    pub(crate) fn save(&self, pattern: &Pattern, reason: Option<Reason>) {
        stop::allow_saving();
        match self.write(pattern) {
            Ok(path) if reason.is_none() => note(format!("saved the result as {}", quoted(&path))),
            Ok(path) => {
                let command = self.command(&path, pattern.generation(), reason);
                note(format!("saved that generation; to go on: {command}"));
            }
            Err(failure) => drop(failure.help("the work could not be saved").report()),
        }
    }

    /// The only file that is ever replaced is the one that this run has gone beyond. Any other could
    /// be of another job, or have got further.
    fn write(&self, pattern: &Pattern) -> Result<PathBuf> {
        let text = format::write(pattern, Format::Macrocell)?;
        let output = &self.output;
        let base =
            if destination::is_gzip(output) { output.with_extension("") } else { output.clone() };
        let name = |base: &Path, copy: u64| match copy {
            1 => base.with_extension(ENDING),
            _ => base.with_extension(format!("{copy}.{ENDING}")),
        };
        let mut taken = (1..).map(|copy| name(&base, copy)).take_while(|path| path.exists());
        let is_superseded =
            |path: &PathBuf| self.origin.as_ref().is_some_and(|origin| origin.is_still(path));
        let beside_output = match taken.find(is_superseded) {
            Some(path) => destination::replace(&path, &text).map(|()| path),
            None => destination::create(|copy| name(&base, copy), &text),
        };
        // Its disk may be full, or its folder gone.
        beside_output.or_else(|failure| {
            let elsewhere = std::env::temp_dir().join(base.file_name().unwrap_or_default());
            destination::create(|copy| name(&elsewhere, copy), &text).or(Err(failure))
        })
    }

    fn command(&self, partial: &Path, reached: &Count, reason: Option<Reason>) -> String {
        let left = self.target.saturating_sub(reached);
        let start = format!(
            "life-sparse run {} --gens {left} -o {}",
            quoted(partial),
            quoted(&self.output)
        );
        let memory = self.memory.filter(|_| reason != Some(Reason::Memory));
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

/// The same for any word, with a plain `prefix` before it.
pub(crate) fn quoted_after(prefix: &str, word: &OsStr) -> String {
    let is_plain = |symbol: char| symbol.is_ascii_alphanumeric() || "_-+./,:@".contains(symbol);
    match word.to_str().filter(|text| !text.contains(is_obeyed)) {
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
