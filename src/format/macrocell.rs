//! Golly's macrocell format: a quadtree, one distinct node a line. It is never expanded into cells.
//!
//! Its smallest nodes are 8x8 live cells, or else 2x2 states. Those are the leaves of a tree of
//! [blocks](crate::cells::blocks).

use num_bigint::BigInt;

use super::error::{Cause, Fault, Parsed, offset_in};
use super::found::Found;
use super::header::Header;
use super::limits::{self, Limit};
use super::output::{Output, centred_states};
use super::text::{
    after_any_case, end_of, filled_lines, integer, setting_or_directive, short_number, words,
};
use super::{Format, Warning, WriteError};
use crate::cells::blocks::{self, BLOCK_LEVEL};
use crate::cells::{EMPTY, Forest, LEAF_LEVEL, NodeId, Quadtree, States};
use crate::geometry::BigPoint;
use crate::pattern::Pattern;
use crate::pattern::rule::RuleFiles;

/// The top left cell of a root of `level`. Golly's y is off centre by one.
fn root_corner(level: u32) -> BigPoint {
    let half = BigInt::from(1) << (level - 1);
    [-&half, 1 - half]
}

/// What one line of the file defines.
#[derive(Clone, Copy)]
struct NodeLine {
    level: u32,
    /// The node's id; or for live cells below the level of a leaf, those cells, placed as in one.
    content: u64,
    used: bool,
}

struct Reader {
    header: Header,
    forest: Forest,
    nodes: Vec<NodeLine>,
    /// In a timeline, the number of the node that is the root of the latest frame.
    last_frame: Option<u64>,
}

pub(super) fn read<'a>(text: &'a [u8], rules: &RuleFiles) -> Parsed<'a, Found> {
    let mut reader = Reader {
        header: Header::new(rules),
        forest: Forest::sharing_recent(),
        nodes: Vec::new(),
        last_frame: None,
    };
    for line in filled_lines(text).skip(1) {
        match line[0] {
            b'#' => reader.directive(line, text)?,
            b'@' if offset_in(text, line) >= reader.header.before_definition(text).len() => break,
            b'[' if after_any_case(line, "[M2]").is_some() => {
                return Err(Cause::SecondPattern.at(line));
            }
            _ => reader.node(line)?,
        }
    }
    let root = reader.root().map_err(|cause| cause.at(end_of(text.trim_ascii_end())))?;
    let Reader { header, mut forest, .. } = reader;
    let tree = root.map(|NodeLine { level, content, .. }| {
        if !header.has_two_states() {
            let corner = root_corner(level).map(|at| at << BLOCK_LEVEL);
            return States::from_blocks(forest.finish(
                content as NodeId,
                level + BLOCK_LEVEL,
                corner,
            ));
        }
        let id = if level < LEAF_LEVEL { forest.add_leaf(content) } else { content as NodeId };
        forest.finish(id, level.max(LEAF_LEVEL), root_corner(level)).into()
    });
    Ok(Found { header, tree, ..Found::new(Format::Macrocell) })
}

fn leaf(line: &[u8]) -> Parsed<'_, u64> {
    let mut cells = 0;
    let mut x = 0usize;
    let mut y = 0usize;
    for (at, &byte) in line.iter().enumerate() {
        // Which of the three comes next cannot be predicted, so only faults take a branch.
        let is_live = byte == b'*';
        let ends_row = byte == b'$';
        if !(is_live | ends_row | (byte == b'.')) {
            return Err(Fault::unexpected(&line[at..]));
        }
        if is_live & ((x | y) >= 8) {
            return Err(Cause::Expected("no live cell outside the 8x8 leaf").at(&line[at..]));
        }
        cells |= u64::from(is_live) << ((8 * y + x) % 64);
        (x, y) = ((x + 1) * usize::from(!ends_row), y + usize::from(ends_row));
    }
    Ok(cells)
}

/// A branch's level and children.
fn five_numbers(line: &[u8]) -> Parsed<'_, [u64; 5]> {
    let mut words = words(line);
    let five = [(); 5].map(|()| words.next().filter(|word| word[0].is_ascii_digit()));
    let ([Some(level), Some(nw), Some(ne), Some(sw), Some(se)], None) = (five, words.next()) else {
        return Err(Cause::Expected("five numbers: a level and four nodes").at(end_of(line)));
    };
    let node = |word| integer(word, Limit::NodeNumber);
    Ok([integer(level, Limit::Depth)?, node(nw)?, node(ne)?, node(sw)?, node(se)?])
}

