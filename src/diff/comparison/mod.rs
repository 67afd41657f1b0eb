//! Comparing two patterns that may have come from files of different formats.

mod report;
mod setting;

use serde::Serialize;

use super::alignment::Alignment;
use super::{Diff, Relation};
use crate::cells::CellSet;
use crate::format::{Document, Format};
use crate::geometry::{Bounds, Coordinate, Symmetry};
use crate::pattern::Pattern;
use crate::pattern::topology::Topology;
use crate::text::json::{self, Exact};
use crate::text::sanitize;
use setting::Setting;

pub use report::Report;

/// One of the two patterns of a [`Comparison`].
#[derive(Clone, Copy, Debug)]
pub struct Side<'a> {
    name: &'a str,
    pattern: &'a Pattern,
    /// `None` if it never was a file, and so has lost nothing.
    format: Option<Format>,
    /// Whether its rule, and its grid, are to be compared.
    has_rule: bool,
    has_grid: bool,
}

impl<'a> Side<'a> {
    /// A pattern, and what the report should call it.
    pub fn new(name: &'a str, pattern: &'a Pattern) -> Self {
        Self { name, pattern, format: None, has_rule: true, has_grid: true }
    }

    /// All that was read from a file. One that names no rule or grid means Life on the plane.
    pub fn of_file(name: &'a str, file: &'a Document) -> Self {
        Self::new(name, &file.pattern).read_as(file.format)
    }

    /// A file that says what the result of a run should be. Only what it states is compared.
    pub fn expected(name: &'a str, file: &'a Document) -> Self {
        let states_plane = file.states_rule && file.format.keeps_generation();
        Self {
            has_rule: file.states_rule,
            has_grid: states_plane || !file.pattern.topology().is_plane(),
            ..Self::new(name, &file.pattern).read_as(file.format)
        }
    }

    /// Says which format it was read from. If that has no positions, only shapes are compared.
    ///
    /// ```
    /// use life_sparse::analysis::{Comparison, Side};
    /// use life_sparse::format;
    ///
    /// let (old, new) = (format::read("OOO")?, format::read("#CXRLE Pos=7,7\n3o!")?);
    /// let old = Side::new("a.cells", &old.pattern).read_as(old.format);
    /// let new = Side::new("b.rle", &new.pattern).read_as(new.format);
    /// assert!(Comparison::new(old, new).is_equal());
    /// # Ok::<(), format::ReadError>(())
    /// ```
    #[must_use]
    pub fn read_as(self, format: Format) -> Self {
        Self { format: Some(format), ..self }
    }
}

/// How two patterns differ in cells, rule and grid: all that `life-sparse diff` says.
///
/// ```
/// use life_sparse::analysis::{Comparison, Side};
///
/// let (old, new) = ("2o$o!".parse()?, "2o$2o!".parse()?);
/// let comparison = Comparison::new(Side::new("old.rle", &old), Side::new("new.rle", &new));
/// print!("{}", comparison.report());
/// assert!(comparison.report().to_string().starts_with("different: 1 born, 0 died"));
/// assert!(comparison.to_json().starts_with(r#"{"equal":false,"born":1,"died":0,"moved":null"#));
/// assert_eq!(comparison.diff().born().population(), 1);
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
#[derive(Clone, Debug)]
pub struct Comparison {
    diff: Diff,
    relation: Relation,
    moved: Option<(Coordinate, Coordinate)>,
    alignment: Option<Alignment>,
    /// The grid that both are on; otherwise the plane.
    topology: Topology,
    names: [String; 2],
    /// Whether cells are best named by row and column.
    is_board: bool,
    setting: Setting,
}

impl Comparison {
    /// Compares two patterns.
    pub fn new(old: Side, new: Side) -> Self {
        Self::compare(old, new, false)
    }

    /// Compares two patterns with their bounding boxes lined up.
    ///
    /// ```
    /// use life_sparse::analysis::{Comparison, Side};
    ///
    /// let (old, new) = ("3o!".parse()?, "2$b3o!".parse()?);
    /// let comparison = Comparison::ignoring_position(Side::new("a", &old), Side::new("b", &new));
    /// assert!(comparison.is_equal());
    /// assert_eq!(comparison.moved(), Some((1.into(), 2.into())));
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn ignoring_position(old: Side, new: Side) -> Self {
        Self::compare(old, new, true)
    }

