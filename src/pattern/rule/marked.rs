//! History, Super and Investigator: a two-state rule, with further states that mark its cells.

use std::fmt;

use super::binary::{Base, MOORE, neighbourhood_of, turn};
use super::error::ParseRuleError;
use super::{BinaryRule, Family, PLACES, Rule};
use crate::geometry::Symmetry;

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Marks {
    /// Super, with only its first seven states.
    History,
    Super,
    Investigator,
}

const NAMES: [(Marks, &str); 3] =
    [(Marks::History, "History"), (Marks::Super, "Super"), (Marks::Investigator, "Investigator")];

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Marked {
    base: Base,
    /// The base rule; or with B0, its twin with live and dead swapped.
    pub(crate) table: BinaryRule,
    pub(super) marks: Marks,
}

/// A set of states, with a bit for each.
type StateSet = u32;

const fn set_of(states: &[u8]) -> StateSet {
    match states {
        [] => 0,
        [state, others @ ..] => 1 << *state | set_of(others),
    }
}

const ODD: StateSet = 0xaaaa_aaaa;

/// The base rule's text, and the family that the word after it names.
pub(super) fn split(text: &str) -> Option<(&str, Marks)> {
    NAMES.into_iter().find_map(|(marks, name)| {
        let (base, word) = text.split_at_checked(text.len().checked_sub(name.len())?)?;
        word.eq_ignore_ascii_case(name).then_some((base, marks))
    })
}

pub(super) fn rule(base: Base, marks: Marks) -> Result<Rule, ParseRuleError> {
    if base.rule.strobes() {
        return Err(ParseRuleError::Invalid(
            "History, Super and Investigator take B0 only with S8",
        ));
    }
    Ok(Rule(Family::Marked(Marked { base, table: base.rule.phase(false), marks }.into())))
}

impl Marked {
    /// In History and Super, a cell in this state kills its neighbours.
    pub(crate) const BOUNDARY: u8 = 6;

    pub(super) fn last_state(&self) -> u8 {
        match self.marks {
            Marks::History => 6,
            Marks::Super => 25,
            Marks::Investigator => 20,
        }
    }

    /// The rule that the cells in odd states follow, where none is beside the boundary state.
    pub(crate) fn rule_of_odd_states(&self) -> Option<BinaryRule> {
        (self.marks != Marks::Investigator).then_some(self.base.rule)
    }

    pub(super) fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let Base { rule, neighbours } = self.base;
        rule.has_symmetry(symmetry) && turn(neighbours, symmetry) == neighbours
    }

    pub(crate) fn next(&self, block: &[u8; 9]) -> u8 {
        let neighbours =
            block.iter().zip(PLACES).filter(|(_, (_, bit))| self.base.neighbours & bit != 0);
        let around = neighbours.fold(0, |set: StateSet, (state, _)| set | 1 << (state % 32));
        let lives_with = |live: StateSet| {
            self.table.lives(neighbourhood_of(block, |state| live >> (state % 32) & 1 == 1))
        };
        match self.marks {
            Marks::Investigator => next_in_investigator(block[4], around, lives_with),
            _ => Self::next_in_super(block[4], around, lives_with(ODD)),
        }
    }

    /// `around` holds the neighbours' states, and `lives` is the base rule's answer.
    pub(crate) fn next_in_super(state: u8, around: StateSet, lives: bool) -> u8 {
        let is_beside = |states: StateSet| around & states != 0;
        let is_killed = is_beside(1 << Self::BOUNDARY);
        match state {
            0 | 2 | 10 | 12 if lives => newborn(around),
            0 | 2 | 6 | 10 | 12 => state,
            1 | 3 | 9 | 11 => state + u8::from(is_killed || !lives),
            4 => 4 - u8::from(lives),
            5 => 5 - u8::from(is_killed || !lives),
            _ if is_killed => 0,
            7 | 8 => 8 - u8::from(lives),
            _ if lives && state % 2 == 1 => state,
            _ if lives => newborn(around),
            16 if is_beside(ODD | 1 << 14) => 14,
            18 if is_beside(1 << 22) => 22,
            20 if is_beside(1 << 18) => 18,
            22 if is_beside(1 << 20) => 20,
            24 if is_beside(ODD | set_of(&[14, 18])) => 18,
            16 | 18 | 20 | 22 | 24 => state,
            _ => 0,
        }
    }
}

/// In Super, a cell can inherit a label from the live cells that it is born of.
fn newborn(around: StateSet) -> u8 {
    const LABELS: StateSet = ODD & !0 << 13;
    let parents = around & ODD;
    let highest = parents.checked_ilog2().unwrap_or(0) as u8;
    let others = parents & !(1 << highest);
    let is_inherited = (others == 0 && highest >= 9)
        || (others == 1 << 3 && highest >= 13)
        || (others == 1 << 7 && matches!(highest, 9 | 11));
    if is_inherited {
        highest
    } else if parents != 0 && parents & !(LABELS | 1 << 7) == 0 {
        13
    } else {
        1
    }
}

/// `lives_with` is the base rule's answer when a set of states counts as live.
fn next_in_investigator(state: u8, around: StateSet, lives_with: impl Fn(StateSet) -> bool) -> u8 {
    const ON: StateSet = set_of(&[1, 2, 4, 6, 8, 10, 12, 15, 16]);
    let is_beside = |states: &[u8]| around & set_of(states) != 0;
    match state {
        0 if is_beside(&[8, 9, 12, 13, 14]) => 1,
        0 if is_beside(&[15, 16]) && !is_beside(&[1]) => 0,
        0 => lives_with(ON | set_of(&[17, 19])).into(),
        1 if is_beside(&[2, 3, 6, 7, 14, 16]) => 0,
        1 => lives_with(ON | set_of(&[18, 20])).into(),
        6 | 10 | 12 | 19 => state + 1,
        7 | 11 | 13 | 20 => state - 1,
        _ => state,
    }
}

impl fmt::Display for Marked {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Base { rule, neighbours } = self.base;
        match rule.notation_on(neighbours) {
            _ if (rule, neighbours) == (BinaryRule::LIFE, MOORE) => f.write_str("Life")?,
            Some(notation) => notation.fmt(f)?,
            None => f.write_str(&rule.map_on(neighbours))?,
        }
        f.write_str(NAMES[self.marks as usize].1)
    }
}
