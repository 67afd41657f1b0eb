//! A model that fits, in words.

use super::Cause;
use crate::leetcode::board::Mistake;
use crate::leetcode::board::model::{Edge, Law, Model, Offset, Order, Weights, lives};
use crate::pattern::rule::{BinaryRule, CENTRE, PLACES, Rule};
use crate::text::listed;

/// The top, bottom, left and right of a board.
pub(super) const LINES: [&str; 4] = ["row 0", "the last row", "column 0", "the last column"];
const SIDES: [&str; 4] = ["the top", "the bottom", "the left", "the right"];
/// In the order of [`Law::neighbours`].
const NEIGHBOURS: [&str; 8] =
    ["upper left", "upper", "upper right", "left", "right", "lower left", "lower", "lower right"];
const DIAGONALS: [&str; 4] = ["upper left", "upper right", "lower left", "lower right"];

/// The first of its faults names the cause, and each adds its details.
pub(super) fn cause_of(model: &Model) -> Option<Cause> {
    let faults = [of_order(model), of_law(&model.law)].into_iter().flatten();
    faults.chain(of_edges(model.edges)).reduce(|mut first, other| {
        first.details.extend(other.details);
        first
    })
}

fn of_law(law: &Law) -> Option<Cause> {
    match law {
        Law::Table(BinaryRule::LIFE) => None,
        Law::Table(rule) => Some(of_rule(rule)),
        Law::Sum { cells, .. } if *cells == Law::neighbours() => None,
        Law::Sum { cells, own } => Some(of_cells(cells, *own)),
    }
}

fn of_rule(rule: &BinaryRule) -> Cause {
    if let Some(cells) = cells_counted(rule) {
        let mut cause = of_cells(&cells, (0, 0));
        // A MAP rule's name is 89 characters that tell a reader nothing.
        if !rule.to_string().starts_with("MAP") {
            cause.details.push(format!("So it acts as {rule}."));
        }
        return cause;
    }
    let Some((birth, survival)) =
        Rule::from(*rule).birth_counts().zip(Rule::from(*rule).survival_counts())
    else {
        let detail = format!(
            "Which neighbours are live matters to it, not just how many: it acts as {rule}."
        );
        return Cause::new(Mistake::WrongNeighbours, detail);
    };
    let faults = [
        (&survival, true, true, "a live cell with {} survives"),
        (&survival, true, false, "a live cell with {} dies"),
        (&birth, false, true, "a dead cell with {} is born"),
        (&birth, false, false, "a dead cell with {} stays dead"),
    ];
    let clauses = faults.into_iter().filter_map(|(counts, is_live, outcome, sentence)| {
        let is_wrong = |count: &u8| {
            counts.contains(count) == outcome && lives(is_live, (*count).into()) != outcome
        };
        let wrong: Vec<u8> = (0..=8).filter(is_wrong).collect();
        let noun = if wrong == [1] { "neighbour" } else { "neighbours" };
        (!wrong.is_empty())
            .then(|| sentence.replace("{}", &format!("{} {noun}", listed(&wrong, "or"))))
    });
    Cause::new(
        Mistake::WrongRule,
        format!("It acts as {rule}: {}.", clauses.collect::<Vec<_>>().join("; ")),
    )
}

/// The cells whose sum, under Life's thresholds, gives this rule. Each may be counted up to twice.
fn cells_counted(rule: &BinaryRule) -> Option<Vec<Offset>> {
    let times_of = |number: u32| std::array::from_fn(|place| number / 3u32.pow(place as u32) % 3);
    let gives_rule = |times: &[u32; 9]| {
        (0..512).all(|cells| {
            let counted = PLACES.iter().zip(times).filter(|((_, bit), _)| cells & bit != 0);
            let count: u32 = counted.map(|(_, times)| times).sum();
            lives(cells & CENTRE != 0, count as i32) == rule.lives(cells)
        })
    };
    // With under three neighbours nothing is born, and the rule does not show which they are.
    let is_plausible = |times: &[u32; 9]| times[4] < 2 && times.iter().sum::<u32>() - times[4] >= 3;
    let times = (0..3u32.pow(9)).map(times_of).filter(is_plausible).find(gives_rule)?;
    let repeated =
        PLACES.iter().zip(times).map(|(&((dx, dy), _), times)| vec![(dy, dx); times as usize]);
    Some(repeated.flatten().collect())
}