    fn compare(old: Side, new: Side, ignores_position: bool) -> Self {
        let setting = Setting::compare(old, new);
        let (before, after) = (old.pattern.cells(), new.pattern.cells());
        let lined_up = match before.bounds() {
            Some(onto) if ignores_position || !setting.has_positions => {
                new.pattern.states().placed_at(onto.x, onto.y)
            }
            _ => new.pattern.states().clone(),
        };
        let diff = Diff::of_states(old.pattern.states(), &lined_up);
        let relation = diff.relation();
        let has_same_shape = matches!(relation, Relation::Identical | Relation::Moved(..));
        let moved = (before.bounds().zip(after.bounds()))
            .filter(|(then, now)| setting.has_positions && has_same_shape && then != now)
            .map(|(then, now)| (now.x - then.x, now.y - then.y));
        let is_board = !ignores_position
            && !diff.has_states()
            && [old.format, new.format].contains(&Some(Format::Board));
        let alignment = match &relation {
            Relation::Moved(dx, dy) => Some(Alignment::at((dx.clone(), dy.clone()), &diff)),
            Relation::Different => diff.alignment(),
            _ => None,
        };
        // The offset is given between the patterns as they came, not as they were lined up.
        let shift = (lined_up.cells().bounds().zip(after.bounds()))
            .map_or_else(Default::default, |(lined_up, now)| {
                (now.x - lined_up.x, now.y - lined_up.y)
            });
        let grid = old.pattern.topology();
        let names =
            if old.name == new.name { ["the first", "the second"] } else { [old.name, new.name] };
        Self {
            diff,
            relation,
            moved,
            alignment: alignment.map(|alignment| alignment.further(shift)),
            topology: if grid == new.pattern.topology() { *grid } else { Topology::PLANE },
            names: names.map(sanitize),
            is_board,
            setting,
        }
    }

    /// Whether cells, rule and grid are all the same, so far as they could be compared.
    pub fn is_equal(&self) -> bool {
        self.relation == Relation::Identical && self.setting.differences.is_empty()
    }

    /// The cells that were compared.
    pub fn diff(&self) -> &Diff {
        &self.diff
    }

    /// How far right and down the shape moved, if it is the same, even where position is ignored.
    pub fn moved(&self) -> Option<(Coordinate, Coordinate)> {
        self.moved.clone()
    }

    /// A move of the first pattern that leaves far fewer changes, or none. See [`Diff::alignment`].
    pub fn alignment(&self) -> Option<&Alignment> {
        self.alignment.as_ref()
    }

    /// How the shape was rotated or reflected, if that and a move are the only changes to its cells.
    pub fn turned(&self) -> Option<Symmetry> {
        match self.relation {
            Relation::Turned(symmetry) => Some(symmetry),
            _ => None,
        }
    }

    /// The verdict and the regions that differ, for printing.
    pub fn report(&self) -> Report<'_> {
        Report::new(self)
    }

    /// A summary as one line of JSON.
    pub fn to_json(&self) -> String {
        json::line(&self.summary())
    }

    pub(crate) fn summary(&self) -> impl Serialize + use<> {
        #[derive(Serialize)]
        struct Summary {
            equal: bool,
            born: Exact,
            died: Exact,
            moved: Option<[Exact; 2]>,
            turned: Option<&'static str>,
            aligned: Option<Aligned>,
            #[serde(skip_serializing_if = "Option::is_none")]
            changed: Option<Exact>,
        }
        #[derive(Serialize)]
        struct Aligned {
            offset: [Exact; 2],
            born: Exact,
            died: Exact,
        }
        Summary {
            equal: self.is_equal(),
            born: Exact::of(self.diff.born().population()),
            died: Exact::of(self.diff.died().population()),
            moved: self.moved.as_ref().map(Exact::pair),
            turned: self.turned().map(Symmetry::name),
            changed: self.diff.has_states().then(|| Exact::of(self.diff.changed().population())),
            aligned: self.alignment.as_ref().map(|alignment| Aligned {
                offset: Exact::pair(&alignment.offset()),
                born: Exact::of(alignment.diff().born().population()),
                died: Exact::of(alignment.diff().died().population()),
            }),
        }
    }

    /// The alignment of an edited pattern. A board's cells are never shown moved.
    fn shown_alignment(&self) -> Option<&Alignment> {
        self.alignment.as_ref().filter(|_| self.relation == Relation::Different && !self.is_board)
    }

    /// The smallest rectangle round all the cells that a picture of it shows, if there are any.
    pub fn bounds(&self) -> Option<Bounds> {
        let (diff, _) = self.shown();
        CellSet::bounds_of_all([diff.before(), diff.after()])
    }

    /// The difference to draw, and the grid to draw it on.
    pub(crate) fn shown(&self) -> (&Diff, &Topology) {
        match self.shown_alignment() {
            Some(alignment) => (alignment.diff(), &Topology::PLANE),
            None => (&self.diff, &self.topology),
        }
    }
}
