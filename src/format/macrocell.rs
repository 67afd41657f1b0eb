//! Golly's macrocell format: a quadtree, one distinct node a line. It is never expanded into cells.

use num_bigint::BigInt;

use super::error::{Cause, Fault, Parsed, Warning};
use super::header::Header;
use super::output::{Output, centred_cells};
use super::text::{directive, end_of, filled_lines, whole_number, words};
use super::{WriteError, limits};
use crate::cells::{CellSet, EMPTY, Forest, LEAF_LEVEL, NodeId};
use crate::geometry::BigPoint;
use crate::pattern::Pattern;

/// The top left cell of a root of `level`. Golly's y is off centre by one.
fn root_corner(level: u32) -> BigPoint {
    let half = BigInt::from(1) << (level - 1);
    [-&half, 1 - half]
}

/// What one line of the file defines.
#[derive(Clone, Copy)]
struct NodeLine {
    level: u32,
    /// Up to the level of a leaf, the cells, placed as in a leaf; above it, the node's id.
    content: u64,
    used: bool,
}

struct Reader {
    header: Header,
    forest: Forest,
    nodes: Vec<NodeLine>,
}

pub(super) fn read(text: &[u8]) -> Parsed<'_, (Header, CellSet)> {
    // About what real files have, and no more than a small part of the text's own size.
    const BYTES_PER_LINE: usize = 24;
    let forest = Forest::with_capacity(text.len() / BYTES_PER_LINE);
    let mut reader = Reader { header: Header::default(), forest, nodes: Vec::new() };
    for line in filled_lines(text).skip(1) {
        match directive(line) {
            Some((Some(b'R'), rule)) => reader.header.set_rule(rule)?,
            Some((Some(b'G'), generation)) => reader.header.set_generation(generation)?,
            Some((Some(b'C' | b'D'), text)) => reader.header.add_labelled_comment(text),
            Some(_) => {}
            None => {
                let is_branch = line[0].is_ascii_digit();
                let (level, content) =
                    if is_branch { reader.branch(line)? } else { (LEAF_LEVEL, leaf(line)?) };
                reader.nodes.push(NodeLine { level, content, used: false });
            }
        }
    }
    let Some(root) = reader.nodes.pop() else { return Ok((reader.header, CellSet::default())) };
    if reader.nodes.iter().any(|node| !node.used) {
        reader.header.warn(Warning::UnusedNodes);
    }
    let id = reader.id_of(root.level, root.content);
    Ok((
        reader.header,
        reader.forest.finish(id, root.level.max(LEAF_LEVEL), root_corner(root.level)),
    ))
}

fn leaf(line: &[u8]) -> Parsed<'_, u64> {
    let (mut cells, mut x, mut y) = (0, 0usize, 0usize);
    for (at, byte) in line.iter().enumerate() {
        match byte {
            b'$' => (x, y) = (0, y + 1),
            b'.' => x += 1,
            b'*' if x < 8 && y < 8 => (cells, x) = (cells | 1 << (8 * y + x), x + 1),
            b'*' => {
                return Err(Cause::Expected("no live cell outside the 8x8 leaf").at(&line[at..]));
            }
            _ => return Err(Fault::unexpected(&line[at..])),
        }
    }
    Ok(cells)
}

impl Reader {
    fn branch<'a>(&mut self, line: &'a [u8]) -> Parsed<'a, (u32, u64)> {
        const DEPTH: &str = "1024 levels";
        let mut words = words(line);
        let five = [(); 5].map(|()| words.next().filter(|word| word[0].is_ascii_digit()));
        let ([Some(level), Some(nw), Some(ne), Some(sw), Some(se)], None) = (five, words.next())
        else {
            return Err(Cause::Expected("five numbers: a level and four nodes").at(end_of(line)));
        };
        let level = match whole_number(level, DEPTH)? {
            0 => return Err(Cause::Expected("a level of 1 or more").at(line)),
            level if level > limits::DEPTH.into() => return Err(Cause::TooLarge(DEPTH).at(line)),
            level => level as u32,
        };
        let mut children = [0; 4];
        for (child, word) in children.iter_mut().zip([nw, ne, sw, se]) {
            let number = whole_number(word, "64-bit node numbers")?;
            *child = self.child(number, level - 1).map_err(|cause| cause.at(word))?;
        }
        if level <= LEAF_LEVEL {
            let [nw, ne, sw, se] = children;
            let half = 1 << (level - 1);
            return Ok((level, nw | ne << half | sw << (8 * half) | se << (9 * half)));
        }
        let children = children.map(|content| self.id_of(level - 1, content));
        Ok((level, self.forest.add_branch(children).into()))
    }

    /// The content of the node that `number` refers to. At level 0 it is a cell's state.
    fn child(&mut self, number: u64, expected: u32) -> Result<u64, Cause> {
        if expected == 0 {
            return self.header.is_live(number).map(u64::from);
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

    fn id_of(&mut self, level: u32, content: u64) -> NodeId {
        if level <= LEAF_LEVEL { self.forest.add_leaf(content) } else { content as NodeId }
    }
}

pub(super) fn write(pattern: &Pattern, out: &mut Output) -> Result<(), WriteError> {
    writeln!(out, "[M2] (life-sparse {})\n#R {}", env!("CARGO_PKG_VERSION"), pattern.universe())?;
    if !pattern.generation().is_zero() {
        writeln!(out, "#G {}", pattern.generation())?;
    }
    out.metadata(pattern.metadata(), ["#C Name: ", "#C Author: ", "#C "])?;
    let cells = centred_cells(pattern);
    let Some(bounds) = cells.bounds() else { return Ok(()) };
    let holds_all = |&level: &u32| {
        let (corner, side) = (root_corner(level), BigInt::from(1) << level);
        (0..2).all(|i| corner[i] <= bounds.first()[i] && bounds.last()[i] < &corner[i] + &side)
    };
    // Golly 3.3 loses a root that is a lone leaf.
    let level = (LEAF_LEVEL + 1..=limits::DEPTH).find(holds_all);
    let level = level.ok_or_else(|| out.too_large("1024 levels"))?;
    let mut forest = Forest::new();
    let root = forest.window(&cells, &root_corner(level), level);
    Writer { forest: &forest, out, numbers: Vec::new(), written: 0 }.node(root, level).map(drop)
}

struct Writer<'a> {
    forest: &'a Forest,
    out: &'a mut Output,
    /// For each node id, its number in the file, or 0 until it is written.
    numbers: Vec<u32>,
    written: u32,
}

impl Writer<'_> {
    fn node(&mut self, id: NodeId, level: u32) -> Result<u32, WriteError> {
        self.numbers.resize(self.numbers.len().max(id as usize + 1), 0);
        if id == EMPTY || self.numbers[id as usize] != 0 {
            return Ok(self.numbers[id as usize]);
        }
        if level == LEAF_LEVEL {
            self.leaf(self.forest.leaf(id))?;
        } else {
            let mut numbers = self.forest.children(id);
            for child in &mut numbers {
                *child = self.node(*child, level - 1)?;
            }
            let [nw, ne, sw, se] = numbers;
            writeln!(self.out, "{level} {nw} {ne} {sw} {se}")?;
        }
        self.written += 1;
        self.numbers[id as usize] = self.written;
        Ok(self.written)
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
