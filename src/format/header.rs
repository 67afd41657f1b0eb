//! What a file says besides its cells.

use num_bigint::BigInt;

use super::error::{Cause, Parsed, ReadError};
use super::limits::{COMMENT_LIMIT, COORDINATE_LIMIT, GENERATION_LIMIT, POINT_LIMIT};
use super::printable::printable;
use super::text::integer;
use super::{Document, Format, LivePattern, Warning, limits};
use crate::cells::{CellSet, LiveSet};
use crate::geometry::{BigPoint, Count};
use crate::pattern::{Metadata, Pattern};
use crate::rule::Rule;
use crate::topology::Topology;
use crate::universe::{ParseUniverseError, Universe};

#[derive(Default)]
pub(super) struct Header {
    rule: Rule,
    /// The highest state of a History or Super rule.
    last_state: Option<u64>,
    pub(super) topology: Topology,
    /// How far the cells must move from where the reader put them.
    pub(super) offset: BigPoint,
    generation: Count,
    metadata: Metadata,
    warnings: Vec<Warning>,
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
        (self.rule, self.topology) = (*universe.rule(), *universe.topology());
        self.last_state = Some(last_state).filter(|&state| state > 1);
        if !self.has_two_states() {
            self.warn(Warning::StatesDropped);
        }
        self.offset = self.topology.file_origin().map(BigInt::from);
        Ok(())
    }

    pub(super) fn set_generation<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let text = text.trim_ascii();
        if text.starts_with(b"-") {
            return Err(Cause::Expected("a generation of 0 or more").at(text));
        }
        self.generation = Count(integer(text, GENERATION_LIMIT)?);
        match self.generation.is_past_generation_limit() {
            true => Err(Cause::TooLarge(GENERATION_LIMIT).at(text)),
            false => Ok(()),
        }
    }

    pub(super) fn has_two_states(&self) -> bool {
        self.last_state.is_none()
    }

    /// Whether a numbered state counts as live.
    pub(super) fn is_live(&mut self, state: u64) -> Result<bool, Cause> {
        if state > self.last_state.unwrap_or(1) {
            return Err(Cause::StateOutOfRange(state));
        }
        if state == 6 {
            self.warn(Warning::BoundaryState);
        }
        Ok(state % 2 == 1)
    }

    pub(super) fn warn(&mut self, warning: Warning) {
        if !self.warnings.contains(&warning) {
            self.warnings.push(warning);
        }
    }

    pub(super) fn add_comment(&mut self, text: &[u8]) {
        // One over the limit is kept, to be refused at the end.
        if self.metadata.comments.len() <= limits::COMMENTS {
            self.metadata.comments.push(printable(text.trim_ascii_end()));
        }
    }

    fn check_comments(&self) -> Result<(), Cause> {
        let fits = self.metadata.comments.len() <= limits::COMMENTS;
        if fits { Ok(()) } else { Err(Cause::TooLarge(COMMENT_LIMIT)) }
    }

    pub(super) fn has_generation(&self) -> bool {
        !self.generation.is_zero()
    }

    pub(super) fn warnings(&mut self) -> &mut Vec<Warning> {
        &mut self.warnings
    }

    /// Sets the name; a second one is kept as a comment.
    pub(super) fn add_name(&mut self, text: &[u8]) {
        match self.metadata.name {
            None => self.metadata.name = Some(printable(text.trim_ascii())),
            Some(_) => self.add_comment(text),
        }
    }

    /// Sets the author; a second one is kept as a comment.
    pub(super) fn add_author(&mut self, text: &[u8]) {
        match self.metadata.author {
            None => self.metadata.author = Some(printable(text.trim_ascii())),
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
        mut self,
        cells: CellSet,
        format: Format,
    ) -> Result<Document, ReadError> {
        self.check_comments()?;
        let cells = cells.shifted(self.offset);
        if cells.bounds().is_some_and(|bounds| !bounds.fits_bits(limits::COORDINATE_BITS)) {
            return Err(Cause::TooLarge(COORDINATE_LIMIT).into());
        }
        let pattern = Pattern::new(cells.clone())
            .with_rule(self.rule)
            .with_topology(self.topology)
            .with_generation(self.generation)
            .with_metadata(self.metadata);
        if pattern.cells().bounds() != cells.bounds() {
            let lost = cells.population().saturating_sub(&pattern.cells().population());
            self.warnings.push(Warning::Clipped(lost));
        }
        Ok(Document { pattern, format, warnings: self.warnings })
    }

    pub(super) fn into_live_pattern(self, cells: &LiveSet) -> Result<LivePattern, ReadError> {
        self.check_comments()?;
        let [dx, dy] = self.offset.each_ref().map(|by| i64::try_from(by).ok());
        let cells: Option<LiveSet> = cells.unordered().map(|cell| cell.offset(dx?, dy?)).collect();
        let cells = cells.ok_or(Cause::TooLarge(POINT_LIMIT))?;
        let Self { rule, topology, generation, metadata, warnings, .. } = self;
        Ok(LivePattern { cells, rule, topology, generation, metadata, warnings })
    }
}
