//! Patterns coming in and going out: files, pictures, links, and work that is kept.

use life_sparse::analysis::soup;
use life_sparse::format::{self, Document, Format, ReadError, Reader};
use life_sparse::render::{Animator, Still, Style};
use life_sparse::view::{Cell, Link};
use life_sparse::{Bounds, Count, Options, Pattern, RuleFiles, bundled, names};
use serde::{Deserialize, Serialize};
use tsify::{Ts, Tsify};
use wasm_bindgen::prelude::*;

use crate::frame::theme;
use crate::{Result, Session};

/// Where the user is, in time and on the plane.
#[derive(Serialize, Deserialize, Tsify)]
pub struct Place {
    generation: String,
    centre: [String; 2],
    zoom: f64,
}

#[wasm_bindgen]
impl Session {
    /// Makes a rule file known, by its name less `.rule`.
    #[wasm_bindgen(js_name = addRule)]
    pub fn add_rule(&mut self, name: &str, text: &str) -> Result {
        let rules = self.rules.clone().text(name, text);
        rules.rule(name)?;
        self.rules = rules;
        Ok(())
    }

    /// Opens a file or a well-known name, and gives any warnings.
    pub fn open(&mut self, name: &str, bytes: &[u8]) -> Result<Vec<String>> {
        let document = self.read(name, bytes)?;
        self.start(vec![document.pattern]);
        Ok(document.warnings.iter().map(ToString::to_string).collect())
    }

    /// Opens a random square under the present rule, which is empty at a density of 0.
    #[wasm_bindgen(js_name = openSoup)]
    pub fn open_soup(&mut self, side: u32, density: f64, seed: u32) -> Result {
        let cells = soup(side, side, density, seed.into())?;
        self.start(vec![Pattern::new(cells).with_rule(self.timeline.now().rule().clone())]);
        Ok(())
    }

    /// Opens the fragment of a link.
    #[wasm_bindgen(js_name = openLink)]
    pub fn open_link(&mut self, fragment: &str) -> Result {
        let link: Link = fragment.parse()?;
        self.start(vec![link.pattern]);
        self.go_to_place(link.generation, link.centre, link.zoom);
        Ok(())
    }

    /// The fragment of a link to what is shown.
    pub fn link(&self) -> Result<String> {
        let generation = self.timeline.now().generation();
        let pattern = self.timeline.keyframe_for(generation).clone();
        Ok(Link::new(pattern, generation.clone(), self.centre(), self.camera.zoom()).fragment()?)
    }

    /// The files from which [`restore`](Self::restore) makes every generation again.
    pub fn keyframes(&self) -> Result<Vec<String>> {
        let write = |pattern| {
            format::write(pattern, Format::Macrocell)
                .or_else(|_| format::write(pattern, Format::Rle))
        };
        Ok(self.timeline.keyframes().iter().map(write).collect::<std::result::Result<_, _>>()?)
    }

    /// Opens work that was kept.
    pub fn restore(&mut self, keyframes: Vec<String>, place: Option<Ts<Place>>) -> Result {
        let read = |text: &String| Ok(self.read("the saved pattern", text.as_bytes())?.pattern);
        self.start(keyframes.iter().map(read).collect::<Result<_>>()?);
        if let Some(place) = place {
            let Place { generation, centre: [x, y], zoom } = place.to_rust()?;
            self.go_to_place(generation.parse()?, [x.parse()?, y.parse()?], zoom);
        }
        Ok(())
    }

    /// The present generation as a file, unless the format would change its future.
    pub fn write(&self, format: &str) -> Result<String> {
        let (pattern, format) = (self.timeline.now().pattern(), format.parse::<Format>()?);
        match format.losses(&pattern).first() {
            Some(loss) => Err(JsError::new(&format!("{loss}; choose RLE or macrocell"))),
            None => Ok(format::write(&pattern, format)?),
        }
    }

    /// A picture of the selection, or else of the whole pattern.
    pub fn png(&self, is_dark: bool) -> Result<Vec<u8>> {
        let pattern = self.timeline.now().pattern();
        Ok(Still::new(&pattern, &self.style(is_dark), &Options::default())?.image.png()?)
    }

    /// An animation of the same, from the present generation. With no length, it loops if it can.
    pub fn gif(&self, generations: &str, is_dark: bool) -> Result<Vec<u8>> {
        let mut animator = Animator::default().style(self.style(is_dark));
        if !generations.trim().is_empty() {
            animator = animator.generations(Count::parse_generations(generations.trim())?);
        }
        Ok(animator.gif(&self.timeline.now().pattern())?)
    }
}

impl Session {
    pub(crate) fn read(&self, name: &str, bytes: &[u8]) -> Result<Document> {
        let word = str::from_utf8(bytes).unwrap_or_default().trim();
        let known = bundled::find(word).map(|found| found.pattern());
        if let Some(pattern) = known.or_else(|| names::find(word).map(|found| found.pattern())) {
            return Ok(pattern.into());
        }
        let reader = Reader::default().rules(self.rule_files());
        reader.read(bytes).map_err(|error| JsError::new(&describe(name, &error)))
    }

    /// Those that were added, and the open pattern's own.
    pub(crate) fn rule_files(&self) -> RuleFiles {
        let rule = self.timeline.now().rule();
        match rule.definition().filter(|_| self.rules.rule(&rule.to_string()).is_err()) {
            Some(text) => self.rules.clone().text(&rule.to_string(), text),
            None => self.rules.clone(),
        }
    }

    pub(crate) fn place(&self) -> Place {
        Place {
            generation: self.timeline.now().generation().to_string(),
            centre: self.centre().map(|at| at.to_string()),
            zoom: self.camera.zoom(),
        }
    }

    fn centre(&self) -> Cell {
        self.camera.cell_at(self.camera.middle())
    }

    fn go_to_place(&mut self, generation: Count, centre: Cell, zoom: f64) {
        self.timeline.go_to(generation);
        self.camera.zoom_at(self.camera.middle(), zoom);
        self.camera.centre_on(&Bounds::of_cell(centre));
    }

    fn style(&self, is_dark: bool) -> Style {
        let style = Style::default().theme(theme(is_dark)).whole(true);
        self.selected().into_iter().fold(style, Style::viewport)
    }
}

/// The cause, the line with a mark under the place, and what to try.
pub(crate) fn describe(name: &str, error: &ReadError) -> String {
    let cause = error.cause();
    let (place, excerpt) = error.location().map_or_else(Default::default, |at| {
        let mark = " ".repeat(at.caret);
        (format!(", line {}, column {}", at.line, at.column), format!("\n{}\n{mark}^", at.excerpt))
    });
    format!("{name}{place}: {cause}{excerpt}\nhelp: {}", cause.help())
}
