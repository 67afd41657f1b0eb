//! Putting pieces together.

use super::{Built, GridError, Placement, Warning, check_grid, credit, onto, under};
use crate::cells::{CellSet, States};
use crate::format::{Document, Format};
use crate::geometry::Count;
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;
use crate::simulation::{Options, SimulationError};

/// How each piece changes what the earlier ones have made.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Operation {
    /// Its live cells are added.
    #[default]
    Or,
    /// Only cells that are live in it stay live.
    And,
    /// Its live cells are toggled.
    Xor,
    /// Its live cells are taken away.
    Minus,
}

/// A pattern, and where it goes.
#[derive(Clone, Debug)]
pub struct Piece {
    pattern: Pattern,
    placement: Option<Placement>,
    /// Whether its walls come only from its having been written as a matrix, or under a size.
    is_board: bool,
}

impl Piece {
    /// A piece that stays where it is.
    pub fn new(pattern: Pattern) -> Self {
        Self { pattern, placement: None, is_board: false }
    }

    /// The piece somewhere else. One that was read as a board leaves its walls behind.
    #[must_use]
    pub fn placed(mut self, placement: Placement) -> Self {
        if self.is_board {
            self.pattern = self.pattern.with_topology(Topology::PLANE);
        }
        Self { placement: Some(placement), ..self }
    }

    /// Its generation as a part of the whole. Advancing only picks a phase, unless the rule strobes.
    fn generation(&self, rule: &Rule) -> Count {
        match &self.placement {
            Some(placement) if rule.strobes() => self.pattern.generation() + &placement.generations,
            _ => self.pattern.generation().clone(),
        }
    }
}

impl From<&Document> for Piece {
    fn from(document: &Document) -> Self {
        let is_board = matches!(document.format, Format::Board | Format::Plaintext);
        Self { is_board, ..Self::new(document.pattern.clone()) }
    }
}

/// Why pieces cannot be combined.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CombineError {
    /// Two pieces have these rules.
    #[error("the pieces have different rules: {} and {}", .0[0], .0[1])]
    Rules(Box<[Rule; 2]>),
    /// Two pieces have these grids.
    #[error("the pieces have different grids: a {0} and a {1}")]
    Grids(Topology, Topology),
    /// The rule strobes, so the pieces' backgrounds differ.
    #[error("this rule strobes, and some pieces are at even generations and some at odd")]
    Parities,
    /// A piece does not lie on the grid.
    #[error(transparent)]
    Grid(#[from] GridError),
    /// A piece could not be advanced.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
}

/// Makes one pattern of several, as `life-sparse combine` does.
///
/// The whole has the pieces' rule, the grid of any that has one, the first one's generation, name
/// and author, and comments that credit the others. With more states, a cell has that of the
/// earliest piece that holds it. See the [module](super) for an example.
#[derive(Clone, Debug, Default)]
pub struct Combiner {
    operation: Operation,
    rule: Option<Rule>,
    grid: Option<Topology>,
    options: Options,
}

impl Combiner {
    /// [`Operation::Or`] unless set.
    #[must_use]
    pub fn operation(self, operation: Operation) -> Self {
        Self { operation, ..self }
    }

    /// The rule of every piece and of the whole, whatever their own.
    #[must_use]
    pub fn rule(self, rule: Rule) -> Self {
        Self { rule: Some(rule), ..self }
    }

    /// The plane or grid of the whole, whatever the pieces' own.
    #[must_use]
    pub fn grid(self, grid: Topology) -> Self {
        Self { grid: Some(grid), ..self }
    }

    /// How pieces are advanced, and what can stop that.
    #[must_use]
    pub fn simulation(self, options: Options) -> Self {
        Self { options, ..self }
    }

