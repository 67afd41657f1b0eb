//! What a file says besides its cells.

use num_bigint::BigInt;

use super::error::{Cause, Parsed, ReadError};
use super::limits::{self, Limit};
use super::sink::Sink;
use super::text::{integer, lines};
use super::{Document, Format, LivePattern, Warning};
use crate::cells::{LiveSet, Run, States, StatesBuilder};
use crate::geometry::{BigPoint, Count};
use crate::pattern::rule::{ParseRuleError, Rule, RuleFiles, inline_rule};
use crate::pattern::topology::Topology;
use crate::pattern::universe::{ParseUniverseError, Universe};
use crate::pattern::{Metadata, Pattern};
use crate::text::printable;

#[derive(Default)]
pub(super) struct Header {
    rules: RuleFiles,
    rule: Option<Rule>,
    /// The cells in states above 1, and how many they are. Those in state 1 go to a [`Sink`].
    higher_states: Option<Box<StatesBuilder>>,
    higher_cells: u64,
    pub(super) topology: Topology,
    /// How far the cells must move from where the reader put them.
    pub(super) offset: BigPoint,
    generation: Count,
    metadata: Metadata,
    pub(super) warnings: Vec<Warning>,
    unread: Option<&'static str>,
}

impl Header {
    pub(super) fn new(rules: &RuleFiles) -> Self {
        Self { rules: rules.clone(), ..Self::default() }
    }

    /// Takes a rule with its optional grid suffix. Such a file counts from the grid's centre.
    pub(super) fn set_rule<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        self.set_rule_in(text, &[])
    }

    /// As [`set_rule`](Self::set_rule), for a `file` that can end with the rule's definition.
    pub(super) fn set_rule_in<'a>(&mut self, text: &'a [u8], file: &'a [u8]) -> Parsed<'a, ()> {
        let text = text.trim_ascii();
        let grid = &text[memchr::memchr(b':', text).map_or(0, |colon| colon + 1)..];
        let placed = |error| match error {
            ParseUniverseError::Rule(ParseRuleError::File(error)) if error.path.is_none() => {
                let line = lines(file).nth(error.line - 1).unwrap_or(text);
                Cause::Rule(ParseRuleError::File(error)).at(line)
            }
            ParseUniverseError::Rule(error) => Cause::Rule(error).at(text),
            ParseUniverseError::Grid(error) => Cause::Grid(error).at(grid),
        };
        let universe = Universe::parse_in(&String::from_utf8_lossy(text), &self.rules, file)
            .map_err(placed)?;
        if self.higher_cells > 0 && self.rule.as_ref() != Some(universe.rule()) {
            return Err(Cause::Expected("one rule, but this is a second").at(text));
        }
        self.rule = Some(universe.rule().clone());
        self.topology = *universe.topology();
        self.offset = self.topology.file_origin().map(BigInt::from);
        Ok(())
    }

    /// Takes a grid in the notation of a rule's suffix.
    pub(super) fn set_grid(&mut self, suffix: &str) -> Result<(), Cause> {
        self.topology = Universe::grid_for(&self.rule.clone().unwrap_or_default(), suffix)
            .map_err(Cause::Grid)?;
        Ok(())
    }

    /// The start of a file's text, up to its rule's definition if it has that.
    pub(super) fn before_definition<'a>(&self, text: &'a [u8]) -> &'a [u8] {
        let inline = self.rule.as_ref().filter(|rule| rule.inline_definition().is_some());
        let definition = inline.and_then(|rule| inline_rule(text, &rule.to_string()));
        &text[..text.len() - definition.map_or(0, <[u8]>::len)]
    }

    /// Takes a rule that is stated beside the cells. No cell moves, and walls stay unless it names
    /// another grid.
    pub(super) fn add_rule<'a>(&mut self, text: &'a [u8]) -> Parsed<'a, ()> {
        let earlier = self.rule.clone();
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
        self.rule.as_ref().is_none_or(|rule| rule.states() == 2)
    }

    /// A numbered state, if the rule has it.
    pub(super) fn state(&self, number: u64) -> Result<u8, Cause> {
        let states = self.rule.as_ref().map_or(2, Rule::states);
        u8::try_from(number)
            .ok()
            .filter(|&state| usize::from(state) < states)
            .ok_or(Cause::StateOutOfRange(number))
    }

    /// Takes cells in a numbered state. Those in state 1 go to the sink.
    pub(super) fn add_run(
        &mut self,
        run: Run,
        number: u64,
        sink: &mut impl Sink,
    ) -> Result<(), Cause> {
        let state = match number {
            0 => return Ok(()),
            1 => return sink.add(run),
            _ => self.state(number)?,
        };
        self.higher_cells = self.higher_cells.saturating_add(run.length);
        if self.higher_cells > limits::LISTED_CELLS {
            return Err(Cause::TooLarge(Limit::ListedCells));
        }
        if run.start.x.unsigned_abs().max(run.start.y.unsigned_abs())
            >= StatesBuilder::MAX_COORDINATE
        {
            return Err(Cause::TooLarge(Limit::StatePoint));
        }
        self.higher_states.get_or_insert_default().add_run(run, state);
        Ok(())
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
        states: States,
        format: Format,
    ) -> Result<Document, ReadError> {
        self.check_comments()?;
        let states = match self.higher_states {
            Some(higher) => higher.finish().over(&states),
            None => states,
        };
        let states = states.shifted(self.offset);
        let cells = states.cells();
        let states_rule = self.rule.is_some();
        if cells.bounds().is_some_and(|bounds| !bounds.fits_bits(limits::COORDINATE_BITS)) {
            return Err(Cause::TooLarge(Limit::Coordinate).into());
        }
        let outside = self.topology.count_outside(cells);
        if !outside.is_zero() {
            return Err(Cause::OutsideGrid(outside).into());
        }
        let pattern = Pattern::default()
            .with_rule(self.rule.unwrap_or_default())
            .with_states(states)
            .with_topology(self.topology)
            .with_generation(self.generation)
            .with_metadata(self.metadata);
        let Self { warnings, unread, .. } = self;
        Ok(Document { format, warnings, unread, states_rule, ..pattern.into() })
    }

    pub(super) fn into_live_pattern(self, cells: &LiveSet) -> Result<LivePattern, ReadError> {
        self.check_comments()?;
        if !self.has_two_states() {
            return Err(
                Cause::Expected("a rule with two states, since a hash set holds no more").into()
            );
        }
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
