//! `transform`: turn, move and crop a pattern.

use life_sparse::format::Format;
use life_sparse::{Bounds, Coordinate, Symmetry, build};

use crate::cli::args::input::Source;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::{Setup, accept};
use crate::cli::args::values;
use crate::cli::output::emit::Emit;
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status};
use crate::cli::stop;

/// Turn, move and crop a pattern, in that order
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse transform glider --turn flip-x --move 20,-5
  life-sparse run glider --gens 8 | life-sparse transform - --crop 0,0,4,4 --to board")]
pub(crate) struct Transform {
    #[command(flatten)]
    source: Source,

    /// r90, r180, r270 (clockwise), flip-x, flip-y, transpose or anti-transpose; a grid turns
    /// as a whole, and on the plane the top left corner of the bounding box stays where it is
    #[arg(long, default_value = "none")]
    turn: Symmetry,

    /// Move right and down
    #[arg(long = "move", value_name = "DX,DY", value_parser = values::pair, allow_hyphen_values = true)]
    shift: Option<[Coordinate; 2]>,

    /// Keep only these cells; on the plane, a board is then just this size
    #[arg(long, value_name = "X,Y,W,H", value_parser = values::rectangle, allow_hyphen_values = true)]
    crop: Option<Bounds>,

    #[command(flatten)]
    emit: Emit,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Transform {
    pub(super) fn execute(self) -> Result {
        let mut output = self.emit.open(&self.limits.enforce()?)?;
        let input = self.source.load(output.file.as_mut())?;
        stop::stage("transforming");
        let [dx, dy] = self.shift.unwrap_or_default();
        let mut transform = build::Transform::default().turn(self.turn).shift(dx, dy);
        if let Some(rectangle) = &self.crop {
            transform = transform.crop(rectangle.clone());
        }
        let built = self
            .setup
            .steps(&input.rules)?
            .around(input.pattern(), |placed| transform.apply(&placed))?;
        let mut pattern = accept(built);

        let is_window = pattern.topology().is_plane() && output.format == Some(Format::Board);
        if let Some(window) = self.crop.filter(|_| is_window) {
            pattern = build::as_board(&pattern, &window)
                .ok_or_else(|| Failure::new("the window is too large for a board"))?;
        }
        output.emit_any_size(&pattern, input.document.natural_format(&pattern))?;
        Ok(Status::Done)
    }
}
