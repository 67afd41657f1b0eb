//! Finding the snapshots that patterns have left behind by being renamed.

use std::collections::BTreeMap;

use super::case::{self, Case, Orphan};
use super::files;
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::pattern::rule::RuleFiles;

/// Gives each new pattern the orphan that it would reproduce, and returns the orphans that are left.
pub(super) fn adopt<'a>(
    cases: impl Iterator<Item = &'a mut Case>,
    mut orphans: Vec<Orphan>,
    rules: &RuleFiles,
) -> Vec<Orphan> {
    let mut new_cases = cases.filter(|case| !case.snapshot.exists()).peekable();
    let mut by_generation = BTreeMap::<Count, Vec<(Orphan, Pattern)>>::new();
    if new_cases.peek().is_some() {
        for orphan in &orphans {
            let Ok(recorded) =
                files::read_with(&orphan.snapshot, &rules.clone().beside(&orphan.pattern))
            else {
                continue;
            };
            let generation = recorded.pattern.generation().clone();
            by_generation.entry(generation).or_default().push((orphan.clone(), recorded.pattern));
        }
    }
    for case in new_cases {
        let mut groups = by_generation.iter_mut().filter(|(_, candidates)| !candidates.is_empty());
        let Some(orphan) = groups.find_map(|(end, candidates)| take_match(case, end, candidates))
        else {
            continue;
        };
        orphans.retain(|other| other.snapshot != orphan.snapshot);
        case.renamed_from = Some(orphan);
    }
    orphans
}

/// The candidates are all at generation `end`. Whatever goes wrong here is reported when the case runs.
fn take_match(case: &Case, end: &Count, candidates: &mut Vec<(Orphan, Pattern)>) -> Option<Orphan> {
    let document = files::read_with(&case.pattern, &case.rules).ok()?;
    let generations = end.checked_sub(document.pattern.generation())?;
    if case.generations.as_ref().is_some_and(|wanted| *wanted != generations) {
        return None;
    }
    let result = case.advance(&document, &generations).ok()?;
    let keeps_name = |orphan: &Orphan| orphan.pattern.file_name() == case.pattern.file_name();
    let is_match = |(orphan, recorded): &(Orphan, Pattern)| {
        // All patterns that die end alike, so for those something else must agree too.
        let keeps_title =
            result.metadata().name.is_some() && result.metadata() == recorded.metadata();
        let is_telling = !result.cells().is_empty() || keeps_name(orphan) || keeps_title;
        is_telling && case::gives(recorded, &result)
    };
    let matches = (0..candidates.len()).filter(|&index| is_match(&candidates[index]));
    let best = matches.min_by_key(|&index| !keeps_name(&candidates[index].0))?;
    Some(candidates.remove(best).0)
}
