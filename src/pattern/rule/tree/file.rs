//! Golly's rule files: their sections, `@TREE` and `@COLORS`.

use super::TreeRule;
use super::nodes::{CENTRE, E, Link, N, NE, NW, S, SE, SW, TreeBuilder, W};
use super::table::{self, Line, number_of_states};
use crate::pattern::rule::colours;
use crate::pattern::rule::error::RuleFileError;

impl TreeRule {
    /// `lines_above` are those of a pattern's file that come before the text.
    pub(in crate::pattern::rule) fn read(
        name: &str,
        text: &str,
        lines_above: usize,
    ) -> Result<Self, RuleFileError> {
        let missing = || RuleFileError::new(lines_above + 1, "there is no @TABLE or @TREE");
        let (title, lines) =
            section(text, &["@TABLE", "@TREE"], lines_above).ok_or_else(missing)?;
        let mut rule = if is_title(title.text, "@TABLE") {
            table::read(name, title, &lines)?
        } else {
            read_tree(name, title, &lines)?
        };
        if rule.tree.next(&[0; 9]) != 0 {
            return Err(title.error("empty space comes alive under this rule"));
        }
        rule.take_colours(text);
        Ok(Self { text: Some(text.into()), ..rule })
    }

    /// Lines that are not colours are passed over, as in Golly.
    pub(in crate::pattern::rule) fn take_colours(&mut self, text: &str) {
        let Some((_, lines)) = section(text, &["@COLORS", "@COLOURS"], 0) else { return };
        let states = usize::from(self.last_state) + 1;
        let colours = self.colours.insert(colours::usual(states));
        for line in lines {
            match line.words().map_while(|word| word.parse().ok()).collect::<Vec<u8>>()[..] {
                [r1, g1, b1, r2, g2, b2, ..] => {
                    let gradient = colours::gradient([[r1, g1, b1], [r2, g2, b2]], states);
                    colours[1..].copy_from_slice(&gradient[1..]);
                }
                [state, red, green, blue, ..] if state <= self.last_state => {
                    colours[usize::from(state)] = [red, green, blue];
                }
                _ => {}
            }
        }
    }
}

fn is_title(line: &str, title: &str) -> bool {
    line.split_whitespace().next().is_some_and(|word| word.eq_ignore_ascii_case(title))
}

/// The first section with one of these titles: its title, and its lines without their comments.
fn section<'a>(
    text: &'a str,
    titles: &[&str],
    lines_above: usize,
) -> Option<(Line<'a>, Vec<Line<'a>>)> {
    let mut lines = text.lines().zip(lines_above + 1..).map(|(line, number)| Line {
        text: line.split('#').next().unwrap_or_default().trim(),
        number,
    });
    let title = lines.find(|line| titles.iter().any(|title| is_title(line.text, title)))?;
    let content = lines.take_while(|line| !line.text.starts_with('@'));
    Some((title, content.filter(|line| !line.text.is_empty()).collect()))
}

fn read_tree(name: &str, title: Line, lines: &[Line]) -> Result<TreeRule, RuleFileError> {
    let (settings, node_lines) = lines.split_at(lines.len().min(3));
    let setting = |key: &str| {
        let found = settings.iter().find_map(|line| Some((*line, line.value_of(key)?)));
        found.ok_or_else(|| title.error(format!("a tree starts by giving {key}")))
    };
    let (line, states) = setting("num_states")?;
    let states = number_of_states(line, states)?;
    let places = match setting("num_neighbors")? {
        (_, "4") => vec![N, W, E, S, CENTRE],
        (_, "8") => vec![NW, NE, SW, SE, N, W, E, S, CENTRE],
        (line, _) => return Err(line.error("num_neighbors must be 4 or 8")),
    };
    let (line, count) = setting("num_nodes")?;
    if count.parse() != Ok(node_lines.len()) {
        return Err(
            line.error(format!("num_nodes does not match the {} that follow", node_lines.len()))
        );
    }
    let mut builder = TreeBuilder::default();
    let mut nodes: Vec<(usize, Link)> = Vec::new();
    for line in node_lines {
        let numbers: Option<Vec<usize>> = line.words().map(|word| word.parse().ok()).collect();
        let numbers = numbers.filter(|numbers| numbers.len() == states + 1);
        let numbers =
            numbers.ok_or_else(|| line.error(format!("expected a level and {states} numbers")))?;
        let level = numbers[0];
        let link = |&number: &usize| match nodes.get(number) {
            _ if level == 1 && number < states => Ok(number as Link),
            _ if level == 1 => Err(line.error(format!("there is no state {number}"))),
            Some(&(below, link)) if below + 1 == level => Ok(link),
            _ => Err(line.error(format!("{number} is not an earlier node of the level below"))),
        };
        let links = numbers[1..].iter().map(link).collect::<Result<_, _>>()?;
        nodes.push((level, builder.add(links)));
    }
    match nodes.last() {
        Some(&(level, root)) if level == places.len() => {
            Ok(TreeRule::new(name, (states - 1) as u8, builder.finish(root, places)))
        }
        _ => {
            let problem = format!("the last node must be of level {}", places.len());
            Err(node_lines.last().unwrap_or(&title).error(problem))
        }
    }
}
