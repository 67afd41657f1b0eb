//! `combine`: put patterns together.

use std::collections::HashMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;

use life_sparse::build::{CombineError, Combiner, Operation, Piece, Placement};
use life_sparse::format::{Document, Format};
use life_sparse::input::Input;
use life_sparse::{Options, RuleFiles, Topology};

use crate::cli::args::input::Reading;
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::{Setup, accept};
use crate::cli::args::values;
use crate::cli::output::emit::{Emit, Output};
use crate::cli::output::messages::Failure;
use crate::cli::output::{Result, Status};
use crate::cli::stop;

/// Put patterns together, each where and which way round you say
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse combine gosper-glider-gun eater@33,19
  life-sparse combine glider glider@10,9,r180,+1 | life-sparse identify -
  life-sparse run acorn --gens 10 | life-sparse combine -@0,0 block@0,0 --op minus")]
pub(crate) struct Combine {
    /// INPUT[@X,Y[,TURN][,+GENS]]: advance it, turn it as `transform` does, and put its top left
    /// corner at X,Y
    #[arg(required = true, value_name = "PIECE")]
    pieces: Vec<OsString>,

    /// What each piece does to those before it
    #[arg(long, default_value = "or", value_parser = values::one_of(OPERATIONS))]
    op: Operation,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    emit: Emit,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

const OPERATIONS: &[(&str, Operation)] = &[
    ("or", Operation::Or),
    ("and", Operation::And),
    ("xor", Operation::Xor),
    ("minus", Operation::Minus),
];

impl Combine {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        let mut output = self.emit.open(&options)?;
        let named = self.pieces.iter().map(|piece| split(piece)).collect::<Result<Vec<_>>>()?;
        let documents = self.read(named.iter().map(|&(input, _)| input), &mut output)?;
        let piece = |(input, placement): &(&OsStr, Option<Placement>)| {
            placement.iter().cloned().fold(Piece::from(&documents[input]), Piece::placed)
        };
        stop::engine_stage("combining");
        let pieces: Vec<Piece> = named.iter().map(piece).collect();
        let rules = self.reading.rules.for_input(Input::find(named[0].0));
        let whole = accept(self.combiner(options, &rules)?.combine(&pieces).map_err(explain)?);
        let pattern = self.setup.apply_to(&whole, &rules)?;
        let natural = if documents.values().any(|piece| piece.format == Format::Macrocell) {
            Format::Macrocell
        } else {
            documents[named[0].0].natural_format(&pattern)
        };
        output.emit_any_size(&pattern, natural)?;
        Ok(Status::Done)
    }

    /// Each input is read once, so standard input too can be used for several pieces.
    fn read<'a>(
        &self,
        inputs: impl Iterator<Item = &'a OsStr>,
        output: &mut Output,
    ) -> Result<HashMap<&'a OsStr, Document>> {
        let mut documents = HashMap::new();
        for argument in inputs {
            if !documents.contains_key(argument) {
                let input = self.reading.load(argument)?;
                input.keep_safe_from(output.file.as_mut());
                documents.insert(argument, input.document);
            }
        }
        Ok(documents)
    }

    fn combiner(&self, options: Options, rules: &RuleFiles) -> Result<Combiner> {
        let (rule, grid) = self.setup.rule_and_grid(rules)?;
        let mut combiner = Combiner::default().simulation(options).operation(self.op);
        if let Some(rule) = rule {
            combiner = combiner.rule(rule);
        }
        // A torus wraps each piece. Walls come afterwards, so that `--at` can move the whole within them.
        Ok(match grid {
            Some(torus) if torus.wraps() && !self.setup.is_placed() => combiner.grid(torus),
            Some(_) => combiner.grid(Topology::PLANE),
            None => combiner,
        })
    }
}

/// clap would take the piece `-@X,Y` for a flag, so it is passed on as `@X,Y`.
pub(crate) fn without_leading_hyphen(argument: OsString) -> OsString {
    match argument.to_str() {
        Some(piece) if piece.starts_with("-@") => piece[1..].into(),
        _ => argument,
    }
}

/// A piece's input and placement. A file's name or a pattern's comments can have an `@` too.
fn split(piece: &OsStr) -> Result<(&OsStr, Option<Placement>)> {
    let text = piece.to_str().filter(|_| !Path::new(piece).exists());
    let Some((input, placement)) = text.and_then(|text| text.rsplit_once('@')) else {
        return Ok((piece, None));
    };
    match placement.parse() {
        Ok(placement) => Ok((if input.is_empty() { "-" } else { input }.as_ref(), Some(placement))),
        Err(_) if placement.contains('\n') => Ok((piece, None)),
        Err(error) => Err(Failure::new(format!("{}: {error}", piece.display()))),
    }
}

fn explain(error: CombineError) -> Failure {
    match error {
        CombineError::Simulation(error) => error.into(),
        CombineError::Grid(error) => error.into(),
        CombineError::Rules(_) => Failure::new(error).help("say which to use with --rule"),
        CombineError::Grids(..) => Failure::new(error)
            .help("say which to use with --bounded, --unbounded or a suffix on --rule"),
        _ => Failure::new(error).help("advance a piece by one generation, with @X,Y,+1"),
    }
}