    /// The pieces as one pattern.
    pub fn combine(&self, pieces: &[Piece]) -> Result<Built, CombineError> {
        let setting = self.setting(pieces)?;
        let mut warnings = Vec::new();
        let mut states = Vec::new();
        for piece in pieces {
            let cells = self.cells_of(piece, setting.rule(), &mut warnings)?;
            states.push(setting.topology().wrap(&cells));
        }
        let parts: Vec<CellSet> = states.iter().map(|part| part.cells().clone()).collect();
        let whole = match (self.operation, &parts[..]) {
            (Operation::Minus, [first, others @ ..]) => first - &merge(others, CellSet::union),
            (Operation::And, _) => merge(&parts, CellSet::intersection),
            (Operation::Xor, _) => merge(&parts, CellSet::symmetric_difference),
            _ => merge(&parts, CellSet::union),
        };
        if self.operation == Operation::Or {
            warnings.extend(overlap(&parts, &whole));
        }
        let whole = match setting.rule().states() {
            2 => whole.into(),
            _ => merge(&states, States::over).within(&whole),
        };
        let cells = onto(setting.topology(), &whole)?;
        Ok(Built { pattern: setting.with_states(cells), warnings })
    }

    fn cells_of(
        &self,
        piece: &Piece,
        rule: &Rule,
        warnings: &mut Vec<Warning>,
    ) -> Result<States, CombineError> {
        let pattern = under(rule, &piece.pattern)?;
        let Some(placement) = &piece.placement else { return Ok(pattern.states().clone()) };
        let warning = Warning::Asymmetric(placement.turn);
        if !rule.has_symmetry(placement.turn) && !warnings.contains(&warning) {
            warnings.push(warning);
        }
        Ok(placement.states(&pattern, &self.options)?)
    }

    /// The whole, but for its cells.
    fn setting(&self, pieces: &[Piece]) -> Result<Pattern, CombineError> {
        let patterns = || pieces.iter().map(|piece| &piece.pattern);
        let rule = match &self.rule {
            Some(rule) => rule.clone(),
            None => shared(patterns().map(|pattern| pattern.rule().clone()))
                .map_err(|rules| CombineError::Rules(rules.into()))?,
        };
        let grids = patterns().map(|pattern| *pattern.topology()).filter(|grid| !grid.is_plane());
        let grid = match self.grid {
            Some(grid) => grid,
            None => shared(grids).map_err(|[one, other]| CombineError::Grids(one, other))?,
        };
        check_grid(&rule, &grid)?;
        let generations = || pieces.iter().map(|piece| piece.generation(&rule));
        if rule.strobes() && shared(generations().map(|count| count.is_odd())).is_err() {
            return Err(CombineError::Parities);
        }
        Ok(Pattern::default()
            .with_rule(rule.clone())
            .with_topology(grid)
            .with_generation(generations().next().unwrap_or_default())
            .with_metadata(credit::of_all(patterns().map(Pattern::metadata))))
    }
}

/// The value that all have, or else two that differ.
fn shared<T: Default + PartialEq>(mut values: impl Iterator<Item = T>) -> Result<T, [T; 2]> {
    let first = values.next().unwrap_or_default();
    match values.find(|value| *value != first) {
        None => Ok(first),
        Some(other) => Err([first, other]),
    }
}

/// By halves, since adding one part at a time would copy the whole each time.
fn merge<T: Clone + Default>(parts: &[T], operation: fn(&T, &T) -> T) -> T {
    match parts {
        [] => T::default(),
        [only] => only.clone(),
        _ => {
            let (first, second) = parts.split_at(parts.len() / 2);
            operation(&merge(first, operation), &merge(second, operation))
        }
    }
}

fn overlap(parts: &[CellSet], whole: &CellSet) -> Option<Warning> {
    let shared = |parts: &[CellSet], whole: &CellSet| {
        parts.iter().map(CellSet::population).sum::<Count>().saturating_sub(&whole.population())
    };
    let in_all = Some(shared(parts, whole)).filter(|cells| !cells.is_zero())?;
    let are_apart_to =
        |&last: &usize| shared(&parts[..=last], &merge(&parts[..=last], CellSet::union)).is_zero();
    Some(Warning::Overlap(Vec::from_iter(0..parts.len()).partition_point(are_apart_to), in_all))
}
