//! `@TABLE`: a list of transitions, with variables and symmetries, of which the first to match wins.

use hashbrown::HashMap;

use super::TreeRule;
use super::compile::{self, StateSet, Transition};
use super::nodes::{CENTRE, E, N, NE, NW, S, SE, SW, W};
use crate::geometry::Symmetry;
use crate::pattern::rule::error::RuleFileError;
use crate::text::sanitize;

/// When bound variables and symmetries have been written out.
const MAX_TRANSITIONS: usize = 1 << 20;

/// Each neighbourhood's name, its cells in a transition's order, and its symmetries.
const NEIGHBOURHOODS: [(&str, &[usize], &str); 4] = [
    ("vonNeumann", &[N, E, S, W], "rotate4 rotate4reflect reflect_horizontal"),
    (
        "Moore",
        &[N, NE, E, SE, S, SW, W, NW],
        "rotate4 rotate8 rotate4reflect rotate8reflect reflect_horizontal",
    ),
    ("hexagonal", &[N, E, SE, S, W, NW], "rotate2 rotate3 rotate6 rotate6reflect"),
    ("oneDimensional", &[W, E], "reflect"),
];

/// A line of a rule file, without its comment.
#[derive(Clone, Copy)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    pub(super) number: usize,
}

impl<'a> Line<'a> {
    pub(super) fn error(&self, problem: impl AsRef<str>) -> RuleFileError {
        let problem: String = problem.as_ref().chars().take(200).collect();
        RuleFileError::new(self.number, sanitize(&problem))
    }

    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        self.text.split([',', ' ', '\t']).filter(|word| !word.is_empty())
    }

    /// What follows `key:` or `key=`.
    pub(super) fn value_of(&self, key: &str) -> Option<&'a str> {
        let (name, value) = self.text.split_once([':', '='])?;
        name.trim().eq_ignore_ascii_case(key).then(|| value.trim())
    }
}

pub(super) fn number_of_states(line: Line, text: &str) -> Result<usize, RuleFileError> {
    let states = text.parse().ok().filter(|states| (2..=256).contains(states));
    states.ok_or_else(|| line.error("there must be from 2 to 256 states"))
}

struct Table<'a> {
    states: usize,
    neighbours: &'static [usize],
    /// The orders of the neighbours in which each transition also holds. None under `permute`.
    orders: Vec<Vec<usize>>,
    variables: HashMap<&'a str, Vec<u8>>,
    /// Each different set of states that a transition has, with its number.
    sets: HashMap<StateSet, u32>,
    transitions: Vec<Transition>,
}

pub(super) fn read(name: &str, title: Line, lines: &[Line]) -> Result<TreeRule, RuleFileError> {
    let mut table = Table::from_settings(title, lines)?;
    for &line in lines.iter().filter(|line| !is_setting(line)) {
        match line.text.strip_prefix("var").filter(|rest| rest.starts_with([' ', '\t'])) {
            Some(definition) => table.add_variable(line, definition)?,
            None => table.add_transitions(line)?,
        }
    }
    let mut sets = vec![StateSet::default(); table.sets.len()];
    table.sets.iter().for_each(|(&set, &number)| sets[number as usize] = set);
    let places = [&[CENTRE], table.neighbours].concat();
    let symmetries = Symmetry::ALL.into_iter().filter(|&turn| table.has_symmetry(turn)).collect();
    let tree =
        compile::compile(&table.transitions, &sets, table.states, places, table.orders.is_empty())
            .ok_or_else(|| {
                title.error("this table is too intricate to be made into a decision tree")
            })?;
    Ok(TreeRule { symmetries, ..TreeRule::new(name, (table.states - 1) as u8, tree) })
}

fn is_setting(line: &Line) -> bool {
    ["n_states", "neighborhood", "symmetries"].iter().any(|key| line.value_of(key).is_some())
}

impl<'a> Table<'a> {
    fn from_settings(title: Line, lines: &[Line]) -> Result<Self, RuleFileError> {
        let setting = |key: &str| {
            let last = lines.iter().rev().find_map(|line| Some((*line, line.value_of(key)?)));
            last.ok_or_else(|| title.error(format!("the table has no line that starts {key}:")))
        };
        let (line, states) = setting("n_states")?;
        let states = number_of_states(line, states)?;
        let (line, name) = setting("neighborhood")?;
        let known = NEIGHBOURHOODS.into_iter().find(|(known, ..)| known.eq_ignore_ascii_case(name));
        let (_, neighbours, symmetries) = known
            .ok_or_else(|| line.error("expected vonNeumann, Moore, hexagonal or oneDimensional"))?;
        let (line, symmetry) = setting("symmetries")?;
        let orders = match symmetry.to_ascii_lowercase().as_str() {
            "permute" => Vec::new(),
            name if name == "none" || symmetries.split(' ').any(|known| known == name) => {
                orders(name, neighbours.len())
            }
            _ => return Err(line.error(format!("expected one of: none permute {symmetries}"))),
        };
        let (variables, sets, transitions) = Default::default();
        Ok(Self { states, neighbours, orders, variables, sets, transitions })
    }

