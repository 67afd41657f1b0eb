//! The census of a few soups at a time.
//!
//! A soup runs on a small field until that is quiet. Its islands and ships are then looked up by
//! shape. Only what is new or unusual goes to the classifier: a shape at its first sighting, ash with
//! longer periods, and a soup that outgrows the field or outlasts it.

use std::cmp::Reverse;
use std::sync::Arc;

use super::objects::Objects;
use super::ranges::Ranges;
use super::results::{Notable, Results, Seed};
use super::{Search, SoupSymmetry};
use crate::engine::Engine;
use crate::engine::small::{FIELDS, GENERATIONS_A_REPORT, Island, Report, SmallFields};
use crate::geometry::Point;
use crate::identify::Classifier;
use crate::pattern::Pattern;
use crate::pattern::rule::BinaryRule;
use crate::simulation::{Options, Simulation, SimulationError};

/// The budget of work: generations on the small field; then generations with the classifier, and the
/// sum of their populations.
const FIELD_GENERATIONS: u64 = 40_000;
const ORACLE_GENERATIONS: u64 = 40_000;
const ORACLE_EFFORT: u64 = 400_000_000;
/// Before the classifier, a soup is tried in long steps for as long as it is within these.
const PLANE_GENERATIONS: u64 = 12_000;
const PLANE_POPULATION: u64 = 10_000;
/// A busy soup is taken apart once this many reports in a row are the same as the one before.
const STEADY_REPORTS: u32 = 3;

const LONG_LIFE: u64 = 25_000;
const LONG_VANISHING: u64 = 500;
const HUGE_POPULATION: u64 = 3000;

type Outcome<T> = Result<T, SimulationError>;

/// A soup that is on a field.
#[derive(Clone, Copy)]
struct Soup {
    number: u64,
    last_report: Report,
    steady_reports: u32,
    reports_needed: u32,
}

enum SoupEnd {
    NotYet,
    /// It had settled or vanished by this generation.
    By(u64),
    /// It grows for ever, or is unfinished.
    Never,
}

pub(super) struct Counter {
    rule: BinaryRule,
    symmetry: SoupSymmetry,
    is_mirrored: bool,
    root: Arc<str>,
    fields: SmallFields,
    soups: [Option<Soup>; FIELDS],
    plane: Simulation,
    classifier: Classifier,
    objects: Objects,
    islands: Vec<Island>,
    done: Ranges,
    batch: Results,
}

impl Counter {
    pub(super) fn new(search: &Search, rule: BinaryRule, options: &Options) -> Self {
        let symmetry = search.symmetry;
        Self {
            rule,
            symmetry,
            is_mirrored: rule.is_hexagonal(),
            root: search.root.as_str().into(),
            fields: SmallFields::new(&rule),
            soups: [None; FIELDS],
            plane: Simulation::with_options(
                &Pattern::default(),
                &options.clone().engine(Engine::Tile),
            ),
            classifier: Classifier::new(rule, options),
            objects: Objects::default(),
            islands: Vec::new(),
            done: Ranges::default(),
            batch: Results::new(rule.into(), symmetry),
        }
    }

    /// Adds one more soup to the batch, whole or not at all. Says whether there was one.
    pub(super) fn count_next(&mut self, numbers: &mut impl Iterator<Item = u64>) -> Outcome<bool> {
        for field in 0..FIELDS {
            if self.soups[field].is_none() {
                self.soups[field] = numbers.next().map(|number| self.load(field, number));
            }
        }
        while let Some((field, report)) = self.fields.run() {
            let Some(mut soup) = self.soups[field].take() else { continue };
            self.objects.start_again();
            match self.consider(field, &mut soup, report)? {
                SoupEnd::NotYet => self.fields.fields[field].resume(),
                SoupEnd::By(generation) => {
                    return self.record(soup.number, Some(generation)).map(|()| true);
                }
                SoupEnd::Never => return self.record(soup.number, None).map(|()| true),
            }
            self.soups[field] = Some(soup);
        }
        Ok(false)
    }

    /// The results of the soups that were counted since the last batch.
    pub(super) fn take_batch(&mut self) -> Results {
        let mut batch =
            std::mem::replace(&mut self.batch, Results::new(self.rule.into(), self.symmetry));
        batch.soups = self.done.len();
        batch.roots.entry(self.root.to_string()).or_default().done = std::mem::take(&mut self.done);
        batch.objects = self.objects.take_tallies(&self.root);
        batch.notable.values_mut().for_each(|soups| soups.sort_unstable());
        batch.unfinished.sort_unstable();
        batch
    }

    fn seed(&self, number: u64) -> Seed {
        Seed { root: self.root.clone(), number }
    }

    fn load(&mut self, field: usize, number: u64) -> Soup {
        let rows = self.symmetry.rows(&self.seed(number).to_string(), self.is_mirrored);
        // The widest soups reach x = 255, and are moved to the middle.
        let back = rows.iter().map(|(start, _)| start.x).max().unwrap_or(0) / 2;
        let moved = rows.into_iter().map(|(start, row)| (Point::new(start.x - back, start.y), row));
        self.fields.fields[field].load(moved);
        Soup {
            number,
            last_report: Report::Passing,
            steady_reports: 0,
            reports_needed: STEADY_REPORTS,
        }
    }

