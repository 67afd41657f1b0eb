//! What `identify` can say.

use num_integer::Integer;

/// What a pattern is, or what becomes of it. Generations count from the pattern's own.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Identity {
    /// It never changes.
    StillLife(Periodic),
    /// It returns to the same cells.
    Oscillator(Periodic),
    /// It returns to the same shape somewhere else.
    Spaceship(Periodic),
    /// It stays where it is and emits spaceships for ever.
    Gun(Growth),
    /// It moves and leaves things behind for ever. Rakes are puffers.
    Puffer(Growth),
    /// Nothing is left after this many generations.
    Dies(u64),
    /// It becomes still lifes, oscillators and spaceships that never meet again.
    Settles(Settling),
    /// None of the others could be shown.
    Unknown(Undecided),
}

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Periodic {
    /// The generations until its shape recurs.
    pub period: u64,
    /// How far right and down it moves in a period.
    pub displacement: (i64, i64),
    /// Its canonical apgcode. One over 10,000 cells across gets only a prefix, such as `ov_p2`.
    pub apgcode: String,
    /// Its common name, in Life only.
    pub name: Option<&'static str>,
    /// The mean number of cells that change in a generation.
    pub heat: f64,
    /// The share of the cells that are ever live that are not always live.
    pub volatility: f64,
    /// The least population of any phase.
    pub min_population: u64,
    /// The greatest population of any phase.
    pub max_population: u64,
}

/// A gun or puffer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Growth {
    /// The generations between one emission and the same emission again.
    pub period: u64,
    /// How far right and down its engine moves in a period.
    pub displacement: (i64, i64),
    /// The cells added in a period, counting each object in its smallest phase.
    pub cells_per_period: u64,
    /// What it emits in a period.
    pub emits: Census,
}

/// A pattern that settles.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settling {
    /// The first generation from which it is only objects that never meet again.
    pub lifespan: u64,
    /// The population at that generation, which the census adds up to.
    pub final_population: u64,
    /// The greatest population up to then.
    pub peak_population: u64,
    /// The first generation with that population.
    pub peak_generation: u64,
    /// The objects.
    pub census: Census,
}

/// A search that gave up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// How many generations it looked at.
    pub generations: u64,
    /// Whether it stopped before its last generation because the pattern was too large to follow.
    pub too_large: bool,
}

/// Kinds of object, commonest first.
pub type Census = Vec<CensusEntry>;

/// One kind of object in a census.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct CensusEntry {
    /// The object, as the first of its kind was found.
    pub object: Periodic,
    /// How many there are.
    pub count: u64,
    /// Their live cells in all, at the generation when they were counted.
    pub population: u64,
}

impl Periodic {
    /// Its speed in lowest terms, such as `c/4 diagonal` or `(2,1)c/6`, if it moves.
    pub fn speed(&self) -> Option<String> {
        speed(self.displacement, self.period)
    }
}

impl Growth {
    /// Its engine's speed in lowest terms, if it moves.
    pub fn speed(&self) -> Option<String> {
        speed(self.displacement, self.period)
    }
}

fn speed((dx, dy): (i64, i64), period: u64) -> Option<String> {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    let common = dx.gcd(&dy).gcd(&period);
    let (far, near, period) = (dx.max(dy) / common, dx.min(dy) / common, period / common);
    let over = if period == 1 { String::new() } else { format!("/{period}") };
    let times = if far == 1 { String::new() } else { far.to_string() };
    match near {
        _ if far == 0 => None,
        0 => Some(format!("{times}c{over} orthogonal")),
        _ if near == far => Some(format!("{times}c{over} diagonal")),
        _ => Some(format!("({far},{near})c{over}")),
    }
}
