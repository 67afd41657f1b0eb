//! The patterns that can be opened by name.

use life_sparse::render::{Canvas, Style};
use life_sparse::{Pattern, bundled, names};
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::frame::theme;
use crate::{Result, Session};

/// One pattern of the catalogue.
#[derive(Serialize, Tsify)]
pub struct Entry {
    /// What opens it.
    name: &'static str,
    title: String,
    description: String,
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    png: Vec<u8>,
}

/// The bundled patterns, and then the other objects that have names.
#[derive(Serialize, Tsify)]
pub struct Catalogue(Vec<Entry>);

#[wasm_bindgen]
impl Session {
    /// Lists them, each with a picture.
    pub fn catalogue(&self, is_dark: bool) -> Result<Ts<Catalogue>> {
        let style = Style::default().cell_size(1).theme(theme(is_dark));
        let png = |pattern: &Pattern| -> Result<Vec<u8>> {
            let canvas = Canvas::new(pattern.cells().bounds(), pattern.topology(), &style)?;
            Ok(canvas.in_colours_of(pattern.rule()).draw_states(pattern.states()).png()?)
        };
        let mut entries = Vec::new();
        let mut shapes = Vec::new();
        for file in bundled::all() {
            let pattern = file.pattern();
            let title = pattern.metadata().name.clone().unwrap_or_else(|| file.name().into());
            let description = pattern.metadata().comments.join(" ");
            entries.push(Entry { name: file.name(), title, description, png: png(&pattern)? });
            shapes.push(pattern.cells().fingerprint());
        }
        for object in names::all() {
            let pattern = object.pattern();
            if !shapes.contains(&pattern.cells().fingerprint()) {
                let (name, description) = (object.name, object.description());
                entries.push(Entry { name, title: name.into(), description, png: png(&pattern)? });
            }
        }
        Ok(Catalogue(entries).into_ts()?)
    }
}
