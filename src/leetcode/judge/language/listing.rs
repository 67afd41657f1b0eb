//! Turning what compilers and runtimes say into the user's own file and lines, with no harness.

use std::path::Path;

/// What marks a line about the harness, or one that only counts errors, in lower case.
const NOISE: [&str; 10] = [
    "harness",
    "main.main()",
    "goroutine ",
    "================================================================",
    "rust_backtrace",
    "aborting due to",
    "compilation failed",
    "error(s)",
    "collect2:",
    "in file included from",
];
const MAX_ERRORS: usize = 12;

#[derive(Clone)]
pub(in crate::leetcode::judge) struct Listing {
    /// The user's name for the file, and ours.
    name: String,
    pub(super) copy: String,
    lines: Vec<String>,
    folder: String,
    signature: &'static str,
}

impl Listing {
    pub(super) fn new(path: &Path, source: &str, folder: &Path, signature: &'static str) -> Self {
        Self {
            name: path.file_name().unwrap_or_default().to_string_lossy().into(),
            copy: String::new(),
            lines: source.lines().map(String::from).collect(),
            folder: format!("{}{}", folder.display(), std::path::MAIN_SEPARATOR),
            signature,
        }
    }

    /// The errors in the user's code. An error in the harness means that it found nothing to call.
    pub(in crate::leetcode::judge) fn build_errors(&self, said: &str) -> String {
        let is_error = |line: &&str| {
            let is_count = line.starts_with(|symbol: char| symbol.is_ascii_digit());
            let is_context = line.contains(": note: ") && !line.contains("to match this");
            let is_theirs = self.line_number(line).is_some() && !is_context;
            !is_noise(line) && !is_count && (is_theirs || line.to_lowercase().contains("error"))
        };
        let mut errors: Vec<&str> = said.lines().filter(is_error).collect();
        // A compiler finds this out only in the harness that follows.
        if said.contains("at end of input") {
            errors.insert(0, "error: a brace is never closed");
        }
        if errors.is_empty() {
            return format!("{}: expected {}", self.name, self.signature);
        }
        let mut seen = hashbrown::HashSet::new();
        errors.retain(|line| seen.insert(*line));
        errors.truncate(MAX_ERRORS);
        self.with_source(errors).join("\n")
    }

    /// What a solution printed, with only the user's own frames of any stack trace.
    pub(in crate::leetcode::judge) fn printed(&self, lines: &[String]) -> Vec<String> {
        let is_frame = |line: &str| {
            let line = line.trim_start();
            line.starts_with("at ") || (line.starts_with('#') && line.contains(" 0x"))
        };
        let is_wanted =
            |line: &&str| !is_noise(line) && (!is_frame(line) || self.line_number(line).is_some());
        let mut wanted: Vec<&str> = lines.iter().map(String::as_str).filter(is_wanted).collect();
        // A recursion repeats its frames.
        let mut frames = hashbrown::HashSet::new();
        wanted.retain(|line| !is_frame(line) || frames.insert(self.line_number(line)));
        self.with_source(wanted)
    }

    /// The lines under the user's name for the file, each followed by the source that it points to.
    fn with_source(&self, said: Vec<&str>) -> Vec<String> {
        let mut shown = Vec::new();
        let mut last = None;
        for line in said {
            let number = self.line_number(line);
            // The C++ library puts a page of template arguments before its assertions.
            let line = line.find("]: Assertion").map_or(line, |at| &line[at + "]: ".len()..]);
            let line =
                line.replace(&self.folder, "").replace(&format!("./{}", self.copy), &self.copy);
            shown.push(match number {
                // A sanitizer's frame is mostly addresses and templates.
                Some(number) if line.trim_start().starts_with('#') => {
                    format!("    at {}:{number}", self.name)
                }
                _ => line.replace(&self.copy, &self.name),
            });
            if let Some(number) = number.filter(|_| number != last)
                && let Some(source) = self.lines.get(number.wrapping_sub(1))
            {
                shown.push(format!("{number:>6} | {}", source.trim()));
            }
            last = number.or(last);
        }
        shown
    }

    /// The 12 of `solution.cpp:12:5`, `solution.cs(12,5)` or `solution.cs:line 12`.
    fn line_number(&self, line: &str) -> Option<usize> {
        let after = line.split_once(&self.copy)?.1.strip_prefix([':', '('])?;
        let digits =
            after.trim_start_matches("line ").split(|symbol: char| !symbol.is_ascii_digit());
        digits.into_iter().next()?.parse().ok()
    }
}

fn is_noise(line: &str) -> bool {
    let line = line.to_lowercase();
    NOISE.iter().any(|noise| line.contains(noise))
}
