//! Finding the frames after which an animation is exactly what it was.

use super::framing::{Framed, Framer};
use super::schedule::Schedule;
use super::{RenderError, Style};
use crate::geometry::Bounds;
use crate::identify::{IdentifyOptions, Identity, identify_states, identify_with};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// How long a loop can be, and in how large a pattern one is looked for.
const MAX_LOOP_PERIOD: u64 = 1000;
const MAX_LOOP_POPULATION: u64 = 50_000;
/// It takes several periods to recognise a gun.
const GENERATIONS_TO_IDENTIFY: u64 = 8 * MAX_LOOP_PERIOD;
/// A gun is run for 4 periods, then 8, and so on up to this many, until its streams fill the view.
const MAX_WARMING_PERIODS: u64 = 1 << 12;

pub(super) struct LoopFinder<'a> {
    pub(super) pattern: &'a Pattern,
    pub(super) options: &'a Options,
    pub(super) style: &'a Style,
    /// The generations from one frame to the next.
    pub(super) step: u64,
    pub(super) has_trails: bool,
}

impl<'a> LoopFinder<'a> {
    pub(super) fn find(&self) -> Result<Option<(Schedule<'a>, Framed)>, RenderError> {
        if self.pattern.cells().population() > MAX_LOOP_POPULATION.into()
            || self.step > MAX_LOOP_PERIOD
        {
            return Ok(None);
        }
        let limits = IdentifyOptions::default().max_generations(GENERATIONS_TO_IDENTIFY);
        let identify =
            if self.pattern.rule().binary().is_some() { identify_with } else { identify_states };
        let identity =
            identify(self.pattern, &limits.simulation(self.options.clone())).unless_stopped()?;
        match (&identity, identity.periodic()) {
            (Identity::Gun(gun), _) if gun.period <= MAX_LOOP_PERIOD && !self.style.is_whole => {
                self.of_gun(gun.period)
            }
            // A grid stays in view, so there a spaceship's loop is its whole way round.
            (_, Some(_)) if !self.pattern.topology().is_plane() => {
                let period = self.return_time()?;
                period.map(|period| self.of_object(period, (0, 0))).transpose()
            }
            (_, Some(object)) if object.period <= MAX_LOOP_PERIOD => {
                self.of_object(object.period, object.displacement).map(Some)
            }
            _ => Ok(None),
        }
    }

    /// The camera moves with it.
    fn of_object(
        &self,
        period: u64,
        (dx, dy): (i64, i64),
    ) -> Result<(Schedule<'a>, Framed), RenderError> {
        let velocity = (dx as f64 / period as f64, dy as f64 / period as f64);
        let mut schedule = Schedule { velocity, ..self.schedule(period) };
        let style = self.style.clone().whole(true);
        let framed = Framer::new(&style, self.options).frame_animation(&schedule)?;
        if self.has_trails {
            // The trail must be complete, or reach the edge, in the first frame.
            let view = framed.canvas.view.bounds();
            let across = view.width.max(view.height).to_u64().unwrap_or(0);
            let periods = across.checked_div(dx.unsigned_abs().max(dy.unsigned_abs())).unwrap_or(0);
            schedule.lead_in = (periods + 1).saturating_mul(period).into();
        }
        Ok((schedule, framed))
    }

    fn of_gun(&self, period: u64) -> Result<Option<(Schedule<'a>, Framed)>, RenderError> {
        let mut framer = Framer::new(self.style, self.options);
        for periods in (2..=MAX_WARMING_PERIODS.ilog2()).map(|doublings| 1 << doublings) {
            let lead_in = periods * period;
            let schedule = Schedule { lead_in: lead_in.into(), ..self.schedule(period) };
            let framed = framer.gun(&schedule)?;
            let repeats = self.repeats_within(&framed.canvas.view.bounds(), lead_in, period);
            if repeats? {
                return Ok(Some((schedule, framed)));
            }
        }
        Ok(None)
    }

    fn schedule(&self, period: u64) -> Schedule<'a> {
        let frames = period / num_integer::gcd(period, self.step);
        let generations = ((frames - 1) * self.step).into();
        Schedule::new(self.pattern, self.options, generations, Some(self.step.into()))
    }

    fn repeats_within(
        &self,
        view: &Bounds,
        lead_in: u64,
        period: u64,
    ) -> Result<bool, SimulationError> {
        let mut simulation = Simulation::with_options(self.pattern, self.options);
        simulation.advance(lead_in)?;
        let first = simulation.window(view);
        simulation.advance(period)?;
        Ok(simulation.window(view) == first)
    }

    fn return_time(&self) -> Result<Option<u64>, SimulationError> {
        let mut simulation = Simulation::with_options(self.pattern, self.options);
        for time in 1..=MAX_LOOP_PERIOD {
            simulation.advance(1)?;
            if simulation.states() == self.pattern.states() {
                return Ok(Some(time));
            }
        }
        Ok(None)
    }
}
