//! Cells together with all that gives them meaning.

pub(crate) mod rule;
pub(crate) mod topology;
pub(crate) mod universe;

use crate::cells::{CellSet, States};
use crate::geometry::Count;
use rule::{BinaryRule, Family, Marked, Rule};
use topology::Topology;
use universe::Universe;

/// What a file says about its pattern in words.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Metadata {
    /// The pattern's name.
    pub name: Option<String>,
    /// Who found or built it.
    pub author: Option<String>,
    /// Comments, a line each.
    pub comments: Vec<String>,
}

/// Cells with their rule, topology, generation and metadata.
///
/// The cells are always on the grid, and in states that the rule has. Any others are dropped.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    states: States,
    rule: Rule,
    topology: Topology,
    generation: Count,
    metadata: Metadata,
}

impl Pattern {
    /// Generation 0 of Conway's Life on the infinite plane.
    pub fn new(cells: CellSet) -> Self {
        Self { states: cells.into(), ..Self::default() }
    }

    /// The live cells; or with more states, all that are not in state 0. Under a rule with B0, the
    /// cells that differ from the background.
    pub fn cells(&self) -> &CellSet {
        self.states.cells()
    }

    /// The state of every cell.
    pub fn states(&self) -> &States {
        &self.states
    }

    /// The cells whose states are [live](Rule::is_live).
    pub fn live_cells(&self) -> CellSet {
        self.states.select(|state| self.rule.is_live(state))
    }

    /// The same future with two states on the 3x3 neighbourhood, and that rule, if there is one. The
    /// live cells of History and Super have one, unless some cell kills its neighbours.
    pub(crate) fn binary(&self) -> Option<(Pattern, BinaryRule)> {
        let rule = match &self.rule.0 {
            Family::Binary(rule) => *rule,
            Family::Marked(rule)
                if self.states.select(|state| state == Marked::BOUNDARY).is_empty() =>
            {
                rule.rule_of_odd_states()?
            }
            _ => return None,
        };
        Some((self.clone().with_rule(rule.into()), rule))
    }

    /// The rule.
    pub fn rule(&self) -> &Rule {
        &self.rule
    }

    /// The plane or grid.
    pub fn topology(&self) -> &Topology {
        &self.topology
    }

    /// The rule, the grid and the generation's parity together.
    ///
    /// ```
    /// let pattern: life_sparse::Pattern = "x = 1, y = 1, rule = 23/36:P9\no!".parse()?;
    /// assert_eq!(pattern.universe().to_string(), "B36/S23:P9,9");
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn universe(&self) -> Universe {
        Universe::new(self.rule.clone(), self.topology).after(&self.generation)
    }

    /// The generation that the cells show.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The name, author and comments.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The pattern with other cells, in state 1 and clipped to its grid.
    #[must_use]
    pub fn with_cells(self, cells: CellSet) -> Self {
        self.with_states(cells.into())
    }

    /// The pattern with other states, clipped to its grid.
    ///
    /// ```
    /// use life_sparse::{Pattern, States};
    ///
    /// let wire = States::from_bitmap([[2, 1, 3, 3]]);
    /// let pattern = Pattern::default().with_rule("WireWorld".parse()?).with_states(wire);
    /// assert_eq!(pattern.live_cells().population(), 1);
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    #[must_use]
    pub fn with_states(self, mut states: States) -> Self {
        let is_known = |state: u8| usize::from(state) < self.rule.states();
        if !is_known(states.highest()) {
            states = states.within(&states.select(is_known));
        }
        Self { states: self.topology.clip_states(&states), ..self }
    }

    /// The pattern under another rule. If that has two states, the [live cells](Self::live_cells) are kept.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        let states =
            if rule.states() == 2 { self.live_cells().into() } else { self.states.clone() };
        Self { rule, ..self }.with_states(states)
    }

    /// The pattern on another surface, clipped to it. No cell moves.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { states: topology.clip_states(&self.states), topology, ..self }
    }

    /// The same cells, labelled as another generation.
    #[must_use]
    pub fn with_generation(self, generation: impl Into<Count>) -> Self {
        Self { generation: generation.into(), ..self }
    }

    /// The pattern with another name, author and comments.
    #[must_use]
    pub fn with_metadata(self, metadata: Metadata) -> Self {
        Self { metadata, ..self }
    }
}