    /// Finds the soup's objects, if it is time to.
    fn consider(&mut self, field: usize, soup: &mut Soup, report: Report) -> Outcome<SoupEnd> {
        let generation = self.fields.fields[field].generation();
        if report == Report::Quiet {
            return self.count_quiet(field).map(|()| SoupEnd::By(generation));
        } else if report == Report::Outgrown || generation >= FIELD_GENERATIONS {
            let lifespan = self.run_on_plane(&self.fields.fields[field].cells())?;
            return Ok(
                lifespan.map_or(SoupEnd::Never, |lifespan| SoupEnd::By(generation + lifespan))
            );
        }
        let is_steady =
            std::mem::replace(&mut soup.last_report, report) == report && report != Report::Passing;
        soup.steady_reports = if is_steady { soup.steady_reports + 1 } else { 0 };
        if soup.steady_reports == soup.reports_needed {
            if self.count_settled(self.fields.fields[field].cells())? {
                return Ok(SoupEnd::By(generation));
            }
            (soup.steady_reports, soup.reports_needed) = (0, 2 * soup.reports_needed);
        }
        Ok(SoupEnd::NotYet)
    }

    /// Says whether the cells have settled.
    fn count_settled(&mut self, cells: Vec<Point>) -> Outcome<bool> {
        Ok(self
            .classifier
            .census(cells)?
            .inspect(|census| self.objects.add_census(census))
            .is_some())
    }

    fn count_quiet(&mut self, field: usize) -> Outcome<()> {
        let mut islands = std::mem::take(&mut self.islands);
        self.fields.take_islands(field, &mut islands);
        let ships = self.fields.fields[field].ships();
        islands.extend(ships.map(|(corner, cells)| Island::Small { corner, phases: [cells, 0] }));
        let mut are_all_objects = true;
        for island in &islands {
            are_all_objects &= self.objects.add_island(island, &self.rule, &mut self.classifier)?;
        }
        if !are_all_objects {
            self.objects.start_again();
            let cells: Vec<Point> = islands.iter().flat_map(|island| island.cells(0)).collect();
            if !self.count_settled(cells.clone())? {
                self.run_on_plane(&cells)?;
            }
        }
        islands.clear();
        self.islands = islands;
        Ok(())
    }

    /// Most soups have soon settled, which long steps show more cheaply than the classifier's short ones.
    fn run_on_plane(&mut self, cells: &[Point]) -> Outcome<Option<u64>> {
        self.plane
            .reset(&Pattern::new(cells.iter().copied().collect()).with_rule(self.rule.into()));
        let mut population = self.plane.population();
        for steps in 1..=PLANE_GENERATIONS / GENERATIONS_A_REPORT {
            self.plane.advance(GENERATIONS_A_REPORT)?;
            let is_steady =
                std::mem::replace(&mut population, self.plane.population()) == population;
            if population > PLANE_POPULATION.into() {
                break;
            } else if is_steady
                && self
                    .count_settled(self.plane.cells().points().into_iter().flatten().collect())?
            {
                return Ok(Some(steps * GENERATIONS_A_REPORT));
            }
        }
        let fate = self.classifier.fate(cells, ORACLE_GENERATIONS, ORACLE_EFFORT)?;
        Ok(self.objects.add_fate(fate))
    }

    fn record(&mut self, number: u64, ended_by: Option<u64>) -> Outcome<()> {
        for (kind, score) in
            ended_by.map_or(Ok(Vec::new()), |generation| self.notes(number, generation))?
        {
            let seed = self.seed(number);
            self.batch.notable.entry(kind).or_default().push((Reverse(score), seed));
        }
        if self.objects.is_unfinished() {
            self.batch.unfinished.push(self.seed(number));
        }
        self.objects.count_as(number);
        self.done.add(number..number + 1);
        Ok(())
    }

    /// How a soup is notable. The few that could be so for their age are run again, to date them.
    fn notes(&mut self, number: u64, ended_by: u64) -> Outcome<Vec<(Notable, u64)>> {
        let population = self.objects.population();
        let (kind, least) = match population {
            0 => (Notable::Vanishing, LONG_VANISHING),
            _ => (Notable::LongLived, LONG_LIFE),
        };
        let mut lifespan = None;
        if ended_by >= least {
            let cells = self.symmetry.points(&self.seed(number).to_string(), self.is_mirrored);
            let fate = self.classifier.fate(
                &cells,
                2 * (FIELD_GENERATIONS + ORACLE_GENERATIONS),
                2 * ORACLE_EFFORT,
            )?;
            lifespan = fate.and_then(|fate| fate.lifespan).filter(|&lifespan| lifespan >= least);
        }
        let huge = (population >= HUGE_POPULATION).then_some((Notable::Huge, population));
        Ok(lifespan.map(|lifespan| (kind, lifespan)).into_iter().chain(huge).collect())
    }
}
