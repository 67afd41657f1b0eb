//! An identity in words.

use std::collections::BTreeMap;
use std::fmt;

use super::{
    Census, CensusEntry, Emitter, Facts, Growth, Identity, Order, Periodic, Settling, Undecided,
};
use crate::geometry::Bounds;
use crate::pattern::Pattern;
use crate::text::counted;

const MAX_CODE_SHOWN: usize = 80;

impl Identity {
    /// Its kind in a word or two: `still life`, `oscillator`, `spaceship`, `gun`, `puffer`, `grows`,
    /// `dies`, `settles` or `unknown`. More may be added.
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
            Self::Grows(_) => "grows",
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

    /// A line for each object of a census, saying where it is when the pattern has settled.
    pub fn places(&self) -> Vec<String> {
        let Self::Settles(end) = self else { return Vec::new() };
        let lines = end.census.iter().flat_map(|CensusEntry { object, places, .. }| {
            places.iter().map(|at| {
                let going = at.direction().map(|way| format!(", going {way}")).unwrap_or_default();
                format!(
                    "{} at ({}, {}){going}",
                    object.name.map_or_else(|| label(object), String::from),
                    at.x,
                    at.y
                )
            })
        });
        lines.collect()
    }
}

/// As `life-sparse identify` prints it: a line of verdict, and indented lines of detail.
///
/// ```
/// let block = life_sparse::analysis::identify(&"2o$2o!".parse()?, 10);
/// assert!(block.to_string().starts_with("still life (block)\n  apgcode xs4_33\n  population 4\n"));
/// # Ok::<(), life_sparse::format::ReadError>(())
/// ```
impl fmt::Display for Identity {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.kind())?;
        match self {
            Self::StillLife(object) | Self::Oscillator(object) | Self::Spaceship(object) => {
                write_periodic(object, f)
            }
            Self::Gun(emitter) | Self::Puffer(emitter) => write_emitter(emitter, f),
            Self::Grows(growth) => write_growth(growth, f),
            Self::Dies(lifespan) => write!(f, " after {}", counted(*lifespan, "generation")),
            Self::Settles(end) => write_settling(end, f),
            Self::Unknown(search) => write_undecided(search, f),
        }
    }
}

/// `linear`, `quadratic` or `other`.
impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(match self {
            Self::Linear => "linear",
            Self::Quadratic => "quadratic",
            Self::Other => "other",
        })
    }
}

/// An object's code or, if that is too long to read, its period, cells and size.
fn label(object: &Periodic) -> String {
    let code = &object.apgcode;
    let drawn = (code.len() > MAX_CODE_SHOWN).then(|| code.parse::<Pattern>().ok()).flatten();
    let Some(Bounds { width, height, .. }) = drawn.and_then(|pattern| pattern.cells().bounds())
    else {
        return code.clone();
    };
    let kind = match object.period {
        period if object.displacement != (0, 0) => format!("period {period} spaceship"),
        1 => "still life".into(),
        period => format!("period {period} oscillator"),
    };
    format!(
        "{kind}, {} cells, {width}x{height}",
        range(object.min_population, object.max_population)
    )
}

fn range(least: impl fmt::Display, most: impl fmt::Display) -> String {
    let [least, most] = [least.to_string(), most.to_string()];
    if least == most { least } else { format!("{least} to {most}") }
}

fn motion(speed: Option<String>, (dx, dy): (i64, i64)) -> String {
    speed.map(|speed| format!(", {speed}, moving ({dx}, {dy}) a period")).unwrap_or_default()
}

fn write_periodic(object: &Periodic, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let changes = object.displacement != (0, 0) || object.period > 1;
    if let Some(name) = object.name {
        write!(f, " ({name})")?;
    }
    if changes {
        write!(f, ", period {}{}", object.period, motion(object.speed(), object.displacement))?;
    }
    match object.apgcode.len() {
        0 => {}
        1..=MAX_CODE_SHOWN => write!(f, "\n  apgcode {}", object.apgcode)?,
        length => write!(f, "\n  apgcode of {length} characters, which --json gives")?,
    }
    write!(f, "\n  population {}", range(object.min_population, object.max_population))?;
    match object.heat {
        None => f.write_str(" in this phase; it is too large to measure in them all")?,
        Some(heat) if changes => write!(f, ", heat {heat:.1}")?,
        Some(_) => {}
    }
    if changes && let Some(volatility) = object.volatility {
        write!(f, ", volatility {volatility:.2}")?;
    }
    object.facts.as_ref().map_or(Ok(()), |facts| write_facts(facts, changes, f))
}

