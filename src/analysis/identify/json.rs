//! An identity as JSON.

use super::report::{Census, Growing, Growth, Identity, Periodic, Undecided};
use super::words::outputs;
use crate::json::Json;
use crate::simulation::SimulationError;

impl Identity {
    /// One line of JSON, as `life-sparse identify --json` prints it for an input of this name.
    ///
    /// ```
    /// let domino = life_sparse::analysis::identify(&"2o!".parse()?, 10);
    /// assert_eq!(domino.to_json("domino"), r#"{"input":"domino","kind":"dies","lifespan":1}"#);
    /// # Ok::<(), life_sparse::format::ReadError>(())
    /// ```
    pub fn to_json(&self, input: &str) -> String {
        self.json(input).to_string()
    }

    /// The same, with the place of each of a census's `objects`.
    pub fn to_json_with_places(&self, input: &str) -> String {
        let Self::Settles(end) = self else { return self.to_json(input) };
        let objects = end.census.iter().flat_map(|entry| {
            let object = || Json::default().with("apgcode", &entry.object.apgcode);
            entry.places.iter().map(move |at| {
                object().with("x", &at.x).with("y", &at.y).with("direction", at.direction())
            })
        });
        self.json(input).with("objects", objects.collect::<Vec<_>>()).to_string()
    }

    fn json(&self, input: &str) -> Json {
        let json = Json::default().with("input", input).with("kind", self.kind());
        match self {
            Self::StillLife(object) | Self::Oscillator(object) | Self::Spaceship(object) => {
                with_periodic(json, object)
            }
            Self::Gun(growth) | Self::Puffer(growth) => with_growth(json, growth),
            Self::Grows(Growing {
                order,
                period,
                cells_per_period,
                is_proved,
                generations,
                population,
            }) => json
                .with("order", order.to_string())
                .with("period", period)
                .with("growth", cells_per_period)
                .with("proved", is_proved)
                .with("generations", generations)
                .with("population", population),
            Self::Dies(lifespan) => json.with("lifespan", lifespan),
            Self::Settles(end) => json
                .with("lifespan", end.lifespan)
                .with("final_population", end.final_population)
                .with("peak_population", end.peak_population)
                .with("peak_generation", end.peak_generation)
                .with("census", counts(&end.census)),
            Self::Unknown(search) => json
                .with("generations", search.generations)
                .with("reason", reason(search))
                .with("sampled_generations", search.sampled_generations)
                .with("min_population", &search.least_population)
                .with("max_population", &search.greatest_population),
        }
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

fn with_periodic(json: Json, object: &Periodic) -> Json {
    let (facts, is_measured) = (object.facts.as_deref(), !object.heat.is_nan());
    let phases = facts.and_then(|facts| facts.phases.as_ref());
    let in_place = phases.filter(|_| object.displacement == (0, 0));
    let rules = phases.and_then(|phases| phases.rules);
    json.with("period", object.period)
        .with("displacement", object.displacement)
        .with("speed", object.speed())
        .with("apgcode", &object.apgcode)
        .with("name", object.name)
        .with("heat", object.heat)
        .with("volatility", object.volatility)
        .with("min_population", is_measured.then_some(object.min_population))
        .with("max_population", is_measured.then_some(object.max_population))
        .with("mod", phases.map(|phases| phases.modulus))
        .with("symmetry", facts.map(|facts| facts.symmetry))
        .with("bounding_box", facts.map(|facts| &facts.bounding_box))
        .with("rotor", in_place.map(|phases| phases.rotor))
        .with("stator", in_place.map(|phases| phases.stator))
        .with("strict_volatility", in_place.map(|phases| phases.strict_volatility))
        .with("min_rule", rules.map(|(least, _)| least.to_string()))
        .with("max_rule", rules.map(|(_, greatest)| greatest.to_string()))
}

fn with_growth(json: Json, growth: &Growth) -> Json {
    let output = growth.emits.iter().flat_map(|entry| {
        outputs(entry).into_iter().map(|(direction, count)| {
            Json::default()
                .with("apgcode", &entry.object.apgcode)
                .with("direction", direction)
                .with("count", count)
        })
    });
    json.with("period", growth.period)
        .with("displacement", growth.displacement)
        .with("speed", growth.speed())
        .with("growth", growth.cells_per_period)
        .with("emits", counts(&growth.emits))
        .with("output", output.collect::<Vec<_>>())
        .with("rake", growth.is_rake())
        .with("apgcode", &growth.apgcode)
        .with("proved", true)
}

fn counts(census: &Census) -> Json {
    census.iter().fold(Json::default(), |json, entry| json.with(&entry.object.apgcode, entry.count))
}
