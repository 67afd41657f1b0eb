//! `soup`: make a random field.

use std::hash::{BuildHasher, RandomState};

use life_sparse::format::Format;
use life_sparse::search::SoupSymmetry;
use life_sparse::{CellSet, Metadata, Pattern, Topology, analysis};

use crate::cli::shared::emit::Emit;
use crate::cli::shared::messages::{Failure, note, warn};
use crate::cli::shared::partial::quoted_after;
use crate::cli::shared::resources::Limits;
use crate::cli::shared::values::{self, RuleAndGrid, Size};
use crate::cli::shared::{Result, Status, stop};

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
    #[arg(long, value_name = "S", requires = "id")]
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
        self.limits.enforce();
        self.emit.check()?;
        stop::stage("making the soup");
        let (cells, recipe) = self.make()?;
        let format = self.emit.format()?;
        let drops_comments =
            matches!(format, Some(Format::Board | Format::Life106)) || self.emit.draws();
        if self.seed.is_none() && self.id.is_none() && drops_comments {
            note(format!("to make it again: {recipe}"));
        }
        let walls = Topology::walled(self.size.rows, self.size.columns);
        let walls = (format == Some(Format::Board) && self.id.is_none()).then_some(walls);
        let topology = self.rule.grid.or(walls).unwrap_or_default();
        let mut metadata = Metadata::default();
        metadata.comments.push(recipe);
        let pattern = Pattern::new(cells.clone())
            .with_rule(self.rule.rule)
            .with_topology(topology)
            .with_metadata(metadata);
        if pattern.cells().bounds() != cells.bounds() {
            warn(format!("the soup is larger than the {topology}, and was clipped to it"));
        }
        self.emit.emit(&pattern, Format::Rle)?;
        Ok(Status::Done)
    }

    /// The cells, and the command that makes them again.
    fn make(&self) -> Result<(CellSet, String)> {
        if let Some(id) = &self.id {
            let symmetry = self.symmetry.unwrap_or_default();
            let recipe = format!(
                "life-sparse soup --id {} --symmetry {symmetry}",
                quoted_after("", id.as_ref())
            );
            return Ok((symmetry.soup(id).cells().clone(), recipe));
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
