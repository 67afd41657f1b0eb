//! `soup`: make a random field.

use std::hash::{BuildHasher, RandomState};

use life_sparse::build::Setup;
use life_sparse::format::Format;
use life_sparse::search::SoupSymmetry;
use life_sparse::{CellSet, Metadata, Pattern, Rule, Topology, analysis};

use crate::cli::args::resources::Limits;
use crate::cli::args::setup::accept;
use crate::cli::args::values::{self, RuleAndGrid, Size};
use crate::cli::output::emit::Emit;
use crate::cli::output::messages::{Failure, note};
use crate::cli::output::partial::quoted_after;
use crate::cli::output::{Result, Status};
use crate::cli::stop;

/// Make a random field of cells; a seed always gives the same one
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse soup --seed 7 -o soup.rle
  life-sparse soup --size 25x25 --to board
  life-sparse soup --id k_test234 | life-sparse identify -")]
pub(crate) struct Soup {
    /// M rows by N columns
    #[arg(long, value_name = "MxN", default_value = "16x16", value_parser = values::size)]
    size: Size,

    /// The chance that a cell is live
    #[arg(long, value_name = "P", default_value_t = 0.5, allow_negative_numbers = true)]
    density: f64,

    /// A whole number [default: picked at random, and recorded in the output]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,

    /// Make the soup that `search` and Catagolue know by this seed, such as k_test0
    #[arg(long, value_name = "SEED", allow_hyphen_values = true, conflicts_with_all = ["size", "density", "seed"])]
    id: Option<String>,

    /// With --id, the symmetry that was searched [default: C1]
    #[arg(long, value_name = "S", requires = "id", conflicts_with_all = ["size", "density", "seed"])]
    symmetry: Option<SoupSymmetry>,

    /// The rule to record, with an optional grid
    #[arg(long, default_value = "B3/S23", value_parser = values::rule)]
    rule: RuleAndGrid,

    #[command(flatten)]
    emit: Emit,

    #[command(flatten)]
    limits: Limits,
}

impl Soup {
    pub(super) fn execute(self) -> Result {
        let output = self.emit.open(&self.limits.enforce()?)?;
        stop::stage("making the soup");
        let (cells, recipe) = self.make()?;
        let drops_comments = matches!(output.format, Some(Format::Board | Format::Life106));
        if self.seed.is_none() && self.id.is_none() && (drops_comments || output.draws) {
            note(format!("to make it again: {recipe}"));
        }
        let mut metadata = Metadata::default();
        metadata.comments.push(recipe);
        let walls = Topology::walled(self.size.rows, self.size.columns);
        let walls = (output.format == Some(Format::Board) && self.id.is_none()).then_some(walls);
        let mut setup = Setup::default().rule(self.rule.rule.clone());
        if let Some(grid) = self.rule.grid.or(walls).filter(|grid| !grid.is_plane()) {
            // A symmetric soup lies on all sides of (0, 0).
            let is_off_grid = cells.bounds().is_some_and(|at| at.x.min(at.y) < 0.into());
            setup = if is_off_grid { setup.at(0, 0) } else { setup }.grid(grid);
        }
        let pattern = accept(setup.apply(&Pattern::new(cells).with_metadata(metadata))?);
        output.emit(&pattern, Format::Rle)?;
        Ok(Status::Done)
    }

    /// The cells, and the command that makes them again.
    fn make(&self) -> Result<(CellSet, String)> {
        if let Some(id) = &self.id {
            let symmetry = self.symmetry.unwrap_or_default();
            let soup = symmetry.soup_in(id, self.rule.rule.clone()).map_err(Failure::new)?;
            let id = quoted_after("", id.as_ref());
            let mut recipe = format!("life-sparse soup --id {id} --symmetry {symmetry}");
            if *soup.rule() != Rule::LIFE {
                recipe += &format!(" --rule {}", soup.rule());
            }
            return Ok((soup.cells().clone(), recipe));
        }
        let Self { size: Size { rows, columns }, density, .. } = *self;
        let seed = self.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 24);
        let cells = analysis::soup(rows, columns, density, seed).map_err(Failure::new)?;
        Ok((
            cells,
            format!("life-sparse soup --size {rows}x{columns} --density {density} --seed {seed}"),
        ))
    }
}
