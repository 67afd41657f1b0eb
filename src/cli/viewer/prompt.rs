//! Questions whose answers are typed on the status line.

use crossterm::event::KeyCode;
use life_sparse::build::{Operation, Placement, Setup};
use life_sparse::format::Reader;
use life_sparse::input::{Input, InputError};
use life_sparse::{Bounds, Topology};

use super::overlay::{Overlay, Prompt, Question};
use super::state::Viewer;
use crate::cli::args::values;
use crate::cli::output::Result;
use crate::cli::output::messages::Failure;
use life_sparse::text::is_control;

impl Viewer {
    pub(super) fn type_into(&mut self, mut prompt: Prompt, code: KeyCode) {
        match code {
            KeyCode::Esc => return,
            KeyCode::Enter => return self.answer(prompt.question, prompt.answer.trim()),
            KeyCode::Backspace => drop(prompt.answer.pop()),
            KeyCode::Char(symbol) if !is_control(symbol) => prompt.answer.push(symbol),
            _ => {}
        }
        self.overlay = Some(Overlay::Prompt(prompt));
    }

    /// Pasted text is only ever an answer, and never keys.
    pub(super) fn paste(&mut self, text: &str) {
        match &mut self.overlay {
            Some(Overlay::Prompt(prompt)) => prompt.answer.extend(text.split(is_control)),
            _ => self.say("to paste a pattern, press p first"),
        }
    }

    fn answer(&mut self, question: Question, answer: &str) {
        let outcome = match question {
            _ if answer.is_empty() => Ok(()),
            Question::GoTo if answer.contains(',') => self.go_to_place(answer),
            Question::GoTo => self.go_to_generation(answer),
            Question::Stamp => self.stamp(answer),
        };
        if let Err(failure) = outcome {
            self.say(failure.message());
        }
    }

    fn go_to_place(&mut self, place: &str) -> Result<()> {
        self.camera.centre_on(&Bounds::of_cell(values::pair(place).map_err(Failure::new)?));
        self.is_following = false;
        Ok(())
    }

    fn go_to_generation(&mut self, answer: &str) -> Result<()> {
        let generation = self.timeline.typed_generation(answer).map_err(Failure::new)?;
        self.travel(|_| generation);
        Ok(())
    }

    /// Adds a pattern, with its top left corner at the cursor.
    fn stamp(&mut self, answer: &str) -> Result<()> {
        let (name, rest) = answer.split_once(',').unwrap_or((answer, ""));
        let input = Input::find(name.trim());
        if matches!(input, Input::Standard) {
            return Err(Failure::new("standard input cannot be stamped"));
        }
        let document = input.read(&Reader::default().rules(self.rules.clone())).map_err(
            |error| match error {
                InputError::Read(error) => Failure::in_file(name, &error),
                _ => Failure::new(format!("{name}: no such pattern or file")),
            },
        )?;
        let [x, y] = self.camera.cursor_cell();
        let placement = Placement::at(x, y).with_turn_and_phase(rest).map_err(Failure::new)?;
        self.pause();
        let setup = Setup::default().rule(self.timeline.now().rule().clone()).grid(Topology::PLANE);
        let pattern = setup.apply(&document.pattern)?.pattern;
        let stamp = placement.states(&pattern, &self.command_options()).map_err(Failure::new)?;
        self.timeline.stamp(&pattern.with_states(stamp), Operation::Or).map_err(Failure::new)?;
        if let Some(warning) = document.warnings.first() {
            self.say(format!("{name}: {warning}"));
        }
        Ok(())
    }
}
