//! A pattern through time: running it, going back, drawing on it and undoing that.

use std::time::Duration;

use crate::geometry::{Count, ParseCountError};
use crate::pattern::Pattern;
use crate::simulation::{Options, Simulation, SimulationError};

/// Going back leaves a checkpoint this far before, from which the next steps back are quick.
const CHECKPOINT_LEAD: u64 = 256;

/// What undo returns to.
#[derive(Clone, Debug)]
struct Version {
    /// In order of generation. There is always one.
    keyframes: Vec<Pattern>,
    /// 0 as it was opened. No two versions have the same number.
    number: u64,
}

/// A pattern that can be played, rewound and drawn on.
///
/// Life cannot be run backwards, so going back starts again from an earlier pattern. The *keyframes*
/// are the pattern as it was opened and as it was after each generation's drawing. They hold all
/// that was drawn, and are put in again whenever their generations are passed.
#[derive(Debug)]
pub struct Timeline {
    simulation: Simulation,
    /// The generation that is wanted, which the simulation may not have reached.
    target: Count,
    checkpoint: Option<Pattern>,
    wants_checkpoint: bool,
    version: Version,
    /// Other versions, each with the generation at which they differ from the next.
    undone: Vec<(Version, Count)>,
    earlier: Vec<(Version, Count)>,
    versions_made: u64,
    saved_version: u64,
    changes: u64,
}

impl Timeline {
    /// Starts at a pattern.
    pub fn new(pattern: Pattern, options: &Options) -> Self {
        Self {
            simulation: Simulation::with_options(&pattern, options),
            target: pattern.generation().clone(),
            checkpoint: None,
            wants_checkpoint: false,
            version: Version { keyframes: vec![pattern], number: 0 },
            undone: Vec::new(),
            earlier: Vec::new(),
            versions_made: 0,
            saved_version: 0,
            changes: 0,
        }
    }

    /// Goes on from the [keyframes](Self::keyframes) of an earlier timeline, at the first of them.
    pub fn from_keyframes(mut keyframes: Vec<Pattern>, options: &Options) -> Self {
        keyframes.sort_by(|a, b| a.generation().cmp(b.generation()));
        let mut timeline = Self::new(keyframes.first().cloned().unwrap_or_default(), options);
        timeline.version.keyframes.extend(keyframes.into_iter().skip(1));
        timeline
    }

    /// All that is needed to make every generation again, in order. There is always one.
    pub fn keyframes(&self) -> &[Pattern] {
        &self.version.keyframes
    }

    /// A number that goes up whenever the cells may have changed.
    pub fn changes(&self) -> u64 {
        self.changes
    }

    /// The generation that has been reached.
    pub fn now(&self) -> &Simulation {
        &self.simulation
    }

    /// The generation that is wanted.
    pub fn target(&self) -> &Count {
        &self.target
    }

    /// The generation of the first keyframe.
    pub fn first_generation(&self) -> &Count {
        self.version.keyframes[0].generation()
    }

    /// Whether the target has been reached.
    pub fn has_arrived(&self) -> bool {
        self.target == *self.simulation.generation()
    }

    /// Sets the target, which is never before the first generation. [`Self::catch_up`] goes there.
    pub fn go_to(&mut self, generation: Count) {
        self.target = generation.max(self.first_generation().clone());
    }

    /// The generation that a user means by `N`, or by `+N` or `-N` from the target.
    pub fn typed_generation(&self, text: &str) -> Result<Count, ParseCountError> {
        let text = text.trim();
        let count = Count::parse_generations(text.strip_prefix(['+', '-']).unwrap_or(text))?;
        Ok(match text.chars().next() {
            Some('+') => &self.target + &count,
            Some('-') => self.target.saturating_sub(&count),
            _ => count,
        })
    }

    /// Gives up the target.
    pub fn stay(&mut self) {
        self.target = self.simulation.generation().clone();
    }

    /// Runs towards the target for about as long as `budget`.
    pub fn catch_up(&mut self, budget: Duration) -> Result<(), SimulationError> {
        if self.has_arrived() {
            return Ok(());
        }
        self.changes += 1;
        let keyframe = self.keyframe_for(&self.target).clone();
        if self.target < *self.simulation.generation() {
            self.go_back(keyframe);
        } else if keyframe.generation() > self.simulation.generation() {
            self.simulation.reset(&keyframe);
        }
        if self.wants_checkpoint {
            let generation = self.target.saturating_sub(&CHECKPOINT_LEAD.into());
            if !self.simulation.advance_for(&generation, budget)? {
                return Ok(());
            }
            self.checkpoint = Some(self.simulation.pattern());
            self.wants_checkpoint = false;
        }
        self.simulation.advance_for(&self.target, budget).map(drop)
    }

    /// The keyframe from which a generation is made.
    pub fn keyframe_for(&self, generation: &Count) -> &Pattern {
        let keyframes = &self.version.keyframes;
        keyframes.iter().rfind(|at| at.generation() <= generation).unwrap_or(&keyframes[0])
    }

    fn go_back(&mut self, keyframe: Pattern) {
        let is_on_the_way = |checkpoint: &Pattern| {
            checkpoint.generation() > keyframe.generation()
                && *checkpoint.generation() <= self.target
        };
        self.simulation.reset(&self.checkpoint.take().filter(is_on_the_way).unwrap_or(keyframe));
        self.wants_checkpoint = true;
    }

    /// Puts a pattern in at this generation, in place of whatever was drawn on later ones.
    pub fn edit(&mut self, edited: Pattern) {
        self.earlier.push((self.version.clone(), self.simulation.generation().clone()));
        self.undone.clear();
        self.amend(edited);
    }

    /// As [`edit`](Self::edit), but as part of the last one.
    pub(super) fn amend(&mut self, edited: Pattern) {
        let edited = edited.with_generation(self.simulation.generation());
        self.versions_made += 1;
        self.version.number = self.versions_made;
        self.version.keyframes.retain(|earlier| earlier.generation() < edited.generation());
        self.version.keyframes.push(edited.clone());
        self.restart(edited.generation().clone());
    }

    /// Whether there is an edit to take back, and an undone one to make again.
    pub fn can_undo_and_redo(&self) -> [bool; 2] {
        [!self.earlier.is_empty(), !self.undone.is_empty()]
    }

    /// Whether there was an edit to take back.
    pub fn undo(&mut self) -> bool {
        let Some((version, generation)) = self.earlier.pop() else { return false };
        self.undone.push((std::mem::replace(&mut self.version, version), generation.clone()));
        self.restart(generation);
        true
    }

    /// Whether there was an undone edit to make again.
    pub fn redo(&mut self) -> bool {
        let Some((version, generation)) = self.undone.pop() else { return false };
        self.earlier.push((std::mem::replace(&mut self.version, version), generation.clone()));
        self.restart(generation);
        true
    }

    fn restart(&mut self, target: Count) {
        self.simulation.reset(&self.keyframe_for(&target).clone());
        self.target = target;
        self.checkpoint = None;
        self.changes += 1;
    }

    /// The pattern as it was last drawn on, unless that or a later generation has been saved.
    pub fn unsaved(&self) -> Option<&Pattern> {
        let is_unsaved = ![0, self.saved_version].contains(&self.version.number);
        self.version.keyframes.last().filter(|_| is_unsaved)
    }

    /// Records that a generation has been saved.
    pub fn note_saved(&mut self, generation: &Count) {
        if self.unsaved().is_some_and(|drawing| drawing.generation() <= generation) {
            self.saved_version = self.version.number;
        }
    }
}
