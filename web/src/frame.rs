//! What the page shows.

use life_sparse::Universe;
use life_sparse::render::{Pixels, Theme};
use life_sparse::view::Camera;
use serde::Serialize;
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::files::Place;
use crate::{Finding, Result, Session};

/// The samples that cover the screen, and where they go.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Picture {
    /// Red, green, blue and alpha for each sample, row by row.
    #[serde(with = "serde_bytes")]
    #[tsify(type = "Uint8Array<ArrayBuffer>")]
    rgba: Vec<u8>,
    columns: u16,
    corner: [f64; 2],
    sample_size: f64,
    ground: [u8; 3],
    /// The least and the most by which the view can be magnified.
    zoom_room: [f64; 2],
    /// Its top left and bottom right corners.
    selection: Option<[[f64; 2]; 2]>,
}

/// A picture, and the figures that go with it.
#[derive(Serialize, Tsify)]
#[serde(rename_all = "camelCase")]
pub struct Frame {
    picture: Picture,
    place: Place,
    target: String,
    population: String,
    /// The coordinates of the cell under the pointer.
    pointer: Option<[String; 2]>,
    can_go_back: bool,
    can_undo: bool,
    can_redo: bool,
    is_following: bool,
    has_stamp: bool,
    has_finding: bool,
    /// With its grid.
    rule: String,
}

/// What a pattern's file says, and its rule's colours.
#[derive(Serialize, Tsify)]
pub struct About {
    name: Option<String>,
    author: Option<String>,
    comments: Vec<String>,
    colours: Vec<[u8; 3]>,
}

pub(crate) fn theme(is_dark: bool) -> Theme {
    if is_dark { Theme::Dark } else { Theme::Light }
}

#[wasm_bindgen]
impl Session {
    /// Draws the present generation.
    pub fn frame(&mut self, is_dark: bool) -> Result<Ts<Frame>> {
        let now = self.timeline.now();
        if let Some(bounds) = self.is_following.then(|| now.bounds()).flatten() {
            self.camera.follow(&bounds);
        }
        let [can_undo, can_redo] = self.timeline.can_undo_and_redo();
        let frame = Frame {
            picture: self.picture(theme(is_dark)),
            place: self.place(),
            target: self.timeline.target().to_string(),
            population: now.population().to_string(),
            pointer: self.pointer.map(|pixel| self.camera.cell_at(pixel).map(|at| at.to_string())),
            can_go_back: now.generation() > self.timeline.first_generation(),
            can_undo,
            can_redo,
            is_following: self.is_following,
            has_stamp: self.stamp.is_some(),
            has_finding: self.finding().is_some(),
            rule: Universe::new(now.rule().clone(), *now.topology()).to_string(),
        };
        Ok(frame.into_ts()?)
    }

    /// Describes the pattern.
    pub fn about(&self) -> Result<Ts<About>> {
        let keyframe = self.timeline.keyframe_for(self.timeline.now().generation());
        let metadata = keyframe.metadata().clone();
        let about = About {
            name: metadata.name,
            author: metadata.author,
            comments: metadata.comments,
            colours: keyframe.rule().colours().unwrap_or_default(),
        };
        Ok(about.into_ts()?)
    }
}

impl Session {
    fn picture(&self, theme: Theme) -> Picture {
        let view = self.camera.viewport();
        let plain = || Pixels::of_simulation(self.timeline.now(), &view, theme);
        let mut pixels = match (self.finding(), &self.trail) {
            (Some(Finding::Comparison(comparison)), _) => {
                Pixels::of_comparison(comparison, &view, theme)
            }
            (Some(Finding::Cells(cells)), _) => plain().highlighting(cells),
            (None, Some(trail)) => plain().over_trail(trail),
            (None, None) => plain(),
        };
        if let Some(stamp) = self.pointer.and_then(|pixel| self.stamp_at(pixel)) {
            pixels = pixels.highlighting(stamp.cells());
        }
        let [closest, furthest] = Camera::ZOOMS.map(|limit| (self.camera.zoom() - limit).exp2());
        Picture {
            rgba: pixels.rgba(),
            columns: view.columns,
            corner: self.camera.pixel_of(&[view.x, view.y]),
            sample_size: self.camera.sample_size(),
            ground: pixels.ground(),
            zoom_room: [furthest, closest],
            selection: self.selected().map(|area| {
                let end = [area.x.clone() + area.width, area.y.clone() + area.height];
                [[area.x, area.y], end].map(|cell| self.camera.pixel_of(&cell))
            }),
        }
    }
}