fn of_cells(cells: &[Offset], own: Offset) -> Cause {
    if cells.iter().any(|(dy, dx)| dy.abs().max(dx.abs()) > 1) {
        return of_far_cells(cells, own);
    }
    let times = |offset: &Offset| cells.iter().filter(|&cell| cell == offset).count();
    let counted = |wanted: usize| -> Vec<&str> {
        let named = Law::neighbours().into_iter().zip(NEIGHBOURS);
        named.filter(|(offset, _)| times(offset) == wanted).map(|(_, name)| name).collect()
    };
    let phrase = |names: Vec<&str>| match names[..] {
        [] => None,
        [one] => Some(format!("the {one} neighbour")),
        _ if names == DIAGONALS => Some("the diagonals".into()),
        _ => Some(format!("the {} neighbours", listed(&names, "and"))),
    };
    let never = phrase(counted(0)).map(|cells| format!("It never counts {cells}."));
    let twice = phrase(counted(2)).map(|cells| format!("It counts {cells} twice."));
    let is_miscounted = never.is_some() || twice.is_some();
    let itself = (times(&(0, 0)) > 0).then(|| "It counts a live cell as its own neighbour.".into());
    Cause {
        mistake: if is_miscounted { Mistake::WrongNeighbours } else { Mistake::CountsItself },
        details: [never, twice, itself].into_iter().flatten().collect(),
    }
}

fn of_far_cells(cells: &[Offset], own: Offset) -> Cause {
    let named = Law::neighbours().into_iter().zip(NEIGHBOURS).zip(cells);
    let replaced: Vec<_> = named.filter(|((offset, _), cell)| offset != *cell).collect();
    if let ([((_, name), cell)], 8) = (&replaced[..], cells.len()) {
        let detail =
            format!("It counts the cell at offset {cell:?} in place of the {name} neighbour.");
        return Cause::new(Mistake::WrongNeighbours, detail);
    }
    let span = |along: fn(&Offset) -> i64| {
        let offsets = || cells.iter().map(along);
        format!("{} to {}", offsets().min().unwrap_or(0), offsets().max().unwrap_or(0))
    };
    let mut cause = Cause::new(
        Mistake::WrongNeighbours,
        format!(
            "It counts the rows at offsets {} and the columns at offsets {}, not -1 to 1.",
            span(|offset| offset.0),
            span(|offset| offset.1)
        ),
    );
    if own != (0, 0) {
        cause.details.push(format!("It reads the cell itself at offset {own:?}."));
    } else if cells.contains(&own) {
        cause.details.push("It counts the cell itself among them.".into());
    }
    cause
}

fn of_order(&Model { order, weights, .. }: &Model) -> Option<Cause> {
    let earlier = match order {
        Order::AllAtOnce => return None,
        Order::AlongRows => "a neighbour above or to the left",
        Order::DownColumns => "a neighbour in the column before, or just above,",
        Order::AfterEachRow => "a neighbour in the row above",
    };
    let misread = |how: &str| Cause::new(Mistake::MarkersMisread, format!("If {earlier} {how}."));
    let Weights { died, born, survived } = weights;
    Some(match (died, born, survived) {
        (0, 1, 1) => Cause::new(Mistake::InPlace, format!("It counts {earlier} by its new value.")),
        (0, 0, 1) => misread("is marked to die, it is not counted, as when it is tested with == 1"),
        (1, 0, 0) => {
            misread("is marked to survive, it is not counted, as when it is tested with == 1")
        }
        (1, 1, 1) => misread("is marked to be born, it is counted, as when it is tested with != 0"),
        _ => misread(&format!(
            "has been marked, it counts as {died} if it dies, {born} if it is born and {survived} if it survives"
        )),
    })
}

fn of_edges(edges: [Edge; 4]) -> impl Iterator<Item = Cause> {
    let faults = [
        (Edge::Wraps, Mistake::Wrapping, SIDES, "Past {}, it finds the opposite side."),
        (Edge::JoinsRows, Mistake::Wrapping, SIDES, "Past {}, it finds another row's end."),
        (Edge::Repeats, Mistake::Edges, SIDES, "Past {}, it counts the edge's own cells again."),
        (Edge::Live, Mistake::Edges, SIDES, "Past {}, it counts live cells."),
        (Edge::Uncounted, Mistake::Edges, LINES, "It never counts the neighbours in {}."),
        (Edge::Unchanged, Mistake::SkipsCells, LINES, "It never changes {}."),
        (Edge::Cleared, Mistake::SkipsCells, LINES, "It always leaves {} dead."),
    ];
    faults.into_iter().filter_map(move |(kind, mistake, names, sentence)| {
        let sides: Vec<&str> =
            (0..4).filter(|&side| edges[side] == kind).map(|side| names[side]).collect();
        (!sides.is_empty())
            .then(|| Cause::new(mistake, sentence.replace("{}", &listed(&sides, "and"))))
    })
}
