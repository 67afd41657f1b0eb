//! Which part of a pattern's life a picture shows, and where its camera points.

use super::RenderError;
use crate::find::Finder;
use crate::geometry::{Bounds, Count};
use crate::identify::{DEFAULT_MAX_GENERATIONS, IdentifyOptions, Identity, identify_with};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation};

/// The generations that are shown before an object appears, and the fewest after.
const BEFORE: u64 = 80;
const AFTER: u64 = 40;
/// The cells that are shown on every side of it.
const SURROUNDINGS: u64 = 24;
const MAX_PERIOD: u64 = 1000;

/// The generations after which a pattern is only objects that never meet again, or is gone.
///
/// ```
/// use life_sparse::{Options, render};
///
/// assert_eq!(render::generations_to_settle(&"b2o$2o$bo!".parse()?, &Options::default())?, 1103);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub fn generations_to_settle(pattern: &Pattern, options: &Options) -> Result<u64, RenderError> {
    match identity_of(pattern, IdentifyOptions::default(), options)? {
        Identity::Settles(end) => Ok(end.lifespan),
        Identity::Dies(lifespan) => Ok(lifespan),
        identity if identity.periodic().is_some() => Ok(0),
        _ => Err(RenderError::NeverSettles),
    }
}

fn identity_of(
    pattern: &Pattern,
    limits: IdentifyOptions,
    options: &Options,
) -> Result<Identity, RenderError> {
    Ok(identify_with(pattern, &limits.simulation(options.clone())).unless_stopped()?)
}

/// The first copy of an object that lasts a while; or if none does, the first of all. Chaos takes the
/// shapes of small objects all the time, and loses them again.
pub(super) struct Subject {
    /// How many generations on it appears.
    pub(super) time: Count,
    pub(super) view: Bounds,
    /// Its cells a generation, rightwards and downwards.
    pub(super) velocity: (f64, f64),
    period: u64,
}

impl Subject {
    pub(super) fn find(
        object: &Pattern,
        pattern: &Pattern,
        options: &Options,
    ) -> Result<Self, RenderError> {
        // What has not appeared a while after the rest has settled never will.
        let horizon = match generations_to_settle(pattern, options) {
            Err(RenderError::NeverSettles) => DEFAULT_MAX_GENERATIONS,
            lifespan => lifespan? + MAX_PERIOD,
        };
        let mut finder = Finder::new(object, options);
        let mut simulation = Simulation::with_options(pattern, options);
        let mut fleeting = None;
        for time in 0..=horizon {
            let now = simulation.pattern();
            for place in finder.find_in(&now)?.boxes() {
                let (subject, lasts) = Self::at(&place, &now, time.into(), options)?;
                if lasts {
                    return Ok(subject);
                }
                fleeting.get_or_insert(subject);
            }
            simulation.advance(1)?;
        }
        fleeting.ok_or(RenderError::NeverAppears)
    }

    /// Also says whether it lasts. What is not periodic is not expected to.
    fn at(
        place: &Bounds,
        now: &Pattern,
        time: Count,
        options: &Options,
    ) -> Result<(Self, bool), RenderError> {
        let alone = now.clone().with_cells(now.live_cells().clipped(place));
        let limits = IdentifyOptions::default().max_generations(MAX_PERIOD);
        let identity = identity_of(&alone, limits, options)?;
        let (period, (dx, dy)) =
            identity.periodic().map_or((1, (0, 0)), |it| (it.period, it.displacement));
        let velocity = (dx as f64 / period as f64, dy as f64 / period as f64);
        let subject = Self { time, view: place.padded(SURROUNDINGS), velocity, period };
        if identity.periodic().is_none() {
            return Ok((subject, true));
        }
        let expected = alone.advanced(subject.stay(), options)?.live_cells();
        let all = now.advanced(subject.stay(), options)?.live_cells();
        Ok((subject, expected.bounds().is_none_or(|there| all.clipped(&there) == expected)))
    }

    /// The generations for which it is watched.
    fn stay(&self) -> u64 {
        AFTER.max(2 * self.period)
    }

    /// The generation at which to start, to see it form.
    pub(super) fn start(&self) -> Count {
        self.time.saturating_sub(&BEFORE.into())
    }

    /// The generation at which to end, having seen what it does.
    pub(super) fn end(&self) -> Count {
        &self.time + &self.stay().into()
    }
}
