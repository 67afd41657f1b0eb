//! The flags that change a pattern's rule, grid and position before it is run.

use life_sparse::{Pattern, Rule, Topology};

use super::values::{self, Place, RuleAndGrid, Size};
use crate::cli::output::Result;
use crate::cli::output::messages::{Failure, warn};
use life_sparse::build::{self, Built};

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

    pub(crate) fn is_placed(&self) -> bool {
        self.at.is_some()
    }

    pub(crate) fn apply(&self, pattern: &Pattern) -> Result<Pattern> {
        Ok(accept(self.steps()?.apply(pattern)?))
    }

    pub(crate) fn steps(&self) -> Result<build::Setup> {
        let mut setup = match self.at {
            Some(Place::Corner(x, y)) => build::Setup::default().at(x, y),
            Some(Place::Centre) => build::Setup::default().centred(),
            None => build::Setup::default(),
        };
        if let Some(rule) = self.rule() {
            setup = setup.rule(rule);
        }
        if let Some(grid) = self.grid()? {
            setup = setup.grid(grid);
        }
        Ok(setup)
    }
}

/// Passes on the warnings that come with a pattern.
pub(crate) fn accept(built: Built) -> Pattern {
    built.warnings.iter().for_each(warn);
    built.pattern
}
