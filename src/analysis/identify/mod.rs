//! Saying what a pattern is and what becomes of it.
//!
//! The population's history only suggests when to look. Every answer is then shown on cells.

mod describe;
mod growth;
mod meeting;
mod names;
mod object;
mod report;
mod separate;

use crate::engine::Engine;
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation};
use describe::{Describer, census};
use meeting::{Outlook, outlook};
use object::{FILM_CELLS, Frame, Object, World, together};
use separate::separate;

pub use report::{Census, CensusEntry, Growth, Identity, Periodic, Settling, Undecided};

/// Enough for the well-known methuselahs: Lidka takes 29,055 generations.
pub const DEFAULT_MAX_GENERATIONS: u64 = 60_000;

/// The search gives up once the populations seen add up to this much for each generation allowed.
const MEAN_POPULATION: u64 = 10_000;
/// The most cells that all the films of one search may hold.
const ALL_FILM_CELLS: u64 = 3 * FILM_CELLS;
/// The fewest generations for which a rhythm must hold, and that a film covers.
const SHORTEST_LOOK: usize = 24;
/// Keeps all arithmetic on positions exact, in `f64` too.
const COORDINATE_BITS: u32 = 36;

/// Says what a pattern is, following it for up to `max_generations`.
///
/// ```
/// use life_sparse::analysis::{Identity, identify};
/// use life_sparse::format;
///
/// let r_pentomino = format::read("b2o$2o$bo!")?.pattern;
/// let Identity::Settles(end) = identify(&r_pentomino, 2000) else { panic!() };
/// assert_eq!((end.lifespan, end.final_population), (1103, 116));
/// assert_eq!((end.census[0].count, end.census[0].object.name), (8, Some("block")));
/// # Ok::<(), format::ReadError>(())
/// ```
pub fn identify(pattern: &Pattern, max_generations: u64) -> Identity {
    let mut search = Search::new(pattern);
    let found = search.run(max_generations);
    let generations = search.populations.len().saturating_sub(1) as u64;
    found.unwrap_or(Identity::Unknown(Undecided {
        generations,
        too_large: generations < max_generations,
    }))
}

struct Search {
    start: Pattern,
    world: World,
    simulation: Simulation,
    /// The population at each generation so far.
    populations: Vec<u64>,
    /// The length of the next film.
    span: usize,
    filmed: u64,
    /// It keeps growing, and is already too large for a long enough film.
    is_hopeless: bool,
}

fn simulate(pattern: &Pattern) -> Simulation {
    Simulation::with_options(pattern, &Options::default().engine(Engine::Tile).threads(1))
}

fn frame_of(simulation: &Simulation) -> Option<Frame> {
    Some(simulation.cells().points().ok()?.collect())
}

impl Search {
    fn new(pattern: &Pattern) -> Self {
        let start = match pattern.topology().is_plane() {
            true => pattern.clone().with_cells(pattern.cells().placed_at(0, 0)),
            false => pattern.clone(),
        };
        let world = World {
            rule: *start.rule(),
            topology: *start.topology(),
            odd: start.generation().is_odd(),
        };
        Self {
            simulation: simulate(&start),
            start,
            world,
            populations: Vec::new(),
            span: SHORTEST_LOOK,
            filmed: 0,
            is_hopeless: false,
        }
    }

    fn run(&mut self, max_generations: u64) -> Option<Identity> {
        if self.start.cells().bounds().is_some_and(|bounds| !bounds.fits_bits(COORDINATE_BITS)) {
            return None;
        }
        let mut effort_left =
            max_generations.max(DEFAULT_MAX_GENERATIONS).saturating_mul(MEAN_POPULATION);
        let mut next_look = SHORTEST_LOOK;
        for time in 0.. {
            let population =
                self.simulation.population().to_u64().filter(|&cells| cells <= FILM_CELLS)?;
            effort_left = effort_left.checked_sub(population)?;
            self.populations.push(population);
            if population == 0 {
                return Some(Identity::Dies(time as u64));
            }
            if time > 0 && population == self.populations[0] && self.has_recurred(time) {
                return self.as_one_object(time);
            }
            let is_last = time as u64 == max_generations;
            if time == next_look || is_last {
                next_look = time + SHORTEST_LOOK.max(time / 64);
                if let Some(rhythm) = self.rhythm().or(is_last.then_some(1)) {
                    if let Some(identity) = self.look(time, rhythm) {
                        return Some(identity);
                    }
                    if self.is_hopeless {
                        break;
                    }
                    next_look = time + self.span.max(time / 8);
                }
            }
            if is_last {
                break;
            }
            self.simulation.advance(1).ok()?;
        }
        None
    }

