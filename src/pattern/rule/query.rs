//! Questions that a rule can answer.

use super::{ALL_LIVE, Neighbourhood, Rule, turn};
use crate::geometry::Symmetry;

impl Rule {
    /// Whether the middle one of nine cells, given row by row, is live in the next generation.
    ///
    /// ```
    /// use life_sparse::Rule;
    ///
    /// assert!(Rule::LIFE.next_state([[true; 3], [false; 3], [false; 3]]));
    /// assert!(!Rule::LIFE.next_state([[true; 3]; 3]));
    /// ```
    pub fn next_state(&self, neighbourhood: [[bool; 3]; 3]) -> bool {
        let cells = neighbourhood.as_flattened().iter();
        self.lives(cells.fold(0, |bits, &is_live| bits << 1 | Neighbourhood::from(is_live)))
    }

    /// The numbers of live neighbours, out of eight, at which a dead cell is born. `None` if it
    /// matters to this rule which of the eight they are.
    ///
    /// ```
    /// use life_sparse::Rule;
    ///
    /// assert_eq!("B36/S23".parse::<Rule>()?.birth_counts(), Some(vec![3, 6]));
    /// assert_eq!("B2-a/S12".parse::<Rule>()?.birth_counts(), None);
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn birth_counts(&self) -> Option<Vec<u8>> {
        self.moore_counts().map(|[birth, _]| listed(birth))
    }

    /// As [`birth_counts`](Self::birth_counts), for a live cell to survive.
    ///
    /// ```
    /// assert_eq!(life_sparse::Rule::LIFE.survival_counts(), Some(vec![2, 3]));
    /// ```
    pub fn survival_counts(&self) -> Option<Vec<u8>> {
        self.moore_counts().map(|[_, survival]| listed(survival))
    }

    /// Whether the background is live at odd generations and dead at even ones (B0 without S8).
    ///
    /// ```
    /// assert!("B03/S23".parse::<life_sparse::Rule>()?.strobes());
    /// # Ok::<(), life_sparse::ParseRuleError>(())
    /// ```
    pub fn strobes(&self) -> bool {
        self.lives(0) && !self.lives(ALL_LIVE)
    }

    /// Whether turning a pattern this way turns its whole future the same way.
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
        let images: [Neighbourhood; 9] = std::array::from_fn(|bit| turn(1 << bit, symmetry));
        let turned =
            |cells: Neighbourhood| (0..9).map(|bit: usize| (cells >> bit & 1) * images[bit]).sum();
        *self == Self::LIFE
            || (0..=ALL_LIVE).all(|cells| self.lives(cells) == self.lives(turned(cells)))
    }

    /// Whether it has all eight symmetries of the square.
    ///
    /// ```
    /// assert!(life_sparse::Rule::LIFE.is_isotropic());
    /// ```
    pub fn is_isotropic(&self) -> bool {
        Symmetry::ALL.into_iter().all(|symmetry| self.has_symmetry(symmetry))
    }
}

fn listed(counts: u16) -> Vec<u8> {
    (0..=8).filter(|count| counts >> count & 1 == 1).collect()
}
