//! Reading a two-state rule in any of its spellings.

use base64::Engine;
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{all_consuming, opt};
use nom::multi::many0;
use nom::{IResult, Parser};

use super::{
    BASE64, BinaryRule, CENTRE, HEXAGONAL, MOORE, Neighbourhood, VON_NEUMANN, hensel, map_digits,
    map_index,
};
use crate::pattern::rule::error::ParseRuleError;

/// The order of a hexagonal MAP's cells. Golly has one for two states, and one for its other rules.
#[derive(Clone, Copy)]
pub(in crate::pattern::rule) enum MapOrder {
    HexagonUpwards,
    Reading,
}

/// A two-state rule with the neighbours that its spelling names, on which other rules are built.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(in crate::pattern::rule) struct Base {
    pub(in crate::pattern::rule) rule: BinaryRule,
    pub(in crate::pattern::rule) neighbours: Neighbourhood,
}

impl Base {
    pub(in crate::pattern::rule) fn parse(
        text: &str,
        order: MapOrder,
    ) -> Result<Self, ParseRuleError> {
        let lower = text.to_ascii_lowercase();
        if lower.starts_with("map") { from_map(&text[3..], order) } else { from_counts(&lower) }
    }
}

fn from_map(text: &str, order: MapOrder) -> Result<Base, ParseRuleError> {
    let text = text.strip_suffix("==").unwrap_or(text);
    let neighbours =
        [MOORE, HEXAGONAL, VON_NEUMANN].into_iter().find(|&n| map_digits(n) == text.len());
    let neighbours = neighbours.ok_or(ParseRuleError::BadMap)?;
    let table = BASE64.decode(text).or(Err(ParseRuleError::BadMap))?;
    let rule = BinaryRule::from_fn(|cells| {
        let index = map_index(cells, neighbours, order);
        table[index / 8] & 0x80 >> (index % 8) != 0
    });
    Ok(Base { rule, neighbours })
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
    let term = (satisfy(|c| c.is_ascii_digit()), opt(char('-')), many0(one_of("aceijkmnopqrtwyz")));
    let term = term.map(|(digit, minus, letters)| Term {
        count: u32::from(digit) - u32::from('0'),
        negated: minus.is_some(),
        letters,
    });
    (opt(one_of("bs")), many0(term)).parse(input)
}

fn from_counts(text: &str) -> Result<Base, ParseRuleError> {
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
    let rule = BinaryRule::from_fn(|cells| {
        let terms = if cells & CENTRE == 0 { &birth } else { &survival };
        terms.iter().any(|term| term.matches(cells, neighbours))
    });
    Ok(Base { rule, neighbours })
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
        let exists = |letter: char| match neighbours {
            MOORE => hensel::letters(self.count).any(|(known, _)| known == letter),
            HEXAGONAL => (2..=4).contains(&self.count) && "omp".contains(letter),
            _ => false,
        };
        match self.letters.iter().find(|&&letter| !exists(letter)) {
            Some(&letter) => Err(ParseRuleError::NoSuchArrangement(self.count, letter)),
            None => Ok(()),
        }
    }

    fn matches(&self, cells: Neighbourhood, neighbours: Neighbourhood) -> bool {
        let live = cells & neighbours;
        let named = || match neighbours {
            HEXAGONAL => self.letters.contains(&hensel::hexagonal_letter(live)),
            _ => hensel::letters(self.count)
                .any(|(letter, n)| self.letters.contains(&letter) && hensel::alike(n, live)),
        };
        live.count_ones() == self.count && (self.letters.is_empty() || named() != self.negated)
    }
}
