//! What `identify` can say.

pub(crate) mod code;
pub(crate) mod describe;
pub(crate) mod facts;
pub(crate) mod json;
mod words;

use num_integer::Integer;

use crate::geometry::{Coordinate, Count};
use crate::pattern::Pattern;
use crate::pattern::rule::Rule;
use crate::simulation::SimulationError;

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
    Gun(Emitter),
    /// It moves and leaves things behind for ever. Rakes are puffers.
    Puffer(Emitter),
    /// Nothing is left after this many generations.
    Dies(u64),
    /// It becomes still lifes, oscillators and spaceships that never meet again.
    Settles(Settling),
    /// None of the others could be shown.
    Unknown(Undecided),
    /// It grows, and is not proved to be one gun or puffer.
    Grows(Growth),
}

/// A still life, oscillator or spaceship.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Periodic {
    /// The generations until its shape recurs.
    pub period: u64,
    /// How far right and down it moves in a period.
    pub displacement: (i64, i64),
    /// Its canonical apgcode. One that is too large for a code gets only a prefix, such as `ov_p2`.
    /// It is empty under a rule with more states or a longer range.
    pub apgcode: String,
    /// Its common name, in Life only.
    pub name: Option<&'static str>,
    /// The mean number of cells that change in a generation. `None` if it is too large for all its
    /// phases to be looked at, and the populations are then those of the first.
    pub heat: Option<f64>,
    /// The share of the cells that are ever live that are not always live. `None` if it is too
    /// large, or is a spaceship.
    pub volatility: Option<f64>,
    /// The least population of any phase.
    pub min_population: u64,
    /// The greatest population of any phase.
    pub max_population: u64,
    /// More about it, if it is the whole pattern and not part of a census.
    pub facts: Option<Box<Facts>>,
}

/// More about a still life, oscillator or spaceship. A figure is `None` if the object is too large
/// to measure it, or if it means nothing for a spaceship.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Facts {
    /// The symmetry of each phase, by Catagolue's name, such as `C1` or `D4_+2`.
    pub symmetry: &'static str,
    /// The width and height of all the phases together; for a spaceship, or if there are too many
    /// cells, of the first.
    pub bounding_box: (Count, Count),
    /// Its mod: the generations until its shape recurs, perhaps rotated or reflected.
    pub modulus: Option<u64>,
    /// The cells that change.
    pub rotor: Option<u64>,
    /// The cells that are always live.
    pub stator: Option<u64>,
    /// The share of the rotor and stator together that oscillates at the full period.
    pub strict_volatility: Option<f64>,
    /// The least and the greatest isotropic rules in which it does the same, if its own is isotropic.
    pub rules: Option<(Rule, Rule)>,
}

/// How a population grows with time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Order {
    /// In proportion to it.
    Linear,
    /// As its square.
    Quadratic,
    /// In some other way, as a sawtooth does.
    Other,
}

/// A pattern that grows.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Growth {
    /// The order of its growth.
    pub order: Order,
    /// If the growth is exactly linear, the period of the population's gains.
    pub period: Option<u64>,
    /// The cells gained in that period.
    pub cells_per_period: Option<u64>,
    /// Whether it is proved to be several guns or puffers that never meet. If not, all this is only
    /// what was observed.
    pub is_proved: bool,
    /// The last generation that was looked at.
    pub generations: u64,
    /// The population then.
    pub population: Count,
}

impl Growth {
    pub(crate) fn seen(order: Order, generations: u64, population: Count) -> Self {
        Self {
            order,
            period: None,
            cells_per_period: None,
            is_proved: false,
            generations,
            population,
        }
    }
}

/// A gun or puffer.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Emitter {
    /// The generations between one emission and the same emission again.
    pub period: u64,
    /// How far right and down its engine moves in a period.
    pub displacement: (i64, i64),
    /// The cells added in a period, counting each object in its smallest phase.
    pub cells_per_period: u64,
    /// What it emits in a period.
    pub emits: Census,
    /// Catagolue's `yl` code, unless the population's period is 4,800 or more.
    pub apgcode: Option<String>,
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
    /// Under a rule whose patterns are not split into objects: how the whole of it repeats.
    pub whole: Option<Box<Periodic>>,
}

