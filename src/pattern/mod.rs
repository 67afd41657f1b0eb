//! Cells together with all that gives them meaning.

pub(crate) mod rule;
pub(crate) mod topology;
pub(crate) mod universe;

use crate::cells::CellSet;
use crate::geometry::Count;
use rule::Rule;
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

/// Live cells with their rule, topology, generation and metadata.
///
/// The cells are always on the grid: those outside it are dropped when either is set.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Pattern {
    cells: CellSet,
    rule: Rule,
    topology: Topology,
    generation: Count,
    metadata: Metadata,
}

impl Pattern {
    /// Generation 0 of Conway's Life on the infinite plane.
    pub fn new(cells: CellSet) -> Self {
        Self { cells, ..Self::default() }
    }

    /// The live cells. Under a rule with B0, the cells that differ from the background.
    pub fn cells(&self) -> &CellSet {
        &self.cells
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
        Universe::new(self.rule, self.topology).after(&self.generation)
    }

    /// The generation that the cells show.
    pub fn generation(&self) -> &Count {
        &self.generation
    }

    /// The name, author and comments.
    pub fn metadata(&self) -> &Metadata {
        &self.metadata
    }

    /// The pattern with other cells, clipped to its grid.
    #[must_use]
    pub fn with_cells(self, cells: CellSet) -> Self {
        Self { cells: self.topology.clip(&cells), ..self }
    }

    /// The pattern under another rule.
    #[must_use]
    pub fn with_rule(self, rule: Rule) -> Self {
        Self { rule, ..self }
    }

    /// The pattern on another surface, clipped to it. No cell moves.
    #[must_use]
    pub fn with_topology(self, topology: Topology) -> Self {
        Self { cells: topology.clip(&self.cells), topology, ..self }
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
