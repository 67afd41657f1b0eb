//! Listing every way in which two objects can collide.
//!
//! A collision has just one generation at which its objects first affect each other. So those
//! `contacts` are listed, and any that a symmetry of the rule turns into each other are one. Each is
//! wound back until its objects are apart, and its `reaction` is run to the end. The list is given
//! as a `report` or laid out on a `sheet`.

mod contacts;
mod reaction;
mod report;
mod sheet;

use hashbrown::HashSet;

use crate::build::Placement;
use crate::cells::CellSet;
use crate::geometry::{Coordinate, LinearMap, Symmetry};
use crate::identify::{
    Census, IdentifyOptions, Object, Points, Stepper, identify_with, points_of, sorted,
};
use crate::pattern::Pattern;
use crate::pattern::rule::{BinaryRule, Rule};
use crate::simulation::{Options, SimulationError};
use contacts::Pair;
use reaction::{Filter, Product, run_all};
pub use report::PieceNames;

const MAX_SIDE: u64 = 1024;
const MAX_PERIOD: u64 = 1000;
/// A piece's cells, summed over its phases; and that of one piece times that of the other.
const MAX_CELLS: u64 = 1 << 16;
const MAX_CELL_PAIRS: usize = 1 << 22;
const MAX_COLLISIONS: usize = 100_000;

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

    let starts = starts(&pieces, rule, limits)?;
    let cells: Vec<Points> =
        starts.iter().map(|start| sorted(start.parts.iter().flatten().copied())).collect();
    let mut found = Collisions { list: Vec::new(), tried: starts.len(), unsettled: 0 };
    for (start, verdict) in starts.into_iter().zip(run_all(&cells, &filter, rule, limits)?) {
        found.unsettled += usize::from(!verdict.settles);
        found.list.extend(verdict.kept.map(|outcome| start.into_collision(&pieces, rule, outcome)));
    }
    report::sort(&mut found.list);
    Ok(found)
}

/// A periodic pattern, moved to (0, 0).
struct Piece {
    object: Object,
    /// Where its top left corner was.
    corner: [Coordinate; 2],
    /// The generations from the pattern to the object's phase 0, which must be at an even one.
    lead: usize,
}

impl Piece {
    fn new(
        pattern: &Pattern,
        role: Role,
        rule: BinaryRule,
        options: &Options,
    ) -> Result<Self, CollideError> {
        if !pattern.topology().is_plane() {
            return Err(CollideError::OnGrid(role));
        }
        let bounds = pattern.cells().bounds().ok_or(CollideError::NotPeriodic(role))?;
        let is_wide = (&bounds.width).max(&bounds.height) > &MAX_SIDE.into();
        if is_wide || pattern.cells().population() > MAX_CELLS.into() {
            return Err(CollideError::LargePiece(role));
        }
        let limits =
            IdentifyOptions::default().max_generations(MAX_PERIOD).simulation(options.clone());
        let identity = identify_with(pattern, &limits).unless_stopped()?;
        let periodic = identity.periodic().filter(|object| object.period <= MAX_PERIOD);
        let periodic = periodic.ok_or(CollideError::NotPeriodic(role))?;

        let (_, interrupt) = options.watch();
        let stepper = Stepper::new(rule, &interrupt).at(pattern);
        let history = stepper.history(&points_of(&pattern.cells().placed_at(0, 0)));
        let phases = history.take(periodic.period as usize).collect();
        interrupt.check()?;
        let object = Object { phases, shift: periodic.displacement };
        if cells_in_all_phases(&object) as u64 > MAX_CELLS {
            return Err(CollideError::LargePiece(role));
        }
        let lead = stepper.parity;
        Ok(Self { object: object.rebased(lead as i64, (0, 0)), corner: [bounds.x, bounds.y], lead })
    }
}

fn cells_in_all_phases(object: &Object) -> usize {
    object.phases.iter().map(Vec::len).sum()
}

/// Two pieces that are going to meet, with the second as its [`Piece`] has it.
struct Start {
    parts: [Points; 2],
    /// What was done to the first.
    turn: LinearMap,
    phase: usize,
}

impl Start {
    fn into_collision(self, pieces: &[Piece; 2], rule: BinaryRule, outcome: Outcome) -> Collision {
        let [x, y] = &pieces[1].corner;
        let parts = self.parts.map(|cells| CellSet::from_iter(cells).translated(x, y));
        let turn = Symmetry::ALL.into_iter().find(|&turn| LinearMap::from(turn) == self.turn);
        let changes = [(turn, self.phase), (Some(Symmetry::Identity), 0)];
        let placements = [0, 1].map(|which| {
            let (turn, phase) = changes[which];
            let corner = parts[which].bounds()?;
            let generations = ((pieces[which].lead + phase) as u64).into();
            Some(Placement { x: corner.x, y: corner.y, turn: turn?, generations })
        });
        Collision { parts, placements, rule: rule.into(), outcome }
    }
}

/// One start for each distinct collision.
fn starts(
    [first, second]: &[Piece; 2],
    rule: BinaryRule,
    options: &Options,
) -> Result<Vec<Start>, CollideError> {
    let [first, second] = [&first.object, &second.object];
    if [first.shift, second.shift] == [(0, 0); 2] {
        return Err(CollideError::NeitherMoves);
    }
    if cells_in_all_phases(first).saturating_mul(cells_in_all_phases(second)) > MAX_CELL_PAIRS {
        return Err(CollideError::TooLarge);
    }
    let symmetries = rule.symmetries();
    let turned = symmetries.iter().map(|&turn| (turn, first.turned(&turn)));
    let converging: Vec<_> =
        turned.filter(|(_, first)| first.velocity() != second.velocity()).collect();
    if converging.is_empty() {
        return Err(CollideError::SameVelocity);
    }
    let (_, interrupt) = options.watch();
    let mut seen = HashSet::new();
    let mut starts = Vec::new();
    for (turn, first) in &converging {
        let pair = Pair { objects: [first, second], rule };
        for contact in pair.first_contacts(&interrupt)? {
            interrupt.check()?;
            if seen.insert(pair.key(contact, &symmetries)) {
                let start = pair.start_of(contact);
                starts.push(Start {
                    parts: pair.cells(start),
                    turn: *turn,
                    phase: start.phases[0],
                });
            }
            if starts.len() > MAX_COLLISIONS {
                return Err(CollideError::TooLarge);
            }
        }
    }
    Ok(starts)
}
