//! Questions that a rule can answer.

use std::path::Path;

use super::{BinaryRule, Family, Rule};
use crate::geometry::Symmetry;
use crate::pattern::topology::Topology;

impl Rule {
    /// How many states a cell can be in, from 2 to 256. State 0 is empty space.
    pub fn states(&self) -> usize {
        1 + usize::from(match &self.0 {
            Family::Binary(_) => 1,
            Family::Generations(rule) => rule.last_state,
            Family::Marked(rule) => rule.last_state(),
            Family::Ranged(rule) => rule.last_state,
            Family::Tree(rule) => rule.last_state,
        })
    }

    /// How many cells away, across or down, the furthest neighbour can be.
    ///
    /// ```
    /// let bosco: life_sparse::Rule = "R5,C0,M1,S34..58,B34..45,NM".parse()?;
    /// assert_eq!((bosco.states(), bosco.range()), (2, 5));
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn range(&self) -> u32 {
        match &self.0 {
            Family::Ranged(rule) => rule.reach() as u32,
            _ => 1,
        }
    }

    /// Whether a state counts as live: the odd ones of History and Super, and otherwise state 1.
    pub fn is_live(&self, state: u8) -> bool {
        if self.has_marks() { state % 2 == 1 } else { state == 1 }
    }

    /// Whether it is a History or Super rule.
    pub(crate) fn has_marks(&self) -> bool {
        matches!(&self.0, Family::Marked(rule) if rule.rule_of_odd_states().is_some())
    }

    /// Whether the middle one of nine cells, given row by row, is live in the next generation. Live
    /// cells are in state 1, and all others in state 0.
    ///
    /// ```
    /// use life_sparse::Rule;
    ///
    /// assert!(Rule::LIFE.next_state([[true; 3], [false; 3], [false; 3]]));
    /// assert!(!Rule::LIFE.next_state([[true; 3]; 3]));
    /// ```
    pub fn next_state(&self, neighbourhood: [[bool; 3]; 3]) -> bool {
        let state_at = |dx: i64, dy: i64| {
            let is_near = dx.abs() <= 1 && dy.abs() <= 1;
            u8::from(is_near && neighbourhood[(dy + 1) as usize][(dx + 1) as usize])
        };
        self.is_live(self.next(&state_at, false))
    }

    /// The numbers of live neighbours, out of eight, at which a dead cell is born. `None` if the
    /// rule depends on more than that number.
    ///
    /// ```
    /// use life_sparse::Rule;
    ///
    /// assert_eq!("B36/S23".parse::<Rule>()?.birth_counts(), Some(vec![3, 6]));
    /// assert_eq!("B2-a/S12".parse::<Rule>()?.birth_counts(), None);
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn birth_counts(&self) -> Option<Vec<u8>> {
        self.binary()?.moore_counts().map(|[birth, _]| listed(birth))
    }

    /// As [`birth_counts`](Self::birth_counts), for a live cell to survive.
    ///
    /// ```
    /// assert_eq!(life_sparse::Rule::LIFE.survival_counts(), Some(vec![2, 3]));
    /// ```
    pub fn survival_counts(&self) -> Option<Vec<u8>> {
        self.binary()?.moore_counts().map(|[_, survival]| listed(survival))
    }

    /// Whether the background is live at odd generations and dead at even ones (B0 without S8).
    ///
    /// ```
    /// assert!("B03/S23".parse::<life_sparse::Rule>()?.strobes());
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn strobes(&self) -> bool {
        match &self.0 {
            Family::Binary(rule) => rule.strobes(),
            Family::Ranged(rule) => rule.strobes(),
            _ => false,
        }
    }

    /// Whether turning a pattern this way turns its whole future the same way. A rule file has the
    /// symmetries that it declares.
    ///
    /// ```
    /// use life_sparse::{Rule, Symmetry};
    ///
    /// let hexagonal: Rule = "B2/S34H".parse()?;
    /// assert!(hexagonal.has_symmetry(Symmetry::HalfTurn));
    /// assert!(!hexagonal.has_symmetry(Symmetry::Clockwise));
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        match &self.0 {
            _ if symmetry == Symmetry::Identity => true,
            Family::Binary(rule) => rule.has_symmetry(symmetry),
            Family::Generations(rule) => rule.base.has_symmetry(symmetry),
            Family::Marked(rule) => rule.has_symmetry(symmetry),
            Family::Ranged(rule) => rule.has_symmetry(symmetry),
            Family::Tree(rule) => rule.symmetries.contains(&symmetry),
        }
    }

    /// Whether it has all eight symmetries of the square.
    ///
    /// ```
    /// assert!(life_sparse::Rule::LIFE.is_isotropic());
    /// ```
    pub fn is_isotropic(&self) -> bool {
        Symmetry::ALL.into_iter().all(|symmetry| self.has_symmetry(symmetry))
    }

    /// The shortest side that its grid can have, if it is Larger than Life.
    pub(crate) fn least_side(&self) -> Option<u32> {
        matches!(self.0, Family::Ranged(_)).then(|| 2 * self.range())
    }

    /// Whether a file can put it on this grid.
    pub(crate) fn allows(&self, grid: &Topology) -> bool {
        let Some(least) = self.least_side().filter(|_| !grid.is_plane()) else { return true };
        let [columns, rows] = grid.sides().map(|side| side.unwrap_or(0));
        let is_plain = !grid.wraps() || Some(*grid) == Topology::torus(rows, columns);
        is_plain && rows.min(columns) >= least
    }

    pub(crate) fn is_hexagonal(&self) -> bool {
        self.binary().is_some_and(BinaryRule::is_hexagonal)
    }

    /// Whether its cells are triangles, so that a move by one cell turns them upside down.
    pub(crate) fn is_triangular(&self) -> bool {
        matches!(&self.0, Family::Ranged(rule) if rule.is_triangular())
    }

    /// The text of the rule file that defines it, if one does.
    pub fn definition(&self) -> Option<&str> {
        match &self.0 {
            Family::Tree(rule) => rule.text.as_deref(),
            _ => None,
        }
    }

    /// The rule file that it was read from, if it has one of its own.
    pub fn file(&self) -> Option<&Path> {
        match &self.0 {
            Family::Tree(rule) => rule.path.as_deref(),
            _ => None,
        }
    }

    /// Its definition, if that was written inside a pattern's file, and so is kept nowhere else.
    pub(crate) fn inline_definition(&self) -> Option<&str> {
        self.definition().filter(|_| self.file().is_none())
    }
}

fn listed(counts: u16) -> Vec<u8> {
    (0..=8).filter(|count| counts >> count & 1 == 1).collect()
}