/// A node's five numbers, read quickly if they are as programs write them: short, and one space apart.
fn plain_numbers(line: &[u8]) -> Option<[u64; 5]> {
    let mut padded = [b' '; 64];
    padded.get_mut(..line.len())?.copy_from_slice(line);
    let mut numbers = [0; 5];
    let mut at = 0;
    for number in &mut numbers {
        let digits;
        (*number, digits) = short_number(*padded[at..].first_chunk()?)?;
        at += digits + 1;
    }
    (at == line.len() + 1).then_some(numbers)
}

impl Reader {
    fn directive<'a>(&mut self, line: &'a [u8], file: &'a [u8]) -> Parsed<'a, ()> {
        if let Some(frame) = line.strip_prefix(b"#FRAME ") {
            let node = words(frame).nth(1).unwrap_or(end_of(line));
            self.last_frame = Some(integer(node, Limit::NodeNumber)?);
        }
        match setting_or_directive(line) {
            _ if line.starts_with(b"#FRAME") => self.header.warn(Warning::Timeline),
            Some((Some(b'R' | b'r'), rule)) => self.set_rule(rule, file)?,
            Some((Some(b'G'), generation)) => self.header.set_generation(generation)?,
            Some((Some(b'N'), name)) => self.header.add_name(name),
            Some((Some(b'O'), author)) => self.header.add_author(author),
            Some((None | Some(b'C' | b'D'), text)) => self.header.add_labelled_comment(text),
            _ => self.header.add_comment(&line[1..]),
        }
        Ok(())
    }

    fn set_rule<'a>(&mut self, rule: &'a [u8], file: &'a [u8]) -> Parsed<'a, ()> {
        let had_two_states = self.header.has_two_states();
        self.header.set_rule_in(rule, file)?;
        let is_in_time = self.nodes.is_empty() || (had_two_states && self.header.has_two_states());
        if is_in_time { Ok(()) } else { Err(Cause::Expected("the rule before the nodes").at(rule)) }
    }

    fn node<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, ()> {
        let (level, mut content) = match line[0] {
            b'0'..=b'9' => self.branch(line)?,
            _ if self.header.has_two_states() => (LEAF_LEVEL, leaf(line)?),
            _ => (LEAF_LEVEL, blocks::enlarged_leaf(&mut self.forest, leaf(line)?, 1).into()),
        };
        if level == LEAF_LEVEL && self.header.has_two_states() {
            content = self.forest.add_leaf(content).into();
        }
        self.nodes.push(NodeLine { level, content, used: false });
        Ok(())
    }

    /// `None` for an empty pattern.
    fn root(&self) -> Result<Option<NodeLine>, Cause> {
        match (self.last_frame, self.nodes.split_last()) {
            (Some(0), _) | (None, None) => Ok(None),
            (Some(number), _) => {
                let node = usize::try_from(number - 1).ok().and_then(|index| self.nodes.get(index));
                node.map(|&node| Some(node)).ok_or(Cause::ForwardReference(number))
            }
            (None, Some((&last, others))) if others.iter().all(|node| node.used) => Ok(Some(last)),
            (None, Some(_)) => Err(Cause::CutShort("its last node leaves others unused")),
        }
    }

    fn branch<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, (u32, u64)> {
        let [level, numbers @ ..] = plain_numbers(line).map_or_else(|| five_numbers(line), Ok)?;
        let level = match level {
            0 => return Err(Cause::Expected("a level of 1 or more").at(line)),
            level if level > u64::from(limits::DEPTH) => {
                return Err(Cause::TooLarge(Limit::Depth).at(line));
            }
            level => level as u32,
        };
        let mut children = [0; 4];
        for (index, (child, number)) in children.iter_mut().zip(numbers).enumerate() {
            let word = || words(line).nth(index + 1).unwrap_or(line);
            *child = self.child(number, level - 1).map_err(|cause| cause.at(word()))?;
        }
        if level == 1 && !self.header.has_two_states() {
            let leaf = blocks::leaf_of_states(children.map(|state| state as u8));
            return Ok((level, self.forest.add_leaf(leaf).into()));
        }
        if level <= LEAF_LEVEL && self.header.has_two_states() {
            let [nw, ne, sw, se] = children;
            let half = 1 << (level - 1);
            return Ok((level, nw | ne << half | sw << (8 * half) | se << (9 * half)));
        }
        let children = children.map(|id| id as NodeId);
        Ok((level, self.forest.add_branch(children).into()))
    }