/// A search that gave up.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Undecided {
    /// How many generations it looked at, one by one.
    pub generations: u64,
    /// Whether it stopped before its last generation because the pattern was too large to follow.
    pub too_large: bool,
    /// What stopped it, if it was cancelled or ran out of time or memory.
    pub stopped: Option<SimulationError>,
    /// How far it went in long steps, looking for a period or for growth.
    pub sampled_generations: u64,
    /// The least population that was seen.
    pub least_population: Count,
    /// The greatest.
    pub greatest_population: Count,
    pub(crate) seeks_growth: bool,
}

impl From<Periodic> for Identity {
    fn from(object: Periodic) -> Self {
        match object {
            Periodic { displacement: (0, 0), period: 1, .. } => Self::StillLife(object),
            Periodic { displacement: (0, 0), .. } => Self::Oscillator(object),
            _ => Self::Spaceship(object),
        }
    }
}

impl Undecided {
    pub(crate) fn at_start(pattern: &Pattern) -> Self {
        Self {
            generations: 0,
            too_large: false,
            stopped: None,
            sampled_generations: 0,
            least_population: pattern.cells().population(),
            greatest_population: pattern.cells().population(),
            seeks_growth: true,
        }
    }

    /// Takes account of some populations, the last of them at `generation`.
    pub(crate) fn add_samples(
        &mut self,
        generation: u64,
        populations: impl Iterator<Item = Count>,
    ) {
        self.sampled_generations = self.sampled_generations.max(generation);
        for population in populations {
            if population < self.least_population {
                self.least_population = population;
            } else if population > self.greatest_population {
                self.greatest_population = population;
            }
        }
    }
}

impl Identity {
    /// What stopped the search for it, if it is unknown for that reason.
    pub fn stopped(&self) -> Option<SimulationError> {
        if let Self::Unknown(search) = self { search.stopped } else { None }
    }

    /// Itself, or else what [stopped](Self::stopped) the search for it.
    pub fn unless_stopped(self) -> Result<Self, SimulationError> {
        self.stopped().map_or(Ok(self), Err)
    }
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
    /// Where each one is then, in reading order. For what is emitted, only the way it moves counts.
    pub places: Vec<Place>,
}

/// Where an object of a census is.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The left of its bounding box.
    pub x: Coordinate,
    /// The top.
    pub y: Coordinate,
    /// How far right and down it moves in its period.
    pub displacement: (i64, i64),
}

impl Place {
    /// The way that it moves, such as `north` or `south-east`, with north at the top.
    pub fn direction(&self) -> Option<&'static str> {
        const WAYS: [[&str; 3]; 3] = [
            ["north-west", "north", "north-east"],
            ["west", "", "east"],
            ["south-west", "south", "south-east"],
        ];
        let [across, down] =
            [self.displacement.0, self.displacement.1].map(|by| (by.signum() + 1) as usize);
        Some(WAYS[down][across]).filter(|way| !way.is_empty())
    }
}

impl Periodic {
    /// Its speed in lowest terms, such as `c/4 diagonal` or `(2,1)c/6`, if it moves.
    pub fn speed(&self) -> Option<String> {
        speed(self.displacement, self.period)
    }
}

impl Emitter {
    /// Whether it moves, and emits nothing but spaceships.
    pub fn is_rake(&self) -> bool {
        self.displacement != (0, 0)
            && self.emits.iter().all(|entry| entry.object.displacement != (0, 0))
    }

    /// Its engine's speed in lowest terms, if it moves.
    pub fn speed(&self) -> Option<String> {
        speed(self.displacement, self.period)
    }
}

fn speed((dx, dy): (i64, i64), period: u64) -> Option<String> {
    let (dx, dy) = (dx.unsigned_abs(), dy.unsigned_abs());
    let common = dx.gcd(&dy).gcd(&period);
    let far = dx.max(dy) / common;
    let near = dx.min(dy) / common;
    let period = period / common;
    let over = if period == 1 { String::new() } else { format!("/{period}") };
    let times = if far == 1 { String::new() } else { far.to_string() };
    match near {
        _ if far == 0 => None,
        0 => Some(format!("{times}c{over} orthogonal")),
        _ if near == far => Some(format!("{times}c{over} diagonal")),
        _ => Some(format!("({far},{near})c{over}")),
    }
}
