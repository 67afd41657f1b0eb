//! Noticing that a bounded grid has come round to an earlier state, by Brent's method.
//!
//! The state is compared with a checkpoint, which moves up to the present after 1, 2, 4 and so on
//! comparisons. Once the checkpoint is in the cycle and is kept for a whole period, they match.

/// It is given the state at regular intervals, and counts in those.
#[derive(Debug, Default, PartialEq)]
pub(super) enum Recurrence<T> {
    #[default]
    Unstarted,
    Searching {
        checkpoint: u64,
        age: u64,
        lifetime: u64,
    },
    /// A hash proves nothing, so the state itself is watched through one more period.
    Confirming {
        state: T,
        period: u64,
        age: u64,
    },
    Proved {
        period: u64,
    },
}

impl<T: PartialEq> Recurrence<T> {
    pub(super) fn period(&self) -> Option<u64> {
        if let Self::Proved { period } = *self { Some(period) } else { None }
    }

    /// Takes in the next state.
    pub(super) fn observe(&mut self, hash: impl Fn() -> u64, state: impl Fn() -> T) {
        match self {
            Self::Unstarted => *self = Self::Searching { checkpoint: hash(), age: 0, lifetime: 1 },
            Self::Searching { checkpoint, age, lifetime } => {
                let hash = hash();
                *age += 1;
                if hash == *checkpoint {
                    *self = Self::Confirming { state: state(), period: *age, age: 0 };
                } else if age == lifetime {
                    *self = Self::Searching { checkpoint: hash, age: 0, lifetime: 2 * *lifetime };
                }
            }
            Self::Confirming { state: earlier, period, age } => {
                *age += 1;
                if age == period {
                    let is_same = *earlier == state();
                    *self =
                        if is_same { Self::Proved { period: *period } } else { Self::Unstarted };
                }
            }
            Self::Proved { .. } => {}
        }
    }
}

#[cfg(test)]
mod tests {
    use super::Recurrence;

    fn period_found(state: impl Fn(u64) -> u64, hash: impl Fn(u64) -> u64) -> Option<u64> {
        let mut recurrence = Recurrence::default();
        for time in 0..200 {
            recurrence.observe(|| hash(state(time)), || state(time));
        }
        recurrence.period()
    }

    #[test]
    fn a_cycle_is_found_after_a_lead_in() {
        let state = |time| if time < 20 { 100 + time } else { time % 7 };
        assert_eq!(period_found(state, |state| state), Some(7));
    }

    #[test]
    fn equal_hashes_prove_nothing() {
        assert_eq!(period_found(|time| time, |state| state % 3), None);
    }
}
