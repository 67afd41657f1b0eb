//! Listing every way in which two objects can collide.
//!
//! A collision has just one generation at which its objects first affect each other. So those
//! `contacts` are listed, and any that a symmetry of the rule turns into each other are one. Each
//! `starts` from where its objects are still apart, and its `reaction` is run to the end. The list
//! is given as a `report` or laid out on a `sheet`.

mod contacts;
mod reaction;
mod report;
mod sheet;
mod starts;

use crate::build::Placement;
use crate::cells::CellSet;
use crate::identify::{Census, Points, sorted};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::simulation::{Options, SimulationError};
use reaction::{Filter, Product, run_all};
pub use report::PieceNames;
use starts::{Piece, starts};

/// Which collisions [`collide`] keeps, and what can stop it.
#[derive(Clone, Debug, Default)]
pub struct CollideOptions {
    product: Option<Pattern>,
    must_survive: bool,
    simulation: Options,
}

impl CollideOptions {
    /// Keeps those whose ash holds this object, or this arrangement of objects.
    #[must_use]
    pub fn makes(self, product: Pattern) -> Self {
        Self { product: Some(product), ..self }
    }

    /// Whether to keep only those after which the second piece is as and where it would have been.
    #[must_use]
    pub fn survives(self, must_survive: bool) -> Self {
        Self { must_survive, ..self }
    }

    /// The threads, memory, deadline and monitor to work within.
    #[must_use]
    pub fn simulation(self, simulation: Options) -> Self {
        Self { simulation, ..self }
    }
}

/// One of the patterns that [`collide`] is given.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Role {
    /// The piece that is turned and moved.
    #[error("the first piece")]
    First,
    /// The piece that stays as it is.
    #[error("the second piece")]
    Second,
    /// What the ash should hold.
    #[error("what is to be made")]
    Product,
}

/// Why two patterns cannot be collided.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum CollideError {
    /// The rule has more states or a longer range.
    #[error(
        "collisions cannot be listed in {0}, since it is not a two-state rule on the 3x3 neighbourhood"
    )]
    NotTwoState(Rule),
    /// The pieces have these rules.
    #[error("the pieces have different rules: {} and {}", .0[0], .0[1])]
    Rules(Box<[Rule; 2]>),
    /// A piece is on a board or a grid.
    #[error("{0} is on a grid, where nothing can come from far away")]
    OnGrid(Role),
    /// A pattern does not repeat.
    #[error("{0} is not a still life, an oscillator or a spaceship with a period of up to 1000")]
    NotPeriodic(Role),
    /// A pattern is past the limits on its size.
    #[error(
        "{0} is too large: the limit is 1024 cells across, and 65,536 live cells in all its phases"
    )]
    LargePiece(Role),
    /// There would be too much to try.
    #[error(
        "the pieces are too large together: the limit is 100,000 collisions, and 2^22 for the product of their cells in all their phases"
    )]
    TooLarge,
    /// Neither piece is a spaceship.
    #[error("the pieces can never meet, since neither moves")]
    NeitherMoves,
    /// No turn that the rule allows gives the pieces different velocities.
    #[error("the pieces can never meet, since under this rule they always keep pace")]
    SameVelocity,
    /// The work was stopped.
    #[error(transparent)]
    Simulation(#[from] SimulationError),
}

/// What a collision comes to. It prints in words.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Outcome {
    /// Objects that never meet again, or nothing.
    Settles {
        /// The objects, with the spaceships that escape.
        census: Census,
        /// The generations until then.
        lifespan: u64,
    },
    /// It is proved to grow for ever.
    Grows,
    /// It had not settled after 30,000 generations, or was too large to follow so far.
    Unsettled,
}

/// One way in which two pieces meet.
#[derive(Clone, Debug)]
pub struct Collision {
    /// Each piece, before they have touched.
    parts: [CellSet; 2],
    /// How each is made from the pattern that was given. No placement has a hexagon's turns.
    placements: [Option<Placement>; 2],
    rule: Rule,
    outcome: Outcome,
}

impl Collision {
    /// The two pieces, before they have touched.
    pub fn pattern(&self) -> Pattern {
        Pattern::new(self.parts[0].union(&self.parts[1])).with_rule(self.rule.clone())
    }

    /// What it comes to.
    pub fn outcome(&self) -> &Outcome {
        &self.outcome
    }
}

/// What [`collide`] found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Collisions {
    /// Those with one outcome are together. The rarest outcomes come first, and of those the
    /// smallest. Any that do not settle are last.
    pub list: Vec<Collision>,
    /// How many there are, with those that were not asked for.
    pub tried: usize,
    /// How many of all those do not settle. They have no ash, so they pass no test of it.
    pub unsettled: usize,
}

/// Lists the ways in which two periodic patterns meet when they come from far apart.
///
/// The second stays as it is, and the first is turned in every way that the rule allows. Two
/// collisions are the same if such a turn, and a shift in space and time, make one into the other.
///
/// ```
/// use life_sparse::analysis::{CollideOptions, collide};
/// use life_sparse::bundled;
///
/// let [glider, boat] = ["glider", "boat"].map(|name| bundled::find(name).unwrap().pattern());
/// let found = collide(&glider, &glider, &CollideOptions::default().makes(boat))?;
/// assert_eq!(found.tried, 71);
/// assert_eq!(found.list[0].outcome().to_string(), "boat");
/// # Ok::<(), life_sparse::analysis::CollideError>(())
/// ```
pub fn collide(
    first: &Pattern,
    second: &Pattern,
    options: &CollideOptions,
) -> Result<Collisions, CollideError> {
    let rule = second.rule();
    if first.rule() != rule {
        return Err(CollideError::Rules([first.rule().clone(), rule.clone()].into()));
    }
    let rule = *rule.binary().ok_or_else(|| CollideError::NotTwoState(rule.clone()))?;
    let limits = &options.simulation;
    let pieces = [
        Piece::new(first, Role::First, rule, limits)?,
        Piece::new(second, Role::Second, rule, limits)?,
    ];
    let product = options.product.as_ref().map(|pattern| {
        let alone = Pattern::new(pattern.live_cells()).with_generation(pattern.generation());
        let piece = Piece::new(&alone.with_rule(rule.into()), Role::Product, rule, limits)?;
        Ok::<_, CollideError>(Product::new(&piece.object, rule, limits)?)
    });
    let filter = Filter {
        product: product.transpose()?,
        survivor: options.must_survive.then_some(&pieces[1].object),
    };

    let mut starts = starts(&pieces, rule, limits)?;
    let tried = starts.iter().filter(|start| start.swap_of.is_none()).count();
    // Which of two like pieces is which matters only if one must survive.
    starts.retain(|start| start.swap_of.is_none() || options.must_survive);
    let cells: Vec<Points> =
        starts.iter().map(|start| sorted(start.parts.iter().flatten().copied())).collect();
    let verdicts = run_all(&cells, &filter, rule, limits)?;
    let is_kept: Vec<bool> = verdicts.iter().map(|verdict| verdict.kept.is_some()).collect();
    let mut found = Collisions { list: Vec::new(), tried, unsettled: 0 };
    for (start, verdict) in starts.into_iter().zip(verdicts) {
        found.unsettled += usize::from(!verdict.settles && start.swap_of.is_none());
        if let Some(outcome) =
            verdict.kept.filter(|_| start.swap_of.is_none_or(|other| !is_kept[other]))
        {
            found.list.push(start.into_collision(&pieces, rule, outcome));
        }
    }
    report::sort(&mut found.list);
    Ok(found)
}
