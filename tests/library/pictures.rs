//! Pictures, checked by their decoded pixels.

use life_sparse::analysis::Diff;
use life_sparse::render::{
    Animator, Canvas, Image, Plot, Raster, RenderError, Still, Style, Viewport,
};
use life_sparse::{Bounds, CellSet, Options, Pattern, Topology};
use proptest::prelude::*;

use crate::support::{advance, cells, classic, oracle, points, seeded};

fn canvas(frame: Bounds, style: Style) -> Canvas {
    Canvas::new(None, &Topology::PLANE, &style.viewport(frame)).unwrap()
}

fn digit(ink: &u8) -> char {
    char::from_digit((*ink).into(), 36).unwrap()
}

/// The palette index of each pixel, a line of digits to a row.
fn decoded(image: &Image) -> Vec<String> {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(image.png().unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().line_size;
    pixels.chunks(width).map(|row| row.iter().map(digit).collect()).collect()
}

/// Each frame of a GIF as it is seen, with its delay.
fn played(bytes: &[u8]) -> Vec<(String, u16)> {
    let (mut player, mut frames) = (gif::Decoder::new(bytes).unwrap(), Vec::new());
    let mut screen = vec![0; usize::from(player.width()) * usize::from(player.height())];
    while let Some(frame) = player.read_next_frame().unwrap() {
        let changes = screen.iter_mut().zip(&*frame.buffer);
        let changes = changes.filter(|(_, ink)| Some(**ink) != frame.transparent);
        changes.for_each(|(pixel, ink)| *pixel = *ink);
        frames.push((screen.iter().map(digit).collect(), frame.delay));
    }
    frames
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn a_sample_is_live_if_any_of_its_cells_is(cells in cells(), x in -90..0i64, y in -90..0i64, samples in 1..200u16) {
        let view = Viewport::fit(&Bounds::new(x, y, 150, 130), samples, samples);
        let (raster, live) = (Raster::new(&cells, &view), points(&cells));
        let expected: Vec<_> = live.iter().map(|cell| ((cell.0 - x) >> view.zoom, (cell.1 - y) >> view.zoom)).collect();
        for (column, row) in (0..view.rows).flat_map(|row| (0..view.columns).map(move |column| (column, row))) {
            prop_assert_eq!(raster.is_live(column.into(), row.into()), expected.contains(&(column.into(), row.into())));
        }
    }
}

#[test]
fn a_png_has_the_cells() {
    let image = canvas(Bounds::new(-1, 0, 4, 3), Style::default().cell_size(1))
        .draw(classic("glider").cells());
    assert_eq!(decoded(&image), ["00f0", "000f", "0fff"]);
}

#[test]
fn a_death_differs_from_a_birth_in_shape_as_well_as_colour() {
    let [old, new]: [CellSet; 2] =
        [[(0, 0), (1, 0)], [(1, 0), (2, 0)]].map(|cells| cells.into_iter().collect());
    let image = canvas(Bounds::new(0, 0, 3, 1), Style::default().cell_size(6))
        .draw_diff(&Diff::new(&old, &new));
    assert_eq!(decoded(&image)[3], "1500051333331444441");
}

#[test]
fn lone_gliders_show_at_any_zoom() {
    let ash = advance(&classic("r-pentomino"), 1 << 62, &Options::default());
    let image = Canvas::new(ash.cells().bounds(), ash.topology(), &Style::default())
        .unwrap()
        .draw(ash.cells());
    // Its six gliders leave in three directions, and the ash stays put.
    assert!(decoded(&image).concat().matches(|ink| ink != '0').count() >= 4);
}

#[test]
fn a_spaceships_gif_shows_its_first_frame_again_after_a_period() {
    let glider = classic("glider");
    let later = advance(&glider, 4, &Options::default());
    let [first, again] = [glider, later].map(|start| Animator::default().gif(&start).unwrap());
    assert_eq!(played(&first), played(&again));
}

#[test]
fn a_gif_plays_back_each_generation() {
    let view = Bounds::new(0, 0, 5, 5);
    let style = Style::default().cell_size(4);
    let canvas = canvas(view.clone(), style.clone());
    let images = [0, 1, 2]
        .map(|time| canvas.draw(advance(&classic("glider"), time, &Options::default()).cells()));
    let animator = Animator::default().generations(2).frames_per_second(20.0);
    let gif = animator.style(style.viewport(view)).gif(&classic("glider")).unwrap();
    assert_eq!(played(&gif), images.map(|image| (decoded(&image).concat(), 5)));
}

#[test]
fn a_gif_says_whether_anything_came_into_view() {
    let ahead = Animator::default().style(Style::default().viewport(Bounds::new(10, 10, 5, 5)));
    let is_blank = |generations| ahead.clone().generations(generations).animate(&classic("glider"));
    assert_eq!([20, 40].map(|generations| is_blank(generations).unwrap().is_blank), [true, false]);
}

#[test]
fn a_frame_rate_is_met_on_average() {
    let animator = Animator::default().generations(29).frames_per_second(15.0);
    let frames = played(&animator.gif(&classic("glider")).unwrap());
    assert_eq!((frames.len(), frames.iter().map(|frame| frame.1).sum()), (30, 200u16));
}

#[test]
fn a_guns_gif_loops() {
    // Every 7th generation of a loop of 30 is another loop of 30 frames, which runs seven times as long.
    let frames = |step| {
        let gif = Animator::default().step(step).gif(&classic("gosper-glider-gun")).unwrap();
        played(&gif).into_iter().map(|frame| frame.0).collect::<Vec<_>>()
    };
    let (every, seventh) = (frames(1), frames(7));
    assert_eq!(every.len(), 30);
    assert!(seventh.iter().enumerate().all(|(index, frame)| *frame == every[index * 7 % 30]));
}

#[test]
fn ships_that_have_escaped_are_left_out_unless_the_whole_is_asked_for() {
    let still = |pattern: &Pattern, style: Style| {
        let still = Still::new(pattern, &style.cell_size(1), &Options::default()).unwrap();
        (still.left_out, decoded(&still.image).concat().matches('f').count())
    };
    // The R-pentomino leaves 116 cells, with six gliders among them.
    let ash = advance(&classic("r-pentomino"), 3000, &Options::default());
    assert_eq!(still(&ash, Style::default()), (6.into(), 116 - 6 * 5));
    assert_eq!(still(&ash, Style::default().whole(true)), (0.into(), 116));

    // A glider that is on its way in has not escaped.
    let far_glider = classic("glider").cells().translated(-300, -300);
    let target = Pattern::new(classic("block").cells() | &far_glider);
    assert_eq!(still(&target, Style::default()), (0.into(), 9));
}

#[test]
fn a_trail_is_every_cell_that_has_been_live() {
    let (start, view) = (classic("r-pentomino"), Bounds::new(-20, -20, 40, 40));
    let style = Style::default().cell_size(1).viewport(view.clone());
    let image = Still::with_trails(&start, 40, &style, &Options::default()).unwrap().image;
    let ever = (0..=40).fold(CellSet::default(), |ever, time| &ever | &oracle(&start, time));
    let inked = |is_wanted: fn(char) -> bool| -> CellSet {
        let pixels = decoded(&image).concat();
        let wanted = pixels.chars().zip(0..).filter(|(ink, _)| is_wanted(*ink));
        wanted.map(|(_, index)| (index % 40 - 20, index / 40 - 20)).collect()
    };
    assert_eq!(inked(|ink| ink != '0'), ever.clipped(&view));
    assert_eq!(inked(|ink| ink == 'f'), oracle(&start, 40).clipped(&view));
}

#[test]
fn a_counter_shows_the_generation() {
    let drawn = |generation: u64, has_counter| {
        let (block, style) = (classic("block"), Style::default().counter(has_counter));
        let still = Still::new(&block.with_generation(generation), &style, &Options::default());
        decoded(&still.unwrap().image)
    };
    assert_eq!(drawn(1, false), drawn(2, false));
    assert_ne!(drawn(1, true), drawn(2, true));
}

#[test]
fn sizes_are_limited() {
    let style = Style::default().cell_size(100);
    assert_eq!(
        Canvas::new(Some(Bounds::new(0, 0, 100, 1)), &Topology::PLANE, &style).unwrap_err(),
        RenderError::TooLarge
    );
    let vast = Style::default().cell_size(8).viewport(Bounds::new(0, 0, 1000, 1000));
    for animator in
        [Animator::default().generations(2000), Animator::default().generations(100).style(vast)]
    {
        assert_eq!(animator.step(1).gif(&classic("block")), Err(RenderError::TooManyFrames));
    }
}

#[test]
fn text_is_escaped_in_svg() {
    let title = "</title><script>&\u{1}";
    let image = canvas(Bounds::new(0, 0, 2, 2), Style::default()).draw(classic("block").cells());
    for svg in [image.svg(title).unwrap(), Plot::new(&0.into(), &9.into()).svg(title)] {
        assert!(
            svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp; </title>")
                && !svg.contains("<script")
        );
    }
}

#[test]
fn no_path_of_an_svg_is_longer_than_parsers_take() {
    let noise = Pattern::new(life_sparse::analysis::soup(400, 400, 0.5, 1).unwrap());
    let still = Still::new(&noise, &Style::default(), &Default::default());
    let svg = still.unwrap().image.svg("Noise").unwrap();
    assert!(svg.len() > 400_000 && svg.lines().all(|path| path.len() < 100_000));
}

#[test]
fn the_counter_counts_towards_the_limit_on_size() {
    let column = Style::default().viewport(Bounds::new(0, 0, 1, 8192)).cell_size(1);
    let draw = |style| Still::new(&classic("block"), &style, &Default::default());
    assert!(draw(column.clone()).is_ok() && draw(column.counter(true)).is_err());
}
