//! Noticing that a bounded grid has come round to an earlier state, by Brent's method.

use std::hash::BuildHasher;

use hashbrown::DefaultHashBuilder;

use super::field::Field;
use crate::cells::CellSet;

#[derive(Default)]
pub(super) struct Recurrence {
    hasher: DefaultHashBuilder,
    /// The fingerprint of an earlier state, and the generations since.
    landmark: Option<(u64, u64)>,
    /// Looks since the landmark was set, and how many it is kept for.
    looks: u64,
    patience: u64,
    stage: Stage,
}

#[derive(Default)]
enum Stage {
    #[default]
    Searching,
    /// A fingerprint proves nothing, so the cells are watched through one more period.
    Confirming {
        cells: CellSet,
        period: u64,
        left: u64,
    },
    Proved {
        period: u64,
    },
}

impl Recurrence {
    pub(super) fn period(&self) -> Option<u64> {
        if let Stage::Proved { period } = self.stage { Some(period) } else { None }
    }

    /// The most generations that may pass before the next look.
    pub(super) fn leash(&self) -> u64 {
        if let Stage::Confirming { left, .. } = self.stage { left } else { u64::MAX }
    }

    /// Takes in the field, `generations` after the last look.
    pub(super) fn look(
        &mut self,
        field: &Field,
        odd: bool,
        generations: u64,
        cells: impl Fn() -> CellSet,
    ) {
        match &mut self.stage {
            Stage::Proved { .. } => {}
            Stage::Confirming { cells: earlier, period, left } => {
                *left -= generations;
                if *left == 0 {
                    let proved = *earlier == cells() && *period % 2 == 0;
                    self.stage =
                        if proved { Stage::Proved { period: *period } } else { Stage::Searching };
                    self.landmark = None;
                }
            }
            Stage::Searching => {
                let hashes = field.occupied().map(|tile| self.hasher.hash_one(tile));
                let fingerprint = hashes.fold(odd.into(), u64::wrapping_add);
                let landmark = self.landmark.map(|(print, age)| (print, age + generations));
                self.looks += 1;
                match landmark {
                    Some((print, period)) if print == fingerprint => {
                        self.stage = Stage::Confirming { cells: cells(), period, left: period };
                    }
                    Some(_) if self.looks < self.patience => self.landmark = landmark,
                    _ => {
                        self.landmark = Some((fingerprint, 0));
                        (self.looks, self.patience) = (0, 2 * self.patience + 1);
                    }
                }
            }
        }
    }
}