    /// The states that a word stands for, in the order in which they were written.
    fn values(&self, line: Line, word: &str) -> Result<Vec<u8>, RuleFileError> {
        match (self.variables.get(word), word.parse::<usize>()) {
            (Some(values), _) => Ok(values.clone()),
            (None, Ok(state)) if state < self.states => Ok(vec![state as u8]),
            (None, Ok(state)) => Err(line.error(format!("there is no state {state}"))),
            (None, Err(_)) => {
                Err(line.error(format!("`{word}` is neither a state nor a variable")))
            }
        }
    }

    fn add_variable(&mut self, line: Line, definition: &'a str) -> Result<(), RuleFileError> {
        let mut words =
            definition.split([' ', '\t', '=', '{', ',', '}']).filter(|word| !word.is_empty());
        let name = words.next().unwrap_or_default();
        let mut values = Vec::new();
        let mut seen = StateSet::default();
        for word in words {
            values.extend(self.values(line, word)?.into_iter().filter(|&state| seen.insert(state)));
        }
        if values.is_empty() {
            return Err(line.error("expected a variable such as var a={0,1}"));
        }
        self.variables.insert(name, values);
        Ok(())
    }

    /// The centre, the neighbours and the result.
    fn words_of(&self, line: Line<'a>) -> Result<Vec<&'a str>, RuleFileError> {
        let length = self.neighbours.len() + 2;
        let is_digits =
            self.states <= 10 && self.variables.is_empty() && line.words().count() < length;
        let words: Vec<&str> = if is_digits && !line.text.contains(',') {
            line.text.matches(|symbol: char| !symbol.is_whitespace()).take(length).collect()
        } else {
            line.words().take(length).collect()
        };
        if words.len() < length {
            return Err(line.error(format!(
                "expected {length} states: the cell, its neighbours and the result"
            )));
        }
        Ok(words)
    }

    fn add_transitions(&mut self, line: Line<'a>) -> Result<(), RuleFileError> {
        let words = self.words_of(line)?;
        let values =
            words.iter().map(|word| self.values(line, word)).collect::<Result<Vec<_>, _>>()?;
        // A variable that is used twice has one value throughout. The first by name changes fastest.
        let is_bound = |&at: &usize| {
            !words[..at].contains(&words[at])
                && words[at + 1..].contains(&words[at])
                && values[at].len() > 1
        };
        let mut bound: Vec<usize> = (0..words.len()).filter(is_bound).collect();
        bound.sort_unstable_by_key(|&at| words[at]);
        let last = words.len() - 1;
        if values[last].len() > 1 && !words[..last].contains(&words[last]) {
            return Err(
                line.error("the result must be a state, or a variable that the line also reads")
            );
        }
        let choices =
            bound.iter().fold(1, |product: usize, &at| product.saturating_mul(values[at].len()));
        if choices.saturating_mul(self.orders.len().max(1))
            > MAX_TRANSITIONS - self.transitions.len()
        {
            return Err(line.error("too many transitions: the limit is 2^20, with variables and symmetries written out"));
        }
        let mut sets: Vec<u32> =
            values[..last].iter().map(|values| self.number_of(values)).collect();
        let mut result = values[last][0];
        for mut choice in 0..choices {
            for &variable in &bound {
                let state = values[variable][choice % values[variable].len()];
                choice /= values[variable].len();
                let only = self.number_of(&[state]);
                (0..last).filter(|&at| words[at] == words[variable]).for_each(|at| sets[at] = only);
                if words[last] == words[variable] {
                    result = state;
                }
            }
            self.add_in_each_order(&sets, result);
        }
        Ok(())
    }

    fn number_of(&mut self, states: &[u8]) -> u32 {
        let next = self.sets.len() as u32;
        *self.sets.entry(StateSet::of(states.iter().copied())).or_insert(next)
    }

    fn add_in_each_order(&mut self, sets: &[u32], result: u8) {
        let mut written = Transition { sets: [0; 9], result };
        written.sets[..sets.len()].copy_from_slice(sets);
        let first = self.transitions.len();
        self.transitions.push(written);
        for order in &self.orders {
            let mut copy = written;
            order.iter().enumerate().for_each(|(to, from)| copy.sets[1 + to] = sets[1 + from]);
            if !self.transitions[first..].contains(&copy) {
                self.transitions.push(copy);
            }
        }
    }

    fn has_symmetry(&self, symmetry: Symmetry) -> bool {
        let turned = |&place: &usize| {
            self.neighbours.iter().position(|&other| other == symmetry.apply_in_square(place, 3))
        };
        let order: Option<Vec<usize>> = self.neighbours.iter().map(turned).collect();
        order.is_some_and(|order| self.orders.is_empty() || self.orders.contains(&order))
    }
}

/// The ways of reading a ring of neighbours that a symmetry such as `rotate4reflect` allows.
fn orders(symmetry: &str, length: usize) -> Vec<Vec<usize>> {
    let rotations = symmetry.chars().find_map(|symbol| symbol.to_digit(10)).unwrap_or(1) as usize;
    let starts = (0..length).step_by(length / rotations);
    let mut orders: Vec<Vec<usize>> = starts
        .clone()
        .map(|start| (0..length).map(|step| (start + step) % length).collect())
        .collect();
    if symmetry == "reflect" {
        orders.push(vec![1, 0]);
    } else if symmetry.contains("reflect") {
        orders.extend(
            starts.map(|start| (0..length).map(|step| (start + length - step) % length).collect()),
        );
    }
    orders
}
