//! A line chart of population against generation.

use super::palette::{BORN, GRID_LINE, GROUND, LIVE, Theme};
use super::svg::{escape, opening};
use crate::geometry::Count;

const SIZE: (u32, u32) = (800, 450);
/// The plotting area, in pixels.
const LEFT: f64 = 90.0;
const RIGHT: f64 = 765.0;
const TOP: f64 = 50.0;
const BOTTOM: f64 = 390.0;

/// Population against generation. Its size stays the same however many points are added.
#[derive(Clone, Debug)]
pub struct Plot {
    span: [f64; 2],
    /// For each column of pixels that has points: the first, least, greatest and last of them.
    columns: Vec<Option<[(f64, f64); 4]>>,
}

impl Plot {
    /// An empty plot of the generations from `first` to `last`.
    pub fn new(first: &Count, last: &Count) -> Self {
        let span = [first.to_f64(), last.to_f64().max(first.to_f64() + 1.0)];
        Self { span, columns: vec![None; (RIGHT - LEFT) as usize + 1] }
    }

    /// Adds a point. Points go in order of generation.
    pub fn add(&mut self, generation: &Count, population: &Count) {
        let point = (self.x(generation.to_f64()), population.to_f64().min(f64::MAX / 8.0));
        let column = ((point.0 - LEFT) as usize).min(self.columns.len() - 1);
        let [_, least, greatest, last] = self.columns[column].get_or_insert([point; 4]);
        *least = if point.1 < least.1 { point } else { *least };
        *greatest = if point.1 > greatest.1 { point } else { *greatest };
        *last = point;
    }

    fn x(&self, generation: f64) -> f64 {
        let [first, last] = self.span;
        LEFT + (generation - first) / (last - first).max(1.0) * (RIGHT - LEFT)
    }

    /// The text of an SVG file.
    pub fn svg(&self, title: &str) -> String {
        let mut points: Vec<(f64, f64)> =
            self.columns.iter().flatten().flatten().copied().collect();
        points.sort_unstable_by(|a, b| a.0.total_cmp(&b.0));
        points.dedup();
        let peak = points.iter().map(|point| point.1).fold(1.0, f64::max);
        let ceiling = (peak / tick_spacing(peak)).ceil() * tick_spacing(peak);
        let y = |population: f64| BOTTOM - population / ceiling * (BOTTOM - TOP);
        let [ground, faint, line, ink] =
            [GROUND, GRID_LINE, BORN, LIVE].map(|ink| Theme::Light.palette().hex(ink));
        let text = |x: f64, y: f64, extra: &str, words: &str| {
            format!("<text x=\"{x:.1}\" y=\"{y:.1}\"{extra}>{words}</text>\n")
        };

        let mut svg = opening(SIZE, title, &ground);
        svg += &format!(
            "<g font-family=\"sans-serif\" font-size=\"13\" fill=\"{ink}\" text-anchor=\"middle\">\n"
        );
        for tick in ticks([0.0, ceiling], tick_spacing(peak)) {
            svg += &format!("<path d=\"M{LEFT} {:.1}H{RIGHT}\" stroke=\"{faint}\"/>\n", y(tick));
            svg += &text(LEFT - 8.0, y(tick) + 4.0, " text-anchor=\"end\"", &label(tick));
        }
        for tick in ticks(self.span, tick_spacing(self.span[1] - self.span[0])) {
            svg += &format!("<path d=\"M{:.1} {BOTTOM}v5\" stroke=\"{ink}\"/>\n", self.x(tick));
            svg += &text(self.x(tick), BOTTOM + 20.0, "", &label(tick));
        }
        let middle = f64::midpoint(LEFT, RIGHT);
        svg += &text(middle, 28.0, " font-size=\"17\"", &escape(title));
        svg += &text(middle, BOTTOM + 45.0, "", "generation");
        svg += &text(-f64::midpoint(TOP, BOTTOM), 20.0, " transform=\"rotate(-90)\"", "population");
        let path: Vec<String> =
            points.iter().map(|&(x, population)| format!("{x:.1},{:.1}", y(population))).collect();
        svg + &format!(
            "</g>\n<path d=\"M{LEFT} {TOP}V{BOTTOM}H{RIGHT}\" fill=\"none\" stroke=\"{ink}\"/>\n\
             <polyline points=\"{}\" fill=\"none\" stroke=\"{line}\" stroke-width=\"1.5\" \
             stroke-linejoin=\"round\"/>\n</svg>\n",
            path.join(" ")
        )
    }
}

/// A round number that cuts `range` into at most eight parts.
fn tick_spacing(range: f64) -> f64 {
    let power = 10f64.powf((range / 8.0).log10().floor()).max(1.0);
    [1.0, 2.0, 5.0]
        .into_iter()
        .map(|n| n * power)
        .find(|step| step * 8.0 >= range)
        .unwrap_or(10.0 * power)
}

fn ticks([first, last]: [f64; 2], spacing: f64) -> impl Iterator<Item = f64> {
    let start = (first / spacing).ceil();
    (0..10).map(move |i| (start + f64::from(i)) * spacing).filter(move |&tick| tick <= last)
}

fn label(value: f64) -> String {
    if value < 1e8 { format!("{value:.0}") } else { format!("{value:.2e}").replace(".00e", "e") }
}
