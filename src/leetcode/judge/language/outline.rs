//! The blocks of a source file in a language with braces: enough to find a solution among its tests.

use std::ops::Range;

use crate::leetcode::judge::JudgeError;

/// The words that open a named scope, in any of the languages.
const SCOPES: [&str; 7] = ["class", "struct", "record", "interface", "impl", "namespace", "mod"];
const SOLUTION: &str = "gameoflife";

/// A class, function or namespace, from the start of its heading to its closing brace.
struct Block {
    span: Range<usize>,
    heading: String,
    /// The scopes round it, outermost first.
    scopes: Vec<Scope>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Scope {
    pub(super) name: String,
    pub(super) is_type: bool,
}

/// Where a solution's function is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Entry {
    pub(super) scopes: Vec<Scope>,
    pub(super) function: String,
}

impl Entry {
    /// As LeetCode has it: in a class `Solution`.
    pub(super) fn method(function: &str) -> Self {
        Self {
            scopes: vec![Scope { name: "Solution".into(), is_type: true }],
            function: function.into(),
        }
    }

    pub(super) fn path(&self, separator: &str) -> String {
        self.scopes.iter().map(|scope| scope.name.as_str()).collect::<Vec<_>>().join(separator)
    }

    /// The class that it is a method of.
    pub(super) fn class(&self) -> Option<&str> {
        self.scopes.last().filter(|scope| scope.is_type).map(|scope| scope.name.as_str())
    }
}

pub(super) struct Outline<'a> {
    source: &'a str,
    blocks: Vec<Block>,
}

impl<'a> Outline<'a> {
    pub(super) fn of(source: &'a str) -> Self {
        let code = code_only(source);
        let mut blocks = Vec::new();
        // For each open brace, where its heading starts and ends.
        let mut open: Vec<Range<usize>> = Vec::new();
        let mut start = 0;
        let mut parentheses = 0usize;
        for (at, symbol) in code.char_indices() {
            match symbol {
                '(' => parentheses += 1,
                ')' => parentheses = parentheses.saturating_sub(1),
                _ if parentheses > 0 => {}
                '{' => open.push(start..at),
                '}' => {
                    let Some(heading) = open.pop() else { continue };
                    let scopes = open.iter().map(|outer| scope_of(&code[outer.clone()]));
                    // What is inside a function is of no interest.
                    if let Some(scopes) = scopes.collect::<Option<Vec<_>>>() {
                        let scopes =
                            scopes.into_iter().filter(|scope| !scope.name.is_empty()).collect();
                        let text = code[heading.clone()].trim_start();
                        let span = heading.end - text.len()..at + 1;
                        blocks.push(Block { span, heading: text.into(), scopes });
                    }
                }
                _ => {}
            }
            if parentheses == 0 && "{};".contains(symbol) {
                start = at + 1;
            }
        }
        Self { source, blocks }
    }

    /// The one function named `gameOfLife`, in any case. Of several, that of class `Solution`.
    pub(super) fn entry(&self) -> Result<Option<Entry>, JudgeError> {
        let mut entries: Vec<Entry> = self.blocks.iter().filter_map(Block::entry).collect();
        entries.dedup();
        let preferences: [fn(&Entry) -> bool; 2] =
            [|entry| plain(&entry.function) == SOLUTION, |entry| entry.class() == Some("Solution")];
        for is_preferred in preferences {
            if entries.iter().any(is_preferred) {
                entries.retain(is_preferred);
            }
        }
        if entries.len() > 1 {
            let name = |entry: &Entry| {
                format!("{} {}", entry.path("."), entry.function).trim().replace(' ', ".")
            };
            return Err(JudgeError::Several(entries.iter().map(name).collect()));
        }
        Ok(entries.pop())
    }

    /// The source with `main`, and each block whose heading has one of these marks, blanked out.
    pub(super) fn without_main_and(&self, test_marks: &[&str]) -> String {
        let solutions: Vec<usize> = self
            .blocks
            .iter()
            .filter(|block| block.entry().is_some())
            .map(|block| block.span.start)
            .collect();
        let mut bytes = self.source.as_bytes().to_vec();
        for block in &self.blocks {
            let is_main = block.called().any(|(name, _)| name.eq_ignore_ascii_case("main"));
            let is_test = test_marks.iter().any(|mark| block.heading.contains(mark));
            if (is_main || is_test) && !solutions.iter().any(|start| block.span.contains(start)) {
                blank(&mut bytes[block.span.clone()]);
            }
        }
        String::from_utf8_lossy(&bytes).into()
    }
}

impl Block {
    /// Each word of the heading that a parenthesis follows, with the text before it.
    fn called(&self) -> impl Iterator<Item = (&str, &str)> {
        self.heading.match_indices('(').map(|(at, _)| last_word(&self.heading[..at]))
    }

    fn entry(&self) -> Option<Entry> {
        let (function, before) =
            self.called().filter(|(name, _)| plain(name).starts_with(SOLUTION)).last()?;
        if plain(function).contains("test") {
            return None;
        }
        let mut scopes = self.scopes.clone();
        if let Some(class) = before.strip_suffix("::") {
            scopes.push(Scope { name: last_word(class).0.into(), is_type: true });
        }
        Some(Entry { scopes, function: function.into() })
    }
}

fn is_in_word(symbol: char) -> bool {
    symbol.is_alphanumeric() || symbol == '_'
}

/// The word that a text ends with, and what comes before it.
fn last_word(text: &str) -> (&str, &str) {
    let text = text.trim_end();
    let before = text.trim_end_matches(is_in_word);
    (&text[before.len()..], before)
}

fn plain(name: &str) -> String {
    name.replace('_', "").to_lowercase()
}

/// `None` for a block that is no scope, such as a function. The name is empty if it has none.
fn scope_of(heading: &str) -> Option<Scope> {
    let mut words = heading.split(|symbol| !is_in_word(symbol)).filter(|word| !word.is_empty());
    let keyword = words.find(|word| SCOPES.contains(word) || *word == "extern")?;
    let is_function = heading.trim_end().ends_with(')');
    let name = words.next().unwrap_or_default().into();
    (!is_function)
        .then(|| Scope { name, is_type: !["namespace", "mod", "extern"].contains(&keyword) })
}

/// Leaves the lines where they are.
fn blank(bytes: &mut [u8]) {
    bytes.iter_mut().filter(|byte| **byte != b'\n').for_each(|byte| *byte = b' ');
}

/// The source with its comments, literals and `#` lines blanked out.
pub(super) fn code_only(source: &str) -> String {
    let mut bytes = source.as_bytes().to_vec();
    let mut at = 0;
    while at < bytes.len() {
        let rest = &source.as_bytes()[at..];
        let until = |end: &str, from: usize| {
            let found = memchr::memmem::find(&rest[from..], end.as_bytes());
            found.map_or(rest.len(), |found| from + found + end.len())
        };
        let length = match rest {
            [b'/', b'/', ..] | [b'#', ..] => until("\n", 1),
            [b'/', b'*', ..] => until("*/", 2),
            [b'`', ..] => until("`", 1),
            [b'\'', b'\\', _, ..] => until("'", 3),
            [b'\'', _, b'\'', ..] => 3,
            [b'"', ..] => string_length(rest),
            _ => 0,
        };
        blank(&mut bytes[at..at + length]);
        at += length.max(1);
    }
    String::from_utf8_lossy(&bytes).into()
}

fn string_length(text: &[u8]) -> usize {
    let mut at = 1;
    while at < text.len() && text[at] != b'"' {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    (at + 1).min(text.len())
}
