//! Results in words and tables.

use std::cmp::Reverse;
use std::fmt;

use super::results::{Notable, OLD_LAYOUT, Results, UNFINISHED};
use crate::pattern::rule::Rule;
use crate::source::names;
use crate::text::{counted, sanitize};

const COMMONEST_SHOWN: usize = 12;
const RAREST_SHOWN: usize = 12;
const MAX_LISTED: usize = 3;
const MAX_MISSING: usize = 50;
/// Until this many soups are done, everything is new.
const SOUPS_BEFORE_RARE: u64 = 10_000;
/// Smaller still lifes are too many to be news.
const MIN_RARE_STILL_LIFE: u64 = 26;

/// The population in a still life's code.
fn still_life_cells(code: &str) -> Option<u64> {
    code.strip_prefix("xs")?.split('_').next()?.parse().ok()
}

impl Results {
    /// An object's common name, in Life only.
    pub fn name(&self, code: &str) -> Option<&'static str> {
        names::of(code).filter(|_| self.rule == Rule::LIFE)
    }

    /// An object's code and name and its first soup, such as `xs4_33 (block) in k_test0`.
    pub fn describe(&self, code: &str) -> String {
        let name = self.name(code).map(|name| format!(" ({name})")).unwrap_or_default();
        let seed = self.samples(code).first().map(|seed| format!(" in {seed}")).unwrap_or_default();
        sanitize(&format!("{code}{name}{seed}"))
    }

    /// Whether an object would be news, were it found now.
    pub(super) fn would_be_rare(&self, code: &str) -> bool {
        !self.objects.contains_key(code)
            && self.soups() >= SOUPS_BEFORE_RARE
            && still_life_cells(code).is_none_or(|cells| cells >= MIN_RARE_STILL_LIFE)
    }

    fn write_census(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut census = self.census();
        let width =
            census.first().map_or(0, |(_, count)| count.to_string().len()).max("count".len());
        let mut rare = census.split_off(COMMONEST_SHOWN.min(census.len()));
        if !census.is_empty() {
            writeln!(f, "\nCommonest:\n  {:>width$}     share  object", "count")?;
        }
        for (code, count) in census {
            let share = 100.0 * count as f64 / self.total() as f64;
            let name = self.name(code);
            let name = name.map(|name| format!(" ({name})")).unwrap_or_default();
            writeln!(f, "  {count:>width$}  {share:>7.4}%  {}{name}", sanitize(code))?;
        }
        // Among equally rare objects, those that move or change come first, and then the largest.
        rare.sort_by_key(|&(code, count)| (count, still_life_cells(code).map(Reverse)));
        if !rare.is_empty() {
            writeln!(f, "\nRarest:")?;
        }
        rare.iter()
            .take(RAREST_SHOWN)
            .try_for_each(|(code, count)| writeln!(f, "  {count:>width$}  {}", self.describe(code)))
    }

    fn notable_lines(&self) -> Vec<String> {
        let kinds = [
            (Notable::LongLived, "settles after", "generations"),
            (Notable::Vanishing, "vanishes after", "generations"),
            (Notable::Huge, "leaves", "cells"),
        ];
        let lines = kinds.into_iter().flat_map(|(kind, does, unit)| {
            self.notable(kind)
                .take(MAX_LISTED)
                .map(move |(seed, score)| format!("{seed} {does} {score} {unit}"))
        });
        let unfinished = self.objects.get(UNFINISHED).map(|tally| {
            let seeds: Vec<_> = tally.samples.iter().map(ToString::to_string).collect();
            let more = if tally.count > seeds.len() as u64 { " and more" } else { "" };
            format!(
                "{} outran the budget of work: {}{more}",
                counted(tally.count, "soup"),
                seeds.join(", ")
            )
        });
        lines.chain(unfinished).collect()
    }

    /// The soups that are [missing](Self::missing), as lines of text.
    pub fn missing_lines(&self) -> Vec<String> {
        let missing = self.missing();
        let lines = missing.iter().take(MAX_MISSING).map(|(root, range)| {
            sanitize(&format!("soups {} to {} of {root}", range.start, range.end - 1))
        });
        let more = missing.len().checked_sub(MAX_MISSING).filter(|&more| more > 0);
        lines
            .chain(more.map(|more| format!("and {}", counted(more as u64, "more range"))))
            .collect()
    }
}

impl fmt::Display for Results {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let roots = self.root().map_or_else(|| counted(self.roots.len() as u64, "root"), sanitize);
        let soups = counted(self.soups(), "soup");
        let kinds = counted(self.objects.len() as u64, "kind");
        let missing: u128 =
            self.missing().iter().map(|(_, range)| u128::from(range.end - range.start)).sum();
        let missing =
            if missing == 0 { String::new() } else { format!(", with {missing} missing") };
        writeln!(
            f,
            "{soups} of {roots} ({}, {}){missing}: {} objects of {kinds}",
            self.rule,
            self.symmetry,
            self.total()
        )?;
        if self.has_old_layout {
            writeln!(f, "These are {OLD_LAYOUT}.")?;
        }
        self.write_census(f)?;
        for (heading, lines) in
            [("Notable soups", self.notable_lines()), ("Missing", self.missing_lines())]
        {
            if !lines.is_empty() {
                writeln!(f, "\n{heading}:")?;
            }
            lines.iter().try_for_each(|line| writeln!(f, "  {}", sanitize(line)))?;
        }
        Ok(())
    }
}
