//! Reading a rule in any of its spellings.

use std::str::FromStr;

use base64::Engine;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::{IResult, Parser};

use super::{
    BASE64, CENTRE, HEXAGONAL, MOORE, Neighbourhood, Rule, VON_NEUMANN, hensel, map_digits,
    map_index, names, two_state,
};

/// Why a string is not a [`Rule`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ParseRuleError {
    /// The rule is of the named family, which has more states or a wider neighbourhood.
    #[error("{0} rules are not supported: only two-state rules on the 3x3 neighbourhood are")]
    UnsupportedFamily(&'static str),
    /// It is no known name or notation.
    #[error("unknown rule: it is neither a known name nor the notation of a two-state rule")]
    Unknown,
    /// A count is higher than the number of neighbours.
    #[error("bad rule: a cell cannot have {0} neighbours")]
    TooManyNeighbours(u32),
    /// A count is followed by a letter that names no arrangement of that many neighbours.
    #[error("bad rule: {0}{1} is not an arrangement of neighbours")]
    NoSuchArrangement(u32, char),
    /// A MAP rule has the wrong length or a character outside base 64.
    #[error("bad rule: MAP takes 86, 22 or 6 base-64 digits")]
    BadMap,
}

/// No rule is longer, even with every letter written out twice.
const LONGEST: usize = 1000;

impl FromStr for Rule {
    type Err = ParseRuleError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        if text.len() > LONGEST {
            return Err(ParseRuleError::Unknown);
        }
        let lower =
            text.split('/').map(str::trim).collect::<Vec<_>>().join("/").to_ascii_lowercase();
        if let Some(notation) = names::notation_for(&lower) {
            return from_counts(&notation.to_ascii_lowercase());
        }
        if lower.starts_with("map") && !has_state_count(&lower) {
            return from_map(&text[3..]);
        }
        if let Some(notation) = two_state::notation_for(&lower) {
            return from_counts(&notation);
        }
        from_counts(&lower).map_err(|error| match unsupported_family(&lower) {
            Some(family) => ParseRuleError::UnsupportedFamily(family),
            None => error,
        })
    }
}

/// Whether a MAP rule ends in Generations' `/states`, which base 64 could also spell.
fn has_state_count(map: &str) -> bool {
    let is_table = |text: &str| map_neighbours(text[3..].trim_end_matches('=')).is_some();
    !is_table(map) && map.rsplit_once('/').is_some_and(|(table, _)| is_table(table))
}

fn unsupported_family(rule: &str) -> Option<&'static str> {
    let numbered = |prefix: char| {
        rule.strip_prefix(prefix).is_some_and(|rest| rest.starts_with(|c: char| c.is_ascii_digit()))
    };
    if rule.ends_with("investigator") {
        Some("Investigator")
    } else if rule.ends_with("history") || rule.ends_with("super") {
        Some("History and Super")
    } else if numbered('w') {
        Some("Wolfram")
    } else if (numbered('r') && rule.contains(',')) || rule.matches(',').count() == 4 {
        Some("Larger than Life")
    } else if rule.matches('/').count() >= 2 || numbered('g') || rule.starts_with("map") {
        Some("Generations")
    } else {
        None
    }
}

fn map_neighbours(digits: &str) -> Option<Neighbourhood> {
    [MOORE, HEXAGONAL, VON_NEUMANN].into_iter().find(|&n| map_digits(n) == digits.len())
}

fn from_map(text: &str) -> Result<Rule, ParseRuleError> {
    let text = text.strip_suffix("==").unwrap_or(text);
    let neighbours = map_neighbours(text).ok_or(ParseRuleError::BadMap)?;
    let table = BASE64.decode(text).or(Err(ParseRuleError::BadMap))?;
    Ok(Rule::from_fn(|cells| {
        let index = map_index(cells, neighbours);
        table[index / 8] & 0x80 >> (index % 8) != 0
    }))
}

/// A neighbour count, whether its letters are exceptions, and the letters.
struct Term {
    count: u32,
    negated: bool,
    letters: Vec<char>,
}

/// One half of a rule: its `b` or `s`, if it has one, and its counts.
type Side = (Option<char>, Vec<Term>);

fn side(input: &str) -> IResult<&str, Side> {
    let term = (satisfy(|c| c.is_ascii_digit()), opt(char('-')), many0(one_of("aceijknqrtwyz")));
    let term = term.map(|(digit, minus, letters)| Term {
        count: u32::from(digit) - u32::from('0'),
        negated: minus.is_some(),
        letters,
    });
    (opt(one_of("bs")), many0(term)).parse(input)
}

fn from_counts(text: &str) -> Result<Rule, ParseRuleError> {
    let (_, (first, slash, second, suffix)) =
        all_consuming((side, opt(one_of("/_")), side, opt(one_of("hv"))))
            .parse(text)
            .map_err(|_| ParseRuleError::Unknown)?;
    let [birth, survival] = match (first.0, second.0) {
        (Some('b'), None | Some('s')) | (None, Some('s')) => [first.1, second.1],
        (Some('s'), None | Some('b')) | (None, Some('b')) => [second.1, first.1],
        (None, None) if slash.is_some() => [second.1, first.1],
        _ => return Err(ParseRuleError::Unknown),
    };
    let neighbours = match suffix {
        Some('h') => HEXAGONAL,
        Some(_) => VON_NEUMANN,
        None => MOORE,
    };
    for term in birth.iter().chain(&survival) {
        term.check(neighbours)?;
    }
    let [birth, survival] = [birth, survival].map(with_exceptions_joined);
    Ok(Rule::from_fn(|cells| {
        let terms = if cells & CENTRE == 0 { &birth } else { &survival };
        terms.iter().any(|term| term.matches(cells & neighbours))
    }))
}

/// `2-a2-c` means `2-ac`.
fn with_exceptions_joined(terms: Vec<Term>) -> Vec<Term> {
    let mut joined: Vec<Term> = Vec::new();
    for term in terms {
        let is_alike =
            |other: &&mut Term| term.negated && other.negated && other.count == term.count;
        match joined.iter_mut().find(is_alike) {
            Some(earlier) => earlier.letters.extend(term.letters),
            None => joined.push(term),
        }
    }
    joined
}

impl Term {
    fn check(&self, neighbours: Neighbourhood) -> Result<(), ParseRuleError> {
        if self.count > neighbours.count_ones() {
            return Err(ParseRuleError::TooManyNeighbours(self.count));
        }
        let exists = |letter: char| {
            neighbours == MOORE && hensel::letters(self.count).any(|(known, _)| known == letter)
        };
        match self.letters.iter().find(|&&letter| !exists(letter)) {
            Some(&letter) => Err(ParseRuleError::NoSuchArrangement(self.count, letter)),
            None => Ok(()),
        }
    }

    fn matches(&self, neighbours: Neighbourhood) -> bool {
        let named = || {
            hensel::letters(self.count)
                .any(|(letter, n)| self.letters.contains(&letter) && hensel::alike(n, neighbours))
        };
        neighbours.count_ones() == self.count
            && (self.letters.is_empty() || named() != self.negated)
    }
}
