//! What a file says besides its cells.

use num_bigint::BigInt;

use super::error::{Cause, Parsed, ReadError};
use super::limits::{self, Limit};
use super::text::integer;
use super::{Document, Format, LivePattern, Warning};
use crate::cells::{CellSet, LiveSet};
use crate::geometry::{BigPoint, Count};
use crate::pattern::rule::Rule;
use crate::pattern::topology::Topology;
use crate::pattern::universe::{ParseUniverseError, Universe};
use crate::pattern::{Metadata, Pattern};
use crate::text::printable;

/// In History and Super rules, a cell of this state kills its neighbours.
const BOUNDARY_STATE: u64 = 6;

#[derive(Default)]
pub(super) struct Header {
    rule: Option<Rule>,
    /// The highest state of a History or Super rule.
    last_state: Option<u64>,
    /// The bit of a state that makes a cell count as live. All but the lowest are marks.
    pub(super) live_bit: u32,
    highest_state_seen: u64,
    pub(super) topology: Topology,
    /// How far the cells must move from where the reader put them.
    pub(super) offset: BigPoint,
    generation: Count,
    metadata: Metadata,
    pub(super) warnings: Vec<Warning>,
    unread: Option<&'static str>,
}

impl Header {
    /// Takes a rule with its optional grid suffix. Such a file counts from the grid's centre.
    pub(super) fn set_rule<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let text = text.trim_ascii();
        let grid = &text[memchr::memchr(b':', text).map_or(0, |colon| colon + 1)..];
        let (universe, last_state) = Universe::parse_with_states(&String::from_utf8_lossy(text))
            .map_err(|error| match error {
                ParseUniverseError::Rule(error) => Cause::Rule(error).at(text),
                ParseUniverseError::Grid(error) => Cause::Grid(error).at(grid),
            })?;
        self.rule = Some(*universe.rule());
        self.topology = *universe.topology();
        self.last_state = Some(last_state).filter(|&state| state > 1);
        if !self.has_two_states() {
            self.warn(Warning::StatesDropped);
        }
        self.offset = self.topology.file_origin().map(BigInt::from);
        Ok(())
    }

    /// Takes a rule that is stated beside the cells. No cell moves, and walls stay unless it names
    /// another grid.
    pub(super) fn add_rule<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let earlier = self.rule;
        let walls = self.topology;
        let offset = self.offset.clone();
        self.set_rule(text)?;
        self.offset = offset;
        if self.topology.is_plane() {
            self.topology = walls;
        }
        if earlier.is_some() && earlier != self.rule {
            return Err(Cause::Expected("one rule, but this is a second").at(text));
        }
        Ok(())
    }

    pub(super) fn has_rule(&self) -> bool {
        self.rule.is_some()
    }

    pub(super) fn set_generation<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let text = text.trim_ascii();
        if text.starts_with(b"-") {
            return Err(Cause::Expected("a generation of 0 or more").at(text));
        }
        self.generation = Count(integer(text, Limit::Generation)?);
        if self.generation.is_past_generation_limit() {
            return Err(Cause::TooLarge(Limit::Generation).at(text));
        }
        Ok(())
    }

    pub(super) fn has_generation(&self) -> bool {
        !self.generation.is_zero()
    }

    pub(super) fn has_two_states(&self) -> bool {
        self.last_state.is_none()
    }

    /// Whether a numbered state counts as live.
    pub(super) fn is_live(&mut self, state: u64) -> Result<bool, Cause> {
        if state > self.last_state.unwrap_or(1) {
            return Err(Cause::StateOutOfRange(state));
        }
        if state == BOUNDARY_STATE {
            return Err(Cause::BoundaryState);
        }
        self.highest_state_seen = self.highest_state_seen.max(state);
        Ok(state >> self.live_bit & 1 == 1)
    }

    /// How many bits the states that were seen take.
    pub(super) fn state_bits(&self) -> u32 {
        u64::BITS - self.highest_state_seen.leading_zeros()
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        self.leave_unread(warning.subject());
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    /// Warns of the first such line only.
    pub(super) fn note_second_pattern(&mut self, line: usize) {
        if !self.warnings.iter().any(|warning| matches!(warning, Warning::SecondPattern(_))) {
            self.warn(Warning::SecondPattern(line));
        }
    }

    /// Makes the warnings true of a file that has this many more lines above.
    pub(super) fn move_down(&mut self, lines: usize) {
        for warning in &mut self.warnings {
            if let Warning::SecondPattern(line) = warning {
                *line += lines;
            }
        }
    }

    /// Records that the file holds something that the pattern will not.
    pub(super) fn leave_unread(&mut self, what: &'static str) {
        self.unread.get_or_insert(what);
    }

    fn kept(&mut self, text: &[u8]) -> String {
        let kept = printable(text);
        if kept.as_bytes() != text {
            self.leave_unread("control characters");
        }
        kept
    }

    pub(super) fn has_room_for_comment(&self) -> bool {
        self.metadata.comments.len() < limits::COMMENTS
    }

    pub(super) fn add_comment(&mut self, text: &[u8]) {
        // One over the limit is kept, to be refused at the end.
        if self.metadata.comments.len() <= limits::COMMENTS {
            let comment = self.kept(text.trim_ascii_end());
            self.metadata.comments.push(comment);
        }
    }

    fn check_comments(&self) -> Result<(), Cause> {
        let fits = self.metadata.comments.len() <= limits::COMMENTS;
        if fits { Ok(()) } else { Err(Cause::TooLarge(Limit::Comments)) }
    }

    /// Sets the name; a second one is kept as a comment.
    pub(super) fn add_name(&mut self, text: &[u8]) {
        match self.metadata.name {
            None => self.metadata.name = Some(self.kept(text.trim_ascii())),
            Some(_) => self.add_comment(text),
        }
    }

    /// Sets the author; a second one is kept as a comment.
    pub(super) fn add_author(&mut self, text: &[u8]) {
        match self.metadata.author {
            None => self.metadata.author = Some(self.kept(text.trim_ascii())),
            Some(_) => self.add_comment(text),
        }
    }

    /// Takes a comment from a format that writes `Name:` and `Author:` among its comments.
    pub(super) fn add_labelled_comment(&mut self, text: &[u8]) {
        match (text.strip_prefix(b"Name:"), text.strip_prefix(b"Author:")) {
            (Some(name), _) if self.metadata.name.is_none() => self.add_name(name),
            (_, Some(author)) if self.metadata.author.is_none() => self.add_author(author),
            _ => self.add_comment(text),
        }
    }

    pub(super) fn into_document(
        self,
        cells: CellSet,
        format: Format,
    ) -> Result<Document, ReadError> {
        self.check_comments()?;
        let cells = cells.shifted(self.offset);
        if cells.bounds().is_some_and(|bounds| !bounds.fits_bits(limits::COORDINATE_BITS)) {
            return Err(Cause::TooLarge(Limit::Coordinate).into());
        }
        let outside = self.topology.count_outside(&cells);
        if !outside.is_zero() {
            return Err(Cause::OutsideGrid(outside).into());
        }
        let pattern = Pattern::new(cells)
            .with_rule(self.rule.unwrap_or_default())
            .with_topology(self.topology)
            .with_generation(self.generation)
            .with_metadata(self.metadata);
        let Self { warnings, unread, rule, .. } = self;
        Ok(Document { format, warnings, unread, states_rule: rule.is_some(), ..pattern.into() })
    }

    pub(super) fn into_live_pattern(self, cells: &LiveSet) -> Result<LivePattern, ReadError> {
        self.check_comments()?;
        let [dx, dy] = self.offset.each_ref().map(|by| i64::try_from(by).ok());
        let cells: Option<LiveSet> = cells.unordered().map(|cell| cell.offset(dx?, dy?)).collect();
        let cells = cells.ok_or(Cause::TooLarge(Limit::Point))?;
        let Self { rule, topology, generation, metadata, warnings, .. } = self;
        let outside = cells.unordered().filter(|&cell| !topology.contains(cell)).count();
        if outside > 0 {
            return Err(Cause::OutsideGrid((outside as u64).into()).into());
        }
        let rule = rule.unwrap_or_default();
        Ok(LivePattern { cells, rule, topology, generation, metadata, warnings })
    }
}