    /// The content of the node that `number` refers to. At level 0 it is a cell's state.
    fn child(&mut self, number: u64, expected: u32) -> Result<u64, Cause> {
        if expected == 0 {
            return self.header.state(number).map(u64::from);
        }
        let Some(index) = number.checked_sub(1) else { return Ok(0) };
        let node = usize::try_from(index).ok().and_then(|index| self.nodes.get_mut(index));
        let node = node.ok_or(Cause::ForwardReference(number))?;
        node.used = true;
        match node.level {
            level if level == expected => Ok(node.content),
            found => Err(Cause::WrongLevel { found, expected }),
        }
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    writeln!(out, "[M2] (life-sparse {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.universe())?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    out.metadata(pattern.metadata(), ["#C Name: ", "#C Author: ", "#C "])?;
    let states = centred_states(pattern);
    let Some(bounds) = states.cells().bounds() else { return out.definition(pattern) };
    let holds_all = |&level: &u32| {
        let corner = root_corner(level);
        let side = BigInt::from(1) << level;
        (0..2).all(|i| corner[i] <= bounds.first()[i] && bounds.last()[i] < &corner[i] + &side)
    };
    // Golly 3.3 loses a root that is a lone leaf.
    let level = (LEAF_LEVEL + 1..=limits::DEPTH).find(holds_all);
    let level = level.ok_or_else(|| out.too_large(Limit::Depth))?;
    // Golly wants 2x2 nodes under any rule but those of its two-state algorithms.
    let scale = if pattern.rule().binary().is_some() { 0 } else { BLOCK_LEVEL };
    let cells = if scale == 0 { states.cells().clone() } else { states.blocks() };
    let corner = root_corner(level).map(|at| at << scale);
    let level = level + scale;
    let mut forest = Forest::new();
    let nodes = cells.tree().nodes_in_use();
    if nodes > limits::NODES {
        return Err(out.too_large(Limit::Text));
    }
    let [for_each, besides] = limits::ALIGNING;
    let root = forest.window_within(&cells, &corner, level, for_each * nodes + besides);
    let root = root.ok_or_else(|| out.too_large(Limit::Aligning))?;
    Writer { forest: &forest, out, scale, numbers: Vec::new(), written: 0 }.node(root, level)?;
    out.definition(pattern)
}

struct Writer<'a, 's> {
    forest: &'a Forest,
    out: &'a mut Output<'s>,
    /// The levels by which the tree is larger than the cells.
    scale: u32,
    /// For each node id, its number in the file, or 0 until it is written.
    numbers: Vec<u32>,
    written: u32,
}

impl Writer<'_, '_> {
    fn node(&mut self, id: NodeId, level: u32) -> Result<u32, WriteError> {
        self.numbers.resize(self.numbers.len().max(id as usize + 1), 0);
        if id == EMPTY || self.numbers[id as usize] != 0 {
            return Ok(self.numbers[id as usize]);
        }
        if level > LEAF_LEVEL {
            let mut numbers = self.forest.children(id);
            for child in &mut numbers {
                *child = self.node(*child, level - 1)?;
            }
            self.numbered_line(level - self.scale, numbers)?;
        } else if self.scale > 0 {
            self.numbered_line(1, blocks::states_of_leaf(self.forest.leaf(id)).map(u32::from))?;
        } else {
            self.leaf(self.forest.leaf(id))?;
        }
        self.written += 1;
        self.numbers[id as usize] = self.written;
        Ok(self.written)
    }

    fn numbered_line(&mut self, level: u32, numbers: [u32; 4]) -> Result<(), WriteError> {
        self.out.number(level.into());
        for number in numbers {
            self.out.push(" ")?;
            self.out.number(number.into());
        }
        self.out.push("\n")
    }

    fn leaf(&mut self, cells: u64) -> Result<(), WriteError> {
        let mut line = String::new();
        for row in &cells.to_le_bytes()[..8 - cells.leading_zeros() as usize / 8] {
            line.extend(
                (0..8 - row.leading_zeros()).map(|x| if row >> x & 1 == 1 { '*' } else { '.' }),
            );
            line.push('$');
        }
        writeln!(self.out, "{line}")
    }
}
