//! Pictures and animations.

use life_sparse::Count;
use life_sparse::analysis::{Comparison, Side};
use life_sparse::format::{self, Format};
use life_sparse::render::{self, Animator, Still, Theme};
use pyo3::prelude::*;

use crate::errors::{not_drawn, refused, stopped};
use crate::files::Document;
use crate::pattern::Pattern;
use crate::values::{Int, Rectangle, bounds_of};
use crate::work::Limits;

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Style(pub(crate) render::Style);

#[pymethods]
impl Style {
    #[new]
    #[pyo3(signature = (*, viewport=None, cell_size=None, grid_lines=None, theme="light", whole=false, counter=false))]
    fn new(
        viewport: Option<Rectangle>,
        cell_size: Option<Int>,
        grid_lines: Option<bool>,
        theme: &str,
        whole: bool,
        counter: bool,
    ) -> PyResult<Self> {
        let mut style = render::Style::default().whole(whole).counter(counter).theme(match theme {
            "light" => Theme::Light,
            "dark" => Theme::Dark,
            _ => return Err(refused("the theme must be 'light' or 'dark'")),
        });
        if let Some(viewport) = viewport {
            style = style.viewport(bounds_of(viewport)?);
        }
        match cell_size.map(|pixels| pixels.within("cell_size")).transpose()? {
            Some(0) => return Err(refused("cell_size must be 1 or more")),
            Some(pixels) => style = style.cell_size(pixels),
            None => {}
        }
        if let Some(is_shown) = grid_lines {
            style = style.grid_lines(is_shown);
        }
        Ok(Self(style))
    }

    fn ringing(&self, object: &Pattern) -> Self {
        Self(self.0.clone().ring(object.0.clone()))
    }
}

#[pyclass(frozen, module = "life_sparse._core")]
pub(crate) struct Image {
    image: render::Image,
    left_out: Count,
}

impl From<Still> for Image {
    fn from(Still { image, left_out, .. }: Still) -> Self {
        Self { image, left_out }
    }
}

impl From<render::Image> for Image {
    fn from(image: render::Image) -> Self {
        Self { image, left_out: Count::default() }
    }
}

#[pymethods]
impl Image {
    fn png(&self, py: Python) -> PyResult<Vec<u8>> {
        py.detach(|| self.image.png()).map_err(not_drawn)
    }

    fn svg(&self, py: Python, title: &str) -> PyResult<String> {
        py.detach(|| self.image.svg(title)).map_err(not_drawn)
    }

    fn left_out(&self) -> Int {
        self.left_out.clone().into()
    }
}

#[pyfunction]
pub(crate) fn draw(
    py: Python,
    pattern: &Pattern,
    generations: Int,
    trails: bool,
    style: &Style,
    limits: &Limits,
) -> PyResult<Image> {
    let pattern = pattern.0.clone();
    let style = style.0.clone();
    let options = limits.options.clone();
    let generations = generations.count("generations")?;
    limits.watch(py, move || {
        let still = if trails {
            Still::with_trails(&pattern, generations, &style, &options)
        } else {
            Still::new(&pattern.advanced(generations, &options).map_err(stopped)?, &style, &options)
        };
        still.map(Image::from).map_err(not_drawn)
    })
}

#[pyfunction]
pub(crate) fn draw_comparison(
    py: Python,
    old: &Document,
    new: &Document,
    ignore_position: bool,
    style: &Style,
) -> PyResult<Image> {
    let sides = [old.0.clone(), new.0.clone()];
    let style = style.0.clone();
    Limits::default().watch(py, move || {
        let image = render::Image::of_comparison(&comparison(&sides, ignore_position), &style);
        image.map(Image::from).map_err(not_drawn)
    })
}

/// The generations in all, those from one frame to the next, and the frames a second.
type Timing = (Option<Int>, Option<Int>, f64);

/// The generations to pass over, whether to end when it settles, and whether to follow what is ringed.
type Story = (Option<Int>, bool, bool);

/// The GIF, and the spaceships that it leaves out.
#[pyfunction]
pub(crate) fn animate(
    py: Python,
    pattern: &Pattern,
    timing: Timing,
    story: Story,
    trails: bool,
    style: &Style,
    limits: &Limits,
) -> PyResult<(Vec<u8>, Int)> {
    let (generations, every, fps) = timing;
    let (start, until_settled, follow) = story;
    if !(0.1..=50.0).contains(&fps) {
        return Err(refused("fps must be from 0.1 to 50"));
    }
    let mut animator = Animator::default().frames_per_second(fps).trails(trails);
    animator = animator.until_settled(until_settled).follow(follow);
    if let Some(start) = start {
        animator = animator.start(start.count("start")?);
    }
    if let Some(generations) = generations {
        animator = animator.generations(generations.count("generations")?);
    }
    if let Some(every) = every {
        animator = animator.step(every.count("every")?);
    }
    let animator = animator.style(style.0.clone()).simulation(limits.options.clone());
    let pattern = pattern.0.clone();
    let gif = limits.watch(py, move || animator.animate(&pattern).map_err(not_drawn))?;
    Ok((gif.bytes, gif.left_out.into()))
}

#[pyfunction]
pub(crate) fn text_picture(py: Python, pattern: &Pattern, columns: u16, lines: u16) -> String {
    py.detach(|| render::text_picture(&pattern.0, columns, lines))
}

/// A loaded pattern has a position whatever its format was, so positions are always compared.
pub(crate) fn comparison(sides: &[format::Document; 2], ignore_position: bool) -> Comparison {
    let old = Side::of_file("old", &sides[0]).read_as(Format::Rle);
    let new = Side::of_file("new", &sides[1]).read_as(Format::Rle);
    if ignore_position {
        Comparison::ignoring_position(old, new)
    } else {
        Comparison::new(old, new)
    }
}
