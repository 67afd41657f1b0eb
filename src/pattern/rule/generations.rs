//! Generations: a cell that fails to survive decays through the further states before it is dead.

use std::fmt;

use super::binary::{Base, MapOrder, neighbourhood_of};
use super::error::ParseRuleError;
use super::{BinaryRule, Family, Rule};

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Generations {
    /// Only state 1 is live to it.
    pub(crate) base: BinaryRule,
    pub(crate) last_state: u8,
}

impl Generations {
    pub(super) fn next(&self, block: &[u8; 9]) -> u8 {
        let lives = self.base.lives(neighbourhood_of(block, |state| state == 1));
        decay(block[4], lives, self.last_state)
    }
}

/// The next state of a cell, given whether its neighbours would have it be born or survive.
#[inline(always)]
pub(crate) fn decay(state: u8, lives: bool, last_state: u8) -> u8 {
    // With no early way out, a row of cells can be done in vectors.
    let decayed = if (state == 0) | (state >= last_state) { 0 } else { state.wrapping_add(1) };
    if (state <= 1) & lives { 1 } else { decayed }
}

/// `345/2/4`, `B2/S345/C4`, `g4b2s345` or `MAP.../4`. `None` if it is in no such notation.
pub(super) fn parse(text: &str) -> Option<Result<Rule, ParseRuleError>> {
    let (base, states) = split(text)?;
    Some(Base::parse(&base, MapOrder::Reading).and_then(|base| rule(base.rule, states)))
}

/// The two-state rule, and the number of states.
fn split(text: &str) -> Option<(String, u32)> {
    let number_first = |text: &str| {
        let digits = text.bytes().take_while(u8::is_ascii_digit).count();
        Some((text[digits..].to_owned(), text[..digits].parse().ok()?))
    };
    if let Some(rest) = text.strip_prefix(['g', 'G']) {
        return number_first(rest).filter(|(base, _)| base.starts_with(['b', 'B']));
    }
    let (base, last) = text.rsplit_once('/')?;
    let (suffix, states) = number_first(last.strip_prefix(['c', 'C', 'g', 'G']).unwrap_or(last))?;
    let is_base = base.contains('/') || base.to_ascii_lowercase().starts_with("map");
    is_base.then(|| (format!("{base}{suffix}"), states))
}

fn rule(base: BinaryRule, states: u32) -> Result<Rule, ParseRuleError> {
    match u8::try_from(states.saturating_sub(1)) {
        Err(_) | Ok(0) => Err(ParseRuleError::Invalid("Generations has from 2 to 256 states")),
        Ok(1) => Ok(base.into()),
        Ok(_) if base.lives(0) => Err(ParseRuleError::Invalid("B0 needs two states")),
        Ok(last_state) => Ok(Rule(Family::Generations(Generations { base, last_state }))),
    }
}

impl fmt::Display for Generations {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let states = u16::from(self.last_state) + 1;
        match self.base.notation() {
            Some(base) => write!(f, "{}/{}/{states}{}", base.survival, base.birth, base.suffix),
            None => write!(f, "{}/{states}", self.base.shortest_map()),
        }
    }
}
