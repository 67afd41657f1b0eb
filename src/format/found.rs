//! What a parser found, before its cells are made into a tree.

use super::error::{Parsed, ReadError};
use super::header::Header;
use super::{Document, Format};
use crate::cells::{CellSet, CellSetBuilder};

pub(super) struct Found {
    pub(super) format: Format,
    pub(super) header: Header,
    pub(super) cells: CellSetBuilder,
    /// In place of `cells`, for macrocell, which is a tree already.
    pub(super) tree: Option<CellSet>,
    /// See [`Document::marks`]. These are placed as the cells are.
    pub(super) marks: Vec<CellSet>,
}

impl Found {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            header: Default::default(),
            cells: Default::default(),
            tree: Default::default(),
            marks: Default::default(),
        }
    }

    /// What `read` makes of a text in `format`.
    pub(super) fn by<'a>(
        format: Format,
        read: impl FnOnce(&mut CellSetBuilder) -> Parsed<'a, Header>,
    ) -> Parsed<'a, Self> {
        let mut found = Self::new(format);
        found.header = read(&mut found.cells)?;
        Ok(found)
    }

    /// For a format with states. `read` is given a bit, and takes the cells whose state has it.
    pub(super) fn with_marks<'a>(read: impl Fn(u32) -> Parsed<'a, Self>) -> Parsed<'a, Self> {
        let mut found = read(0)?;
        for bit in 1..found.header.state_bits() {
            found.marks.push(read(bit)?.take_cells());
        }
        Ok(found)
    }

    fn take_cells(&mut self) -> CellSet {
        self.tree.take().unwrap_or_else(|| std::mem::take(&mut self.cells).finish())
    }

    pub(super) fn into_document(mut self) -> Result<Document, ReadError> {
        let cells = self.take_cells();
        let [x, y] = cells.bounds().map(|bounds| [bounds.x, bounds.y]).unwrap_or_default();
        let marks = self.marks.iter().map(|marks| marks.translated(-&x, -&y)).collect();
        let document = self.header.into_document(cells, self.format)?;
        Ok(Document { marks, ..document })
    }
}