    /// Whether the whole pattern has its first shape again, in a way that must go on repeating.
    fn has_recurred(&self, time: usize) -> bool {
        let (Some(then), Some(now)) = (self.start.cells().bounds(), self.simulation.bounds())
        else {
            return false;
        };
        let shift = (&now.x - &then.x).to_i64().zip((&now.y - &then.y).to_i64());
        (then.width, then.height) == (now.width, now.height)
            && shift.is_some_and(|shift| {
                self.world.repeats(time, shift)
                    && self.start.cells().translated(shift.0, shift.1) == *self.simulation.cells()
            })
    }

    fn as_one_object(&self, period: usize) -> Option<Identity> {
        if self.populations.iter().sum::<u64>() > ALL_FILM_CELLS {
            return None;
        }
        let mut replay = simulate(&self.start);
        let film =
            (0..=period).map_while(|_| frame_of(&replay).filter(|_| replay.advance(1).is_ok()));
        let object = Describer::new(&self.world).describe(&Object::in_film(film, &self.world)?);
        Some(match object {
            Periodic { displacement: (0, 0), period: 1, .. } => Identity::StillLife(object),
            Periodic { displacement: (0, 0), .. } => Identity::Oscillator(object),
            _ => Identity::Spaceship(object),
        })
    }

    /// The least period over which the population has lately been gaining the same, or nothing.
    fn rhythm(&self) -> Option<usize> {
        let history = &self.populations;
        (1..history.len() / 3).find(|&period| {
            let steady = |t: usize| {
                t >= 2 * period && history[t] + history[t - 2 * period] == 2 * history[t - period]
            };
            (0..history.len()).rev().take(period.max(SHORTEST_LOOK)).all(steady)
        })
    }

    /// Takes the pattern apart, to see if it has settled or is growing steadily.
    fn look(&mut self, time: usize, rhythm: usize) -> Option<Identity> {
        let population = self.populations[time];
        let is_growing = time >= rhythm && population > self.populations[time - rhythm];
        let wanted = self.span.max(3 * rhythm);
        let span = wanted.min((FILM_CELLS / 2 / population) as usize);
        self.filmed += span as u64 * population;
        self.is_hopeless = is_growing && span < wanted;
        if span < SHORTEST_LOOK || self.filmed > ALL_FILM_CELLS {
            return None;
        }
        let parts = separate(&frame_of(&self.simulation)?, &self.world.later(time), span)?;
        let (epoch, grid) = (time + parts.lead_in, &self.world.topology);
        if parts.restless.is_empty() {
            match outlook(&parts.objects, grid, parts.watched) {
                Outlook::Apart => {
                    return self.settling(&parts.objects, time, epoch).map(Identity::Settles);
                }
                Outlook::Converging => return None,
                Outlook::Unwatched => {}
            }
        } else if is_growing
            && let Some(growth) = growth::prove(&parts, &self.world.later(epoch), span)
        {
            return Some(if growth.displacement == (0, 0) {
                Identity::Gun(growth)
            } else {
                Identity::Puffer(growth)
            });
        }
        self.span = 2 * span;
        None
    }

    /// Runs the objects, whose time 0 is generation `epoch`, back to where the pattern last differed
    /// from them. `None` if that is not before `time`, for then some may be joined by their history.
    fn settling(&self, objects: &[Object], time: usize, epoch: usize) -> Option<Settling> {
        let clock = |generation: usize| generation as i64 - epoch as i64;
        let predicted = |generation| {
            objects.iter().map(|object| object.phase(clock(generation)).len() as u64).sum::<u64>()
        };
        let earliest =
            (0..=time).rev().take_while(|&t| predicted(t) == self.populations[t]).last()?;
        let mut replay = simulate(&self.start);
        replay.advance(earliest as u64).ok()?;
        let mut lifespan = earliest;
        for generation in earliest..=time {
            if frame_of(&replay)? != together(objects, clock(generation)) {
                lifespan = generation + 1;
            }
            replay.advance(1).ok()?;
        }
        let (peak_generation, &peak_population) = self
            .populations
            .get(..=lifespan)?
            .iter()
            .enumerate()
            .rev()
            .max_by_key(|&(_, cells)| cells)?;
        Some(Settling {
            lifespan: lifespan as u64,
            final_population: self.populations[lifespan],
            peak_population,
            peak_generation: peak_generation as u64,
            census: census(objects, &self.world.later(epoch), clock(lifespan)),
        })
    }
}
