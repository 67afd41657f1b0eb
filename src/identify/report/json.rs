//! An identity as JSON.

use indexmap::IndexMap;
use serde::Serialize;

use super::words::outputs;
use super::{Census, Emitter, Identity, Periodic, Undecided};
use crate::simulation::SimulationError;
use crate::text::json::{self, Exact};

#[derive(Serialize)]
struct Line<'a> {
    input: &'a str,
    kind: &'static str,
    #[serde(flatten)]
    details: Details<'a>,
    #[serde(skip_serializing_if = "Option::is_none")]
    objects: Option<Vec<Located<'a>>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    title: Option<&'a str>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum Details<'a> {
    Periodic {
        period: u64,
        displacement: (i64, i64),
        speed: Option<String>,
        apgcode: Option<&'a str>,
        name: Option<&'a str>,
        heat: Option<f64>,
        volatility: Option<f64>,
        min_population: Option<u64>,
        max_population: Option<u64>,
        r#mod: Option<u64>,
        symmetry: Option<&'a str>,
        bounding_box: Option<[Exact; 2]>,
        rotor: Option<u64>,
        stator: Option<u64>,
        strict_volatility: Option<f64>,
        min_rule: Option<String>,
        max_rule: Option<String>,
    },
    Emitter {
        period: u64,
        displacement: (i64, i64),
        speed: Option<String>,
        growth: u64,
        emits: IndexMap<&'a str, u64>,
        output: Vec<Output<'a>>,
        rake: bool,
        apgcode: Option<&'a str>,
        proved: bool,
    },
    Growth {
        order: String,
        period: Option<u64>,
        growth: Option<u64>,
        proved: bool,
        generations: u64,
        population: Exact,
    },
    Death {
        lifespan: u64,
    },
    Settling {
        lifespan: u64,
        final_population: u64,
        peak_population: u64,
        peak_generation: u64,
        census: IndexMap<&'a str, u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        period: Option<u64>,
        #[serde(skip_serializing_if = "Option::is_none")]
        speed: Option<String>,
    },
    Unknown {
        generations: u64,
        reason: &'static str,
        sampled_generations: u64,
        min_population: Exact,
        max_population: Exact,
    },
}

#[derive(Serialize)]
struct Output<'a> {
    apgcode: &'a str,
    direction: Option<&'static str>,
    count: u64,
}

#[derive(Serialize)]
struct Located<'a> {
    apgcode: &'a str,
    x: Exact,
    y: Exact,
    direction: Option<&'static str>,
}

impl Identity {
    /// One line of JSON, as `life-sparse identify --json` prints it for an input of this name.
    ///
    /// ```
    /// let domino = life_sparse::analysis::identify(&"2o!".parse()?, 10);
    /// assert_eq!(domino.to_json("domino"), r#"{"input":"domino","kind":"dies","lifespan":1}"#);
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn to_json(&self, input: &str) -> String {
        json::line(&self.line(input))
    }

    /// One line of JSON that also gives the file's own name for the pattern, and, if it `has_places`,
    /// the place of each of a census's `objects`.
    pub fn to_json_with(&self, input: &str, title: Option<&str>, has_places: bool) -> String {
        let objects = match self {
            Self::Settles(end) if has_places => Some(located(&end.census)),
            _ => None,
        };
        json::line(&Line { title, objects, ..self.line(input) })
    }

    fn line<'a>(&'a self, input: &'a str) -> Line<'a> {
        let details = match self {
            Self::StillLife(object) | Self::Oscillator(object) | Self::Spaceship(object) => {
                of_periodic(object)
            }
            Self::Gun(emitter) | Self::Puffer(emitter) => of_emitter(emitter),
            Self::Grows(growth) => Details::Growth {
                order: growth.order.to_string(),
                period: growth.period,
                growth: growth.cells_per_period,
                proved: growth.is_proved,
                generations: growth.generations,
                population: Exact::of(&growth.population),
            },
            Self::Dies(lifespan) => Details::Death { lifespan: *lifespan },
            Self::Settles(end) => Details::Settling {
                lifespan: end.lifespan,
                final_population: end.final_population,
                peak_population: end.peak_population,
                peak_generation: end.peak_generation,
                census: counts(&end.census),
                period: end.whole.as_ref().map(|whole| whole.period),
                speed: end.whole.as_ref().and_then(|whole| whole.speed()),
            },
            Self::Unknown(search) => Details::Unknown {
                generations: search.generations,
                reason: reason(search),
                sampled_generations: search.sampled_generations,
                min_population: Exact::of(&search.least_population),
                max_population: Exact::of(&search.greatest_population),
            },
        };
        Line { input, title: None, kind: self.kind(), details, objects: None }
    }
}

fn reason(search: &Undecided) -> &'static str {
    match search.stopped {
        Some(SimulationError::Cancelled) => "interrupted",
        Some(SimulationError::TimedOut) => "timeout",
        Some(SimulationError::OutOfMemory) => "memory",
        None if !search.too_large => "max gens",
        _ => "too large",
    }
}

fn of_periodic(object: &Periodic) -> Details<'_> {
    let facts = object.facts.as_deref();
    let is_measured = object.heat.is_some();
    let rules = facts.and_then(|facts| facts.rules.as_ref());
    Details::Periodic {
        period: object.period,
        displacement: object.displacement,
        speed: object.speed(),
        apgcode: Some(object.apgcode.as_str()).filter(|code| !code.is_empty()),
        name: object.name,
        heat: object.heat,
        // No cell of a spaceship is always live.
        volatility: object.volatility.or(is_measured.then_some(1.0)),
        min_population: is_measured.then_some(object.min_population),
        max_population: is_measured.then_some(object.max_population),
        r#mod: facts.and_then(|facts| facts.modulus),
        symmetry: facts.map(|facts| facts.symmetry),
        bounding_box: facts.map(|facts| Exact::pair(&facts.bounding_box)),
        rotor: facts.and_then(|facts| facts.rotor),
        stator: facts.and_then(|facts| facts.stator),
        strict_volatility: facts.and_then(|facts| facts.strict_volatility),
        min_rule: rules.map(|(least, _)| least.to_string()),
        max_rule: rules.map(|(_, greatest)| greatest.to_string()),
    }
}

fn of_emitter(emitter: &Emitter) -> Details<'_> {
    let output = emitter.emits.iter().flat_map(|entry| {
        let apgcode = &entry.object.apgcode;
        outputs(entry).into_iter().map(|(direction, count)| Output { apgcode, direction, count })
    });
    Details::Emitter {
        period: emitter.period,
        displacement: emitter.displacement,
        speed: emitter.speed(),
        growth: emitter.cells_per_period,
        emits: counts(&emitter.emits),
        output: output.collect(),
        rake: emitter.is_rake(),
        apgcode: emitter.apgcode.as_deref(),
        proved: true,
    }
}

pub(crate) fn counts(census: &Census) -> IndexMap<&str, u64> {
    census.iter().map(|entry| (entry.object.apgcode.as_str(), entry.count)).collect()
}

fn located(census: &Census) -> Vec<Located<'_>> {
    let objects = census.iter().flat_map(|entry| {
        entry.places.iter().map(|place| Located {
            apgcode: &entry.object.apgcode,
            x: Exact::of(&place.x),
            y: Exact::of(&place.y),
            direction: place.direction(),
        })
    });
    objects.collect()
}
