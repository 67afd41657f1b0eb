//! Rules of any kind on the 3x3 neighbourhood, each held as a decision tree.
//!
//! A rule `file` gives the tree itself, or a `table` of transitions from which to `compile` one.
//! The trees of `von_neumann`'s rules are built from their definitions.

mod compile;
mod file;
mod nodes;
mod table;
mod von_neumann;

use std::hash::{Hash, Hasher};
use std::path::PathBuf;

use super::colours::Colour;
use super::error::RuleFileError;
use crate::geometry::Symmetry;

pub(crate) use nodes::Tree;
pub(super) use von_neumann::von_neumann;

pub(crate) struct TreeRule {
    pub(super) name: String,
    pub(super) last_state: u8,
    pub(crate) tree: Tree,
    /// Those that it is known to have.
    pub(super) symmetries: Vec<Symmetry>,
    pub(super) colours: Option<Vec<Colour>>,
    /// The text that it was read from, and the file of that, unless it was inside a pattern's.
    pub(super) text: Option<String>,
    pub(super) path: Option<PathBuf>,
}

impl TreeRule {
    fn new(name: &str, last_state: u8, tree: Tree) -> Self {
        let symmetries = Vec::new();
        Self {
            name: name.into(),
            last_state,
            tree,
            symmetries,
            colours: None,
            text: None,
            path: None,
        }
    }

    /// Stands for a rule whose file is not at hand, in a pattern that is only to be shown.
    pub(super) fn undefined(name: &str) -> Self {
        Self::new(name, u8::MAX, Tree::default())
    }
}

pub(super) fn wire_world() -> Result<TreeRule, RuleFileError> {
    let rule = TreeRule::read("WireWorld", include_str!("WireWorld.rule"), 0)?;
    Ok(TreeRule { text: None, ..rule })
}

impl PartialEq for TreeRule {
    fn eq(&self, other: &Self) -> bool {
        self.name == other.name && self.tree == other.tree
    }
}

impl Eq for TreeRule {}

impl Hash for TreeRule {
    fn hash<H: Hasher>(&self, state: &mut H) {
        self.name.hash(state);
    }
}