fn write_facts(facts: &Facts, changes: bool, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    if changes
        && let Facts {
            strict_volatility: Some(strict),
            rotor: Some(rotor),
            stator: Some(stator),
            ..
        } = facts
    {
        write!(f, " (strict {strict:.2}), rotor {rotor}, stator {stator}")?;
    }
    let (width, height) = &facts.bounding_box;
    write!(f, "\n  {width}x{height} box, symmetry {}", facts.symmetry)?;
    if changes && let Some(modulus) = facts.modulus {
        write!(f, ", mod {modulus}")?;
    }
    if let Some((least, greatest)) = &facts.rules {
        write!(f, "\n  works from {least} to {greatest}")?;
    }
    Ok(())
}

/// How many of one kind go each way.
pub(crate) fn outputs(entry: &CensusEntry) -> BTreeMap<Option<&'static str>, u64> {
    let mut ways = BTreeMap::new();
    entry.places.iter().for_each(|place| *ways.entry(place.direction()).or_default() += 1);
    ways
}

fn write_emitter(emitter: &Emitter, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let rake = if emitter.is_rake() { " (rake)" } else { "" };
    writeln!(
        f,
        "{rake}, period {}{}",
        emitter.period,
        motion(emitter.speed(), emitter.displacement)
    )?;
    emitter.apgcode.iter().try_for_each(|code| writeln!(f, "  apgcode {code}"))?;
    write!(f, "  grows by {} a period, emitting", counted(emitter.cells_per_period, "cell"))?;
    write_census(&emitter.emits, f, |entry| {
        let ways: Vec<&str> = outputs(entry).into_keys().flatten().collect();
        if ways.is_empty() { String::new() } else { format!("  going {}", ways.join(" and ")) }
    })
}

fn write_growth(growth: &Growth, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    f.write_str(match growth.order {
        Order::Linear => " linearly",
        Order::Quadratic => " quadratically",
        Order::Other => " at no steady rate",
    })?;
    if !growth.is_proved {
        write!(f, " up to generation {}", growth.generations)?;
    }
    if let Some((period, gain)) = growth.period.zip(growth.cells_per_period) {
        write!(f, ", by {} every {}", counted(gain, "cell"), counted(period, "generation"))?;
    }
    if growth.is_proved {
        f.write_str("\n  proved: it is several guns or puffers that never meet")
    } else {
        write!(
            f,
            "\n  observed, not proved: {} at generation {}",
            counted(&growth.population, "cell"),
            growth.generations
        )
    }
}

fn write_settling(end: &Settling, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let Settling { final_population: last, peak_population: peak, peak_generation, .. } = end;
    writeln!(f, " after {}", counted(end.lifespan, "generation"))?;
    write!(f, "  population {last} then; the peak was {peak}, at generation {peak_generation}")?;
    if let Some(whole) = &end.whole {
        let motion = motion(whole.speed(), whole.displacement);
        write!(f, "\n  from then on it has period {}{motion}", whole.period)?;
    }
    write_census(&end.census, f, |_| String::new())
}

fn write_undecided(search: &Undecided, f: &mut fmt::Formatter<'_>) -> fmt::Result {
    let why = match search.stopped {
        Some(stop) => format!("it was stopped: {stop}"),
        None if search.too_large => {
            "it used up the budget of cells to follow, which a greater --max-gens raises".into()
        }
        None => "--max-gens looks further".into(),
    };
    writeln!(f, " after {}; {why}", counted(search.generations, "generation"))?;
    let populations = range(&search.least_population, &search.greatest_population);
    let last = search.sampled_generations;
    let sought =
        if search.seeks_growth { "period or steady growth" } else { "period of the whole" };
    write!(f, "  no {sought} up to generation {last}, in samples of {populations} cells")
}

fn write_census(
    census: &Census,
    f: &mut fmt::Formatter<'_>,
    remark: impl Fn(&CensusEntry) -> String,
) -> fmt::Result {
    let width =
        census.iter().filter_map(|entry| entry.object.name).map(str::len).max().unwrap_or(0);
    census.iter().try_for_each(|entry| {
        let name = entry.object.name;
        let apgcode = label(&entry.object);
        write!(
            f,
            "\n  {:>5}  {:width$}  {apgcode}{}",
            entry.count,
            name.unwrap_or(""),
            remark(entry)
        )
    })
}
