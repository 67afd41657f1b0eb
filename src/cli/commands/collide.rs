//! `collide`: list the ways in which two objects can meet.

use std::ffi::{OsStr, OsString};
use std::fmt::Write;
use std::path::{Path, PathBuf};

use life_sparse::analysis::{self, CollideError, CollideOptions, Collisions, PieceNames, Role};
use life_sparse::file::{self, Destination};
use life_sparse::format::Format;
use life_sparse::input::Input;
use life_sparse::text::counted;
use life_sparse::{Options, Pattern};

use crate::cli::args::input::{self, Loaded, Reading};
use crate::cli::args::picture::{PictureFlags, picture_file, save_still};
use crate::cli::args::resources::Limits;
use crate::cli::args::setup::Setup;
use crate::cli::output::messages::{Failure, note};
use crate::cli::output::partial::quoted_after;
use crate::cli::output::{Result, Status, emit, stdout};
use crate::cli::stop;

const PICTURES: [&str; 2] = ["png", "svg"];

/// List every way in which two objects can meet, by what each leaves
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse collide glider glider -o sheet.png
  life-sparse collide glider block --makes honey-farm
  life-sparse collide glider eater --survives")]
pub(crate) struct Collide {
    /// A still life, oscillator or spaceship, given as any INPUT is. It is turned and moved
    a: OsString,

    /// Another, which stays as and where it is. One of the two must be a spaceship
    b: OsString,

    /// Keep those that leave this object
    #[arg(long, value_name = "PATTERN")]
    makes: Option<OsString>,

    /// Keep those that leave B as and where it was
    #[arg(long)]
    survives: bool,

    /// Print the list as JSON
    #[arg(long)]
    json: bool,

    /// Write a numbered sheet of them, as a pattern file or as .png or .svg
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,

    #[command(flatten)]
    reading: Reading,

    #[command(flatten)]
    look: PictureFlags,

    #[command(flatten)]
    setup: Setup,

    #[command(flatten)]
    limits: Limits,
}

impl Collide {
    pub(super) fn execute(self) -> Result {
        let options = self.limits.enforce()?;
        input::check_standard_input([&self.a, &self.b].into_iter().chain(&self.makes))?;
        let mut file = self.output.as_deref().map(|path| sheet_file(path, &options)).transpose()?;
        let mut load = |argument: &OsStr| {
            let input = self.reading.load_only_one(Input::find(argument), argument)?;
            input.keep_safe_from(file.as_mut());
            Result::Ok(input)
        };
        let inputs = [load(&self.a)?, load(&self.b)?];
        let product = self.makes.as_deref().map(load).transpose()?;
        file.iter().try_for_each(Destination::check_not_input)?;
        let pieces = [self.setup.apply(&inputs[0])?, self.setup.apply(&inputs[1])?];

        stop::engine_stage("trying collisions");
        let mut wanted = CollideOptions::default().survives(self.survives).simulation(options);
        if let Some(product) = &product {
            wanted = wanted.makes(product.pattern().clone());
        }
        let found = analysis::collide(&pieces[0], &pieces[1], &wanted)
            .map_err(|error| explain(error, &inputs, product.as_ref()))?;
        match file {
            Some(file) if found.list.is_empty() => {
                note(format!("{} is not written, since it would be empty", file.path().display()));
            }
            Some(file) => self.save_sheet(&found, &file, &inputs)?,
            None => {}
        }
        let names = [name(&self.a, &inputs[0], &pieces[0]), name(&self.b, &inputs[1], &pieces[1])];
        stdout::print(if self.json {
            found.to_json(names) + "\n"
        } else {
            listing(&found, names)
        })?;
        if found.unsettled > 0 && (self.survives || product.is_some()) {
            note(format!("{} did not settle, and so could not be tested", found.unsettled));
        }
        Ok(if found.list.is_empty() { Status::Differs } else { Status::Done })
    }

    fn save_sheet(
        &self,
        found: &Collisions,
        file: &Destination,
        [a, b]: &[Loaded; 2],
    ) -> Result<()> {
        stop::stage("writing");
        match Format::from_path(file.path()) {
            Some(format) => Ok(file.save(&found.sheet(), format)?),
            None => {
                let title = format!("Collisions of {} with {}", a.title(), b.title());
                save_still(file, &found.picture(&self.look.style())?, &title)
            }
        }
    }
}

fn sheet_file(path: &Path, options: &Options) -> Result<Destination> {
    match Format::from_path(path) {
        Some(_) => emit::destination(path, options),
        None if PICTURES.contains(&file::extension(path).as_str()) => {
            picture_file(path, &PICTURES, options)
        }
        None => {
            Err(Failure::new(format!("{}: no kind of sheet has this extension", path.display()))
                .help("end the name in .rle, .mc, .png or .svg"))
        }
    }
}

/// The argument, if `combine` would read it again as this very piece.
fn name<'a>(argument: &'a OsStr, input: &Loaded, piece: &Pattern) -> Option<&'a str> {
    let is_lasting = !matches!(Input::find(argument), Input::File(path) if file::is_stream(path));
    let is_plain = |name: &&str| !name.starts_with('-') && !name.contains('\n');
    argument.to_str().filter(is_plain).filter(|_| is_lasting && input.pattern() == piece)
}

fn listing(found: &Collisions, names: PieceNames) -> String {
    let mut text = match counted(found.tried as u64, "collision") {
        all if found.list.len() == found.tried => format!("{all}\n"),
        all => format!("{} of {all}\n", found.list.len()),
    };
    let width = found.list.len().to_string().len();
    let mut numbers = 1..;
    for group in found.groups() {
        let _ = writeln!(text, "{} ({})", group[0].outcome(), counted(group.len() as u64, "way"));
        for (collision, number) in group.iter().zip(&mut numbers) {
            let [first, second] =
                collision.pieces(names).map(|piece| quoted_after("", piece.as_ref()));
            let _ = writeln!(text, "  {number:width$}  life-sparse combine {first} {second}");
        }
    }
    text
}

fn explain(error: CollideError, [a, b]: &[Loaded; 2], product: Option<&Loaded>) -> Failure {
    let about = |role: Role| {
        let input = match role {
            Role::First => a,
            Role::Second => b,
            _ => product.unwrap_or(b),
        };
        Failure::new(format!("{}: {error}", input.name))
    };
    match error {
        CollideError::Simulation(stop) => stop.into(),
        CollideError::OnGrid(role) => about(role).help("--unbounded lifts it"),
        CollideError::NotPeriodic(role) => {
            about(role).help("`life-sparse identify` says what it is")
        }
        CollideError::LargePiece(role) => about(role),
        CollideError::Rules(_) => Failure::new(error).help("say which to use with --rule"),
        _ => Failure::new(error),
    }
}
