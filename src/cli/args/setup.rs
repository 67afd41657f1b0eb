//! The flags that change a pattern's rule, grid and position before it is run.

use life_sparse::{ParseUniverseError, Pattern, Rule, RuleFiles, Topology};

use super::input::Loaded;
use super::values::{self, Place, RuleAndGrid, Size};
use crate::cli::output::Result;
use crate::cli::output::messages::{Failure, help_for_rule, warn};
use life_sparse::build::{self, Built};

#[derive(clap::Args)]
#[command(next_help_heading = "Rule and grid")]
pub(crate) struct Setup {
    /// Use this rule, such as B36/S23 or WireWorld, with an optional grid, such as B3/S23:T30,20
    #[arg(long)]
    rule: Option<String>,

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

    /// The rule that was asked for; and the plane or grid, in any of the three ways.
    pub(crate) fn rule_and_grid(
        &self,
        rules: &RuleFiles,
    ) -> Result<(Option<Rule>, Option<Topology>)> {
        let parse = |text: &String| {
            RuleAndGrid::parse(text, rules).map_err(|error| {
                let failure = Failure::new(format!("--rule {text}: {error}"));
                match error {
                    ParseUniverseError::Rule(error) => failure.help(help_for_rule(error)),
                    _ => failure,
                }
            })
        };
        let given = self.rule.as_ref().map(parse).transpose()?;
        let walls = self.bounded.map(|size| Topology::walled(size.rows, size.columns));
        let flag = walls.or(self.unbounded.then_some(Topology::PLANE));
        match (flag, given.as_ref().and_then(|given| given.grid)) {
            (Some(_), Some(_)) => Err(Failure::new("the grid is given twice")
                .help("drop the suffix from --rule, or drop --bounded or --unbounded")),
            (flag, suffix) => Ok((given.map(|given| given.rule), flag.or(suffix))),
        }
    }

    pub(crate) fn is_placed(&self) -> bool {
        self.at.is_some()
    }

    pub(crate) fn apply(&self, input: &Loaded) -> Result<Pattern> {
        self.apply_to(input.pattern(), &input.rules)
    }

    pub(crate) fn apply_to(&self, pattern: &Pattern, rules: &RuleFiles) -> Result<Pattern> {
        Ok(accept(self.steps(rules)?.apply(pattern)?))
    }

    pub(crate) fn steps(&self, rules: &RuleFiles) -> Result<build::Setup> {
        let mut setup = match self.at {
            Some(Place::Corner(x, y)) => build::Setup::default().at(x, y),
            Some(Place::Centre) => build::Setup::default().centred(),
            None => build::Setup::default(),
        };
        let (rule, grid) = self.rule_and_grid(rules)?;
        if let Some(rule) = rule {
            setup = setup.rule(rule);
        }
        if let Some(grid) = grid {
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
