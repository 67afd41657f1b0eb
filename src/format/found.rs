//! What a parser found, before its cells are made into a tree.

use super::error::{Parsed, ReadError};
use super::header::Header;
use super::{Document, Format};
use crate::cells::{CellSetBuilder, States};

pub(super) struct Found {
    pub(super) format: Format,
    pub(super) header: Header,
    pub(super) cells: CellSetBuilder,
    /// In place of `cells`, for macrocell, which is a tree already.
    pub(super) tree: Option<States>,
}

impl Found {
    pub(super) fn new(format: Format) -> Self {
        Self {
            format,
            header: Default::default(),
            cells: Default::default(),
            tree: Default::default(),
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

    pub(super) fn into_document(self) -> Result<Document, ReadError> {
        let states = self.tree.unwrap_or_else(|| self.cells.finish().into());
        self.header.into_document(states, self.format)
    }
}
