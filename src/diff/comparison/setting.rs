//! The comparison of everything but the live cells.

use super::Side;
use crate::format::Format;
use crate::pattern::topology::Topology;

#[derive(Clone, Debug, Default)]
pub(super) struct Setting {
    pub(super) has_positions: bool,
    /// Those that count.
    pub(super) differences: Vec<String>,
    /// Differences that do not count, and what could not be compared.
    pub(super) remarks: Vec<String>,
}

impl Setting {
    pub(super) fn compare(old: Side, new: Side) -> Self {
        let (a, b) = (old.pattern, new.pattern);
        let formats: Vec<Format> = old.format.into_iter().chain(new.format).collect();
        let mut differences = Vec::new();
        let mut remarks = Vec::new();

        let grid = if a.topology().is_plane() { b.topology() } else { a.topology() };
        // Two files of one format have lost the same things, so what they say can be compared.
        let unplaced = formats.iter().find(|&&format| {
            old.format != new.format && format != Format::Board && !format.keeps_position(grid)
        });
        remarks.extend(unplaced.map(|format| format!("position not compared: {format} has none")));

        let has_rules = old.has_rule && new.has_rule;
        if has_rules && a.rule() != b.rule() {
            let [then, now] = [a.rule(), b.rule()].map(ToString::to_string);
            let now = if then == now { "another definition of it".into() } else { now };
            differences.push(format!("the rule differs: {then}, then {now}"));
        } else if has_rules && a.universe().parity() != b.universe().parity() {
            let [then, now] = [a, b].map(|side| ["dead", "live"][side.universe().parity()]);
            differences.push(format!("the background differs: {then}, then {now}"));
        }
        if old.has_grid && new.has_grid && a.topology() != b.topology() {
            let [then, now] = [a.topology(), b.topology()].map(grid_in_full);
            differences.push(format!("the grid differs: {then}, then {now}"));
        }

        let all_keep = |keeps: fn(Format) -> bool| formats.iter().copied().all(keeps);
        if a.generation() != b.generation() && all_keep(Format::keeps_generation) {
            let then = a.generation();
            let now = b.generation();
            remarks.push(format!("the generation differs: {then}, then {now}"));
        }
        if a.metadata() != b.metadata() && all_keep(Format::keeps_metadata) {
            remarks.push("the name, author or comments differ".into());
        }
        Self { has_positions: unplaced.is_none(), differences, remarks }
    }
}

fn grid_in_full(grid: &Topology) -> String {
    match grid.suffix() {
        Some(suffix) => format!("{grid} ({suffix})"),
        None => grid.to_string(),
    }
}
