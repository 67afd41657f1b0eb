//! The flags that change a pattern's rule, grid and position before it is run.

use life_sparse::{Pattern, Rule, Topology};

use super::Result;
use super::messages::{Failure, counted, warn};
use super::values::{self, Place, RuleAndGrid, Size};

#[derive(clap::Args)]
#[command(next_help_heading = "Rule and grid")]
pub(crate) struct Setup {
    /// Use this rule, such as B36/S23, with an optional grid, such as B3/S23:T30,20
    #[arg(long, value_parser = values::rule)]
    rule: Option<RuleAndGrid>,

    /// Put walls round M rows by N columns, whose top left cell is (0,0)
    #[arg(long, value_name = "MxN", value_parser = values::size)]
    bounded: Option<Size>,

    /// Lift the input's own grid or walls
    #[arg(long, conflicts_with = "bounded")]
    unbounded: bool,

    /// First move the pattern's top left corner to X,Y, or centre it on the grid
    #[arg(long, value_name = "X,Y|center", value_parser = values::place, allow_hyphen_values = true)]
    at: Option<Place>,
}

impl Setup {
    pub(crate) fn changes_nothing(&self) -> bool {
        self.rule.is_none() && self.bounded.is_none() && !self.unbounded && self.at.is_none()
    }

    pub(crate) fn rule(&self) -> Option<Rule> {
        self.rule.map(|given| given.rule)
    }

    /// The plane or grid that was asked for, in any of the three ways.
    pub(crate) fn grid(&self) -> Result<Option<Topology>> {
        let walls = self.bounded.map(|size| Topology::walled(size.rows, size.columns));
        let flag = walls.or(self.unbounded.then_some(Topology::PLANE));
        match (flag, self.rule.and_then(|rule| rule.grid)) {
            (Some(_), Some(_)) => Err(Failure::new("the grid is given twice")
                .help("drop the suffix from --rule, or drop --bounded or --unbounded")),
            (flag, suffix) => Ok(flag.or(suffix)),
        }
    }

    pub(crate) fn apply(&self, pattern: &Pattern) -> Result<Pattern> {
        let topology = self.grid()?.unwrap_or(*pattern.topology());
        let cells = match self.at {
            Some(Place::Corner(x, y)) => pattern.cells().placed_at(x, y),
            Some(Place::Centre) => topology.centre(pattern.cells()),
            None => pattern.cells().clone(),
        };
        let rule = self.rule().unwrap_or(*pattern.rule());
        let result =
            pattern.clone().with_rule(rule).with_topology(topology).with_cells(cells.clone());
        if result.cells().bounds() != cells.bounds() {
            let lost = counted(
                cells.population().saturating_sub(&result.cells().population()),
                "live cell",
            );
            warn(format!(
                "clipped {lost} outside the {topology}; --at X,Y or --at center moves the pattern first"
            ));
        }
        Ok(result)
    }
}
