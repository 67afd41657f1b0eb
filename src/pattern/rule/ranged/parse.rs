//! The notations for rules of long range: Larger than Life's, Kellie Evans's and HROT.

use nom::branch::alt;
use nom::bytes::complete::tag;
use nom::character::complete::{char, one_of, u32 as number};
use nom::combinator::{all_consuming, opt, rest};
use nom::multi::separated_list0;
use nom::sequence::preceded;
use nom::{IResult, Parser};

use super::{Counts, Ranged, Shape};
use crate::pattern::rule::binary::{BinaryRule, CENTRE, PLACES};
use crate::pattern::rule::error::ParseRuleError::{self, Invalid};
use crate::pattern::rule::{Family, Rule};

/// The first and last count of each range in a list.
type List = Vec<(u32, u32)>;

struct Fields<'a> {
    range: u32,
    states: u32,
    /// Whether a cell counts itself. HROT does not say, and means no.
    middle: Option<bool>,
    survival: List,
    birth: List,
    shape: &'a str,
}

/// `text` is in lower case. `None` if it is in none of these notations.
pub(in crate::pattern::rule) fn parse(text: &str) -> Option<Result<Rule, ParseRuleError>> {
    let starts_so = (char::<_, ()>('r'), number, char(',')).parse(text).is_ok();
    match lettered(text).ok().map(|(_, fields)| fields).or_else(|| evans(text)) {
        Some(fields) => Some(fields.into_rule()),
        None => starts_so.then_some(Err(Invalid(
            "expected a form such as R5,C0,M1,S34..58,B34..45,NM or R2,C0,S5-9,B6,8",
        ))),
    }
}

fn list(input: &str) -> IResult<&str, List> {
    let range = (number, opt(preceded(alt((tag(".."), tag("-"))), number)));
    separated_list0(char(','), range.map(|(first, last)| (first, last.unwrap_or(first))))
        .parse(input)
}

fn lettered(input: &str) -> IResult<&str, Fields<'_>> {
    let (input, (range, states, middle, survival, birth, shape)) = all_consuming((
        preceded(char('r'), number),
        preceded(tag(",c"), number),
        opt(preceded(tag(",m"), one_of("01"))),
        preceded(tag(",s"), list),
        preceded(tag(",b"), list),
        opt(preceded(tag(",n"), rest)),
    ))
    .parse(input)?;
    let middle = middle.map(|digit| digit == '1');
    Ok((input, Fields { range, states, middle, survival, birth, shape: shape.unwrap_or("m") }))
}

/// The range, and the least and most for birth and then for survival.
fn evans(text: &str) -> Option<Fields<'_>> {
    let numbers: Vec<u32> = text.split(',').map(|part| part.parse().ok()).collect::<Option<_>>()?;
    let [range, least_birth, most_birth, least, most] = numbers.try_into().ok()?;
    let birth = vec![(least_birth, most_birth)];
    Some(Fields {
        range,
        states: 2,
        middle: Some(true),
        survival: vec![(least, most)],
        birth,
        shape: "m",
    })
}

impl Fields<'_> {
    fn into_rule(self) -> Result<Rule, ParseRuleError> {
        let (shape, state_weights) = Shape::parse(self.shape, self.range.into())?;
        let states = self.states.max(2);
        let last_state =
            u8::try_from(states - 1).or(Err(Invalid("there are at most 256 states")))?;
        let state_weights =
            state_weights.unwrap_or_else(|| (0..states).map(|state| (state == 1).into()).collect());
        if state_weights.len() != states as usize {
            return Err(Invalid("the weights of states are one digit for each state"));
        }
        let (total_weight, positive) =
            shape.weights(false).fold((0, 0), |(total, positive), (_, weight)| {
                (total + weight, positive + weight.max(0))
            });
        let itself = i32::from(self.middle == Some(true) && !self.shape.starts_with('w'));
        let heaviest = state_weights.iter().copied().max().unwrap_or(1);
        let most = positive * i32::from(heaviest) + i32::from(self.middle == Some(true));
        let mut rule = Ranged {
            birth: counts(&self.birth, most, 0)?,
            survival: counts(&self.survival, most, itself)?,
            shape,
            last_state,
            state_weights,
            total_weight,
            text: String::new(),
        };
        if last_state > 1 && rule.has_b0() {
            return Err(Invalid("B0 needs two states"));
        }
        rule.text = self.as_larger_than_life(&rule).unwrap_or_else(|| rule.as_hrot());
        if self.range == 1 && last_state == 1 && ["m", "n", "h"].contains(&self.shape) {
            return Ok(as_binary(&rule).into());
        }
        Ok(Rule(Family::Ranged(rule.into())))
    }

    fn as_larger_than_life(&self, rule: &Ranged) -> Option<String> {
        let middle = u8::from(self.middle?);
        let ([survival], [birth]) = (&self.survival[..], &self.birth[..]) else { return None };
        let [survival, birth] = [survival, birth].map(|(first, last)| format!("{first}..{last}"));
        let states = rule.written_states();
        Some(format!(
            "R{},C{states},M{middle},S{survival},B{birth},N{}",
            self.range, rule.shape.code
        ))
    }
}

/// The listed counts, less what a cell adds for `itself`.
fn counts(list: &List, most: i32, itself: i32) -> Result<Counts, ParseRuleError> {
    let checked = |&(first, last): &(u32, u32)| {
        if first > last {
            Err(Invalid("a range of counts runs backwards"))
        } else if i64::from(last) > i64::from(most) {
            Err(ParseRuleError::TooManyNeighbours(last))
        } else {
            Ok(((first as i32 - itself).max(0), last as i32 - itself))
        }
    };
    list.iter().map(checked).collect::<Result<_, _>>().map(Counts::new)
}

fn as_binary(rule: &Ranged) -> BinaryRule {
    BinaryRule::from_fn(|cells| {
        let live = PLACES.iter().filter(|(_, bit)| cells & bit != 0);
        let count = live.map(|&((x, y), _)| rule.shape.weight(x, y)).sum();
        if cells & CENTRE == 0 { &rule.birth } else { &rule.survival }.contains(count)
    })
}
