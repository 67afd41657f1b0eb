//! `identify`: say what patterns are and what becomes of them.

use std::ffi::OsString;

use life_sparse::analysis::{self, Census, Growth, Identity, Periodic};
use serde_json::{Map, Value, json};

use super::messages::counted;
use super::setup::Setup;
use super::{Result, Status, destination, input, values};

/// Say what a pattern is and what becomes of it
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  life-sparse identify glider pulsar gosper-glider-gun
  life-sparse identify acorn --json
  life-sparse soup --seed 7 | life-sparse identify -")]
pub(super) struct Identify {
    #[arg(required = true, value_name = "INPUT", help = input::HELP)]
    inputs: Vec<OsString>,

    /// Give up after this many generations
    #[arg(long, value_name = "N", value_parser = values::small_count, default_value_t = analysis::DEFAULT_MAX_GENERATIONS)]
    max_gens: u64,

    /// Print one JSON object a line
    #[arg(long)]
    json: bool,

    #[command(flatten)]
    setup: Setup,
}

impl Identify {
    pub(super) fn execute(self) -> Result {
        let mut status = Status::Done;
        for argument in &self.inputs {
            // One bad file in a batch does not hide the answers for the rest.
            match input::load(argument)
                .and_then(|input| Ok((self.setup.apply(&input.pattern)?, input.name)))
            {
                Err(failure) => status = failure.report(),
                Ok((pattern, name)) => {
                    let identity = analysis::identify(&pattern, self.max_gens);
                    let text = if self.json {
                        as_json(&name, &identity)
                    } else {
                        format!("{name}: {}", in_words(&identity))
                    };
                    if !destination::print(text + "\n")? {
                        break;
                    }
                }
            }
        }
        Ok(status)
    }
}

fn kind(identity: &Identity) -> &'static str {
    match identity {
        Identity::StillLife(_) => "still life",
        Identity::Oscillator(_) => "oscillator",
        Identity::Spaceship(_) => "spaceship",
        Identity::Gun(_) => "gun",
        Identity::Puffer(_) => "puffer",
        Identity::Dies(_) => "dies",
        Identity::Settles(_) => "settles",
        _ => "unknown",
    }
}

fn as_json(name: &str, identity: &Identity) -> String {
    let counts = |census: &Census| -> Map<String, Value> {
        census.iter().map(|entry| (entry.object.apgcode.clone(), entry.count.into())).collect()
    };
    let details = match identity {
        Identity::StillLife(object)
        | Identity::Oscillator(object)
        | Identity::Spaceship(object) => json!({
            "period": object.period,
            "displacement": object.displacement,
            "speed": object.speed(),
            "apgcode": object.apgcode,
            "name": object.name,
            "heat": object.heat,
            "volatility": object.volatility,
            "min_population": object.min_population,
            "max_population": object.max_population,
        }),
        Identity::Gun(growth) | Identity::Puffer(growth) => json!({
            "period": growth.period,
            "displacement": growth.displacement,
            "speed": growth.speed(),
            "growth": growth.cells_per_period,
            "emits": counts(&growth.emits),
        }),
        Identity::Dies(lifespan) => json!({ "lifespan": lifespan }),
        Identity::Settles(end) => json!({
            "lifespan": end.lifespan,
            "final_population": end.final_population,
            "peak_population": end.peak_population,
            "peak_generation": end.peak_generation,
            "census": counts(&end.census),
        }),
        Identity::Unknown(search) => json!({
            "generations": search.generations,
            "reason": if search.too_large { "too large" } else { "max gens" },
        }),
        _ => json!({}),
    };
    let mut object =
        Map::from_iter([("input".into(), name.into()), ("kind".into(), kind(identity).into())]);
    object.extend(details.as_object().cloned().unwrap_or_default());
    Value::Object(object).to_string()
}

fn in_words(identity: &Identity) -> String {
    let kind = kind(identity);
    match identity {
        Identity::StillLife(object)
        | Identity::Oscillator(object)
        | Identity::Spaceship(object) => periodic(kind, object),
        Identity::Gun(growth) | Identity::Puffer(growth) => growing(kind, growth),
        Identity::Dies(lifespan) => format!("dies after {}", counted(*lifespan, "generation")),
        Identity::Settles(end) => format!(
            "settles after {}\n  population {} then; the peak was {}, at generation {}{}",
            counted(end.lifespan, "generation"),
            end.final_population,
            end.peak_population,
            end.peak_generation,
            listed(&end.census)
        ),
        Identity::Unknown(search) => {
            let why = if search.too_large {
                "it is too large to follow further"
            } else {
                "--max-gens looks further"
            };
            format!("unknown after {}; {why}", counted(search.generations, "generation"))
        }
        _ => kind.into(),
    }
}

fn motion(speed: Option<String>, (dx, dy): (i64, i64)) -> String {
    speed.map(|speed| format!(", {speed}, moving ({dx}, {dy}) a period")).unwrap_or_default()
}

fn periodic(kind: &str, object: &Periodic) -> String {
    let Periodic {
        period,
        apgcode,
        heat,
        volatility,
        min_population: least,
        max_population: most,
        ..
    } = object;
    let name = object.name.map(|name| format!(" ({name})")).unwrap_or_default();
    let population = if least == most { least.to_string() } else { format!("{least} to {most}") };
    let (timing, activity) = match kind {
        "still life" => Default::default(),
        _ => (
            format!(", period {period}{}", motion(object.speed(), object.displacement)),
            format!(", heat {heat:.1}, volatility {volatility:.2}"),
        ),
    };
    format!("{kind}{name}{timing}\n  apgcode {apgcode}\n  population {population}{activity}")
}

fn growing(kind: &str, growth: &Growth) -> String {
    let (motion, cells) =
        (motion(growth.speed(), growth.displacement), counted(growth.cells_per_period, "cell"));
    format!(
        "{kind}, period {}{motion}\n  grows by {cells} a period, emitting{}",
        growth.period,
        listed(&growth.emits)
    )
}

fn listed(census: &Census) -> String {
    let width =
        census.iter().filter_map(|entry| entry.object.name).map(str::len).max().unwrap_or(0);
    let lines = census.iter().map(|entry| {
        format!(
            "\n  {:>5}  {:width$}  {}",
            entry.count,
            entry.object.name.unwrap_or(""),
            entry.object.apgcode
        )
    });
    lines.collect()
}
