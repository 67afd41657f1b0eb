//! The languages that a solution can be in.
//!
//! Each has a row of the table, a file here that builds a solution, and a harness that calls it.
//! Whatever is added to a solution keeps its lines where they were, so messages need no mending.

mod builder;
mod c;
mod cpp;
mod csharp;
mod go;
mod java;
mod javascript;
mod listing;
mod outline;
mod python;
mod rust;
mod typescript;

use std::fmt;
use std::path::Path;
use std::str::FromStr;

use super::JudgeError;
use super::process::Launch;
use crate::text::listed;

pub(super) use builder::Builder;
pub(super) use listing::Listing;

/// A language that the judge can build. It parses from its name or an extension, in any case.
#[derive(Clone, Copy)]
pub struct Language {
    name: &'static str,
    extensions: &'static [&'static str],
    /// Parts of its function's heading that no other language has, without spaces.
    signs: &'static [&'static str],
    /// The heading that LeetCode gives.
    signature: &'static str,
    /// What to install.
    tools: &'static str,
    build: fn(&mut Builder) -> Result<Launch, JudgeError>,
}

const LANGUAGES: [Language; 9] = [
    python::LANGUAGE,
    javascript::LANGUAGE,
    typescript::LANGUAGE,
    c::LANGUAGE,
    cpp::LANGUAGE,
    csharp::LANGUAGE,
    java::LANGUAGE,
    go::LANGUAGE,
    rust::LANGUAGE,
];

impl Language {
    pub(super) fn of_path(path: &Path) -> Option<Self> {
        let extension = path.extension()?.to_str()?.to_lowercase();
        LANGUAGES.into_iter().find(|language| language.extensions.contains(&extension.as_str()))
    }

    /// The language whose signature the source has, if there is just one.
    pub(super) fn of_source(source: &str) -> Option<Self> {
        let code: String =
            outline::code_only(&builder::without_fence(source)).split_whitespace().collect();
        let has_sign = |language: &Self| language.signs.iter().any(|sign| code.contains(sign));
        let mut fitting = LANGUAGES.into_iter().filter(has_sign);
        fitting.next().filter(|_| fitting.next().is_none())
    }
}

/// Whether a file is named as a solution in one of the judge's languages is.
pub fn is_solution(path: &Path) -> bool {
    Language::of_path(path).is_some()
}

/// A string is not the name of a [`Language`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("expected {}", listed(&LANGUAGES, "or"))]
#[non_exhaustive]
pub struct ParseLanguageError;

impl FromStr for Language {
    type Err = ParseLanguageError;

    fn from_str(name: &str) -> Result<Self, Self::Err> {
        let name = name.to_lowercase();
        // LeetCode's own names for them.
        let name = match name.trim_start_matches('.') {
            "python3" => "python",
            "golang" => "go",
            "csharp" => "c#",
            name => name,
        };
        let is_named = |language: &Self| {
            language.name.eq_ignore_ascii_case(name) || language.extensions.contains(&name)
        };
        LANGUAGES.into_iter().find(is_named).ok_or(ParseLanguageError)
    }
}

impl fmt::Display for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}

impl fmt::Debug for Language {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name)
    }
}
