//! Help, messages and questions, which are shown over the cells.

use crate::cli::output::Status;

/// What is shown over the cells or in place of the status, and gets the next key.
pub(super) enum Overlay {
    Help,
    /// Shown until the next key, which still does what it does.
    Message(String),
    Report(String),
    Prompt(Prompt),
    /// Asks whether to leave, with this status, although there is unsaved drawing.
    Leaving(Status),
}

#[derive(Clone, Copy)]
pub(super) enum Question {
    GoTo,
    Stamp,
}

pub(super) struct Prompt {
    pub(super) question: Question,
    pub(super) answer: String,
}

impl Prompt {
    pub(super) fn asking(question: Question) -> Overlay {
        Overlay::Prompt(Self { question, answer: String::new() })
    }

    pub(super) fn text(&self) -> String {
        let label = match self.question {
            Question::GoTo => "go to (GENERATION, +N, -N or X,Y)",
            Question::Stamp => "stamp (NAME[,TURN][,+GENS])",
        };
        format!("{label}: {}_", self.answer)
    }
}
