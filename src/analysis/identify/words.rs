//! An identity in words, and as JSON.

use std::fmt;

use super::report::{Census, Growth, Identity, Periodic, Settling, Undecided};
use crate::json::Json;
use crate::words::counted;

impl Identity {
    /// Its kind in a word or two: `still life`, `oscillator`, `spaceship`, `gun`, `puffer`, `dies`,
    /// `settles` or `unknown`. More may be added.
    ///
    /// ```
    /// assert_eq!(life_sparse::analysis::identify(&"2o$2o!".parse()?, 10).kind(), "still life");
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn kind(&self) -> &'static str {
        match self {
            Self::StillLife(_) => "still life",
            Self::Oscillator(_) => "oscillator",
            Self::Spaceship(_) => "spaceship",
            Self::Gun(_) => "gun",
            Self::Puffer(_) => "puffer",
            Self::Dies(_) => "dies",
            Self::Settles(_) => "settles",
            Self::Unknown(_) => "unknown",
        }
    }

    /// The object, if it is a still life, an oscillator or a spaceship.
    ///
    /// ```
    /// let blinker = life_sparse::analysis::identify(&"3o!".parse()?, 10);
    /// assert_eq!(blinker.periodic().map(|object| object.period), Some(2));
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn periodic(&self) -> Option<&Periodic> {
        match self {
            Self::StillLife(object) | Self::Oscillator(object) | Self::Spaceship(object) => {
                Some(object)
            }
            _ => None,
        }
    }

    /// One line of JSON, as `life-sparse identify --json` prints it for an input of this name.
    ///
    /// ```
    /// let domino = life_sparse::analysis::identify(&"2o!".parse()?, 10);
    /// assert_eq!(domino.to_json("domino"), r#"{"input":"domino","kind":"dies","lifespan":1}"#);
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn to_json(&self, input: &str) -> String {
        let json = Json::default().with("input", input).with("kind", self.kind());
        let json = match self {
            Self::StillLife(object) | Self::Oscillator(object) | Self::Spaceship(object) => json
                .with("period", object.period)
                .with("displacement", object.displacement)
                .with("speed", object.speed())
                .with("apgcode", &object.apgcode)
                .with("name", object.name)
                .with("heat", object.heat)
                .with("volatility", object.volatility)
                .with("min_population", object.min_population)
                .with("max_population", object.max_population),
            Self::Gun(growth) | Self::Puffer(growth) => json
                .with("period", growth.period)
                .with("displacement", growth.displacement)
                .with("speed", growth.speed())
                .with("growth", growth.cells_per_period)
                .with("emits", counts(&growth.emits)),
            Self::Dies(lifespan) => json.with("lifespan", lifespan),
            Self::Settles(end) => json
                .with("lifespan", end.lifespan)
                .with("final_population", end.final_population)
                .with("peak_population", end.peak_population)
                .with("peak_generation", end.peak_generation)
                .with("census", counts(&end.census)),
            Self::Unknown(search) => json
                .with("generations", search.generations)
                .with("reason", if search.too_large { "too large" } else { "max gens" }),
        };
        json.to_string()
    }
}

fn counts(census: &Census) -> Json {
    census.iter().fold(Json::default(), |json, entry| json.with(&entry.object.apgcode, entry.count))
}

/// As `life-sparse identify` prints it: a line of verdict, and indented lines of detail.
///
/// ```
/// let block = life_sparse::analysis::identify(&"2o$2o!".parse()?, 10);
/// assert_eq!(block.to_string(), "still life (block)\n  apgcode xs4_33\n  population 4");
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::StillLife(object) => {
                write!(f, "{}\n{}", name(object), code_and_population(object))
            }
            Self::Oscillator(object) | Self::Spaceship(object) => write_periodic(object, f),
            Self::Gun(growth) | Self::Puffer(growth) => write_growth(growth, f),
            Self::Dies(lifespan) => write!(f, " after {}", counted(*lifespan, "generation")),
            Self::Settles(end) => write_settling(end, f),
            Self::Unknown(Undecided { generations, too_large }) => {
                let why = if *too_large {
                    "it is too large to follow further"
                } else {
                    "--max-gens looks further"
                };
                write!(f, " after {}; {why}", counted(*generations, "generation"))
            }
        }
    }
}

fn name(object: &Periodic) -> String {
    object.name.map(|name| format!(" ({name})")).unwrap_or_default()
}

fn code_and_population(object: &Periodic) -> String {
    let Periodic { apgcode, min_population: least, max_population: most, .. } = object;
    let population = if least == most { least.to_string() } else { format!("{least} to {most}") };
    format!("  apgcode {apgcode}\n  population {population}")
}

fn motion(speed: Option<String>, (dx, dy): (i64, i64)) -> String {
    speed.map(|speed| format!(", {speed}, moving ({dx}, {dy}) a period")).unwrap_or_default()
}

fn write_periodic(object: &Periodic, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Periodic { period, heat, volatility, .. } = object;
    writeln!(
        f,
        "{}, period {period}{}",
        name(object),
        motion(object.speed(), object.displacement)
    )?;
    write!(f, "{}, heat {heat:.1}, volatility {volatility:.2}", code_and_population(object))
}

fn write_growth(growth: &Growth, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    writeln!(f, ", period {}{}", growth.period, motion(growth.speed(), growth.displacement))?;
    write!(f, "  grows by {} a period, emitting", counted(growth.cells_per_period, "cell"))?;
    write_census(&growth.emits, f)
}

fn write_settling(end: &Settling, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Settling { final_population: last, peak_population: peak, peak_generation, .. } = end;
    writeln!(f, " after {}", counted(end.lifespan, "generation"))?;
    write!(f, "  population {last} then; the peak was {peak}, at generation {peak_generation}")?;
    write_census(&end.census, f)
}

fn write_census(census: &Census, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let width =
        census.iter().filter_map(|entry| entry.object.name).map(str::len).max().unwrap_or(0);
    census.iter().try_for_each(|entry| {
        let Periodic { name, apgcode, .. } = &entry.object;
        write!(f, "\n  {:>5}  {:width$}  {apgcode}", entry.count, name.unwrap_or(""))
    })
}
