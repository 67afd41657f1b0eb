//! Pictures, checked by their decoded pixels.

use life_sparse::analysis::Diff;
use life_sparse::render::{Animation, Canvas, Image, Plot, Raster, RenderError, Style, Viewport};
use life_sparse::{Bounds, CellSet, Options, Topology};
use proptest::prelude::*;

use crate::support::{advance, cells, classic, points, seeded};

fn canvas(frame: Bounds, style: Style) -> Canvas {
    Canvas::new(None, &Topology::PLANE, &style.viewport(frame)).unwrap()
}

/// The palette index of each pixel, a line of hexadecimal to a row.
fn decoded(image: &Image) -> Vec<String> {
    let mut reader =
        png::Decoder::new(std::io::Cursor::new(image.png().unwrap())).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().line_size;
    pixels.chunks(width).map(|row| row.iter().map(|ink| format!("{ink:x}")).collect()).collect()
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
    // Its six gliders leave in three directions, and the ash stays put. A sample is 2x2 pixels.
    assert!(decoded(&image).concat().matches(|ink| ink != '0').count() >= 4 * 4);
}

#[test]
fn tracking_a_spaceship_for_a_period_closes_the_loop() {
    let (canvas, glider) = (canvas(Bounds::new(-2, -2, 8, 8), Style::default()), classic("glider"));
    let later = advance(&glider, 4, &Options::default());
    assert_eq!(
        decoded(&canvas.draw_tracking(later.cells(), (1.0, 1.0))),
        decoded(&canvas.draw(glider.cells()))
    );
}

#[test]
fn a_gif_plays_back_the_images_that_it_was_given() {
    let canvas = canvas(Bounds::new(0, 0, 5, 5), Style::default().cell_size(4));
    let images = [0, 1, 2]
        .map(|time| canvas.draw(advance(&classic("glider"), time, &Options::default()).cells()));
    let mut animation = Animation::new(&canvas, 20.0).unwrap();
    images.iter().for_each(|image| animation.add(image).unwrap());
    let bytes = animation.finish().unwrap();
    let (mut player, mut screen) = (gif::Decoder::new(&bytes[..]).unwrap(), [0; 400]);
    for image in &images {
        let frame = player.read_next_frame().unwrap().unwrap();
        let changes = screen
            .iter_mut()
            .zip(&*frame.buffer)
            .filter(|(_, ink)| Some(**ink) != frame.transparent);
        changes.for_each(|(pixel, ink)| *pixel = *ink);
        assert_eq!(
            (screen.map(|ink| format!("{ink:x}")).concat(), frame.delay),
            (decoded(image).concat(), 5)
        );
    }
}

#[test]
fn sizes_are_limited() {
    let style = Style::default().cell_size(100);
    assert_eq!(
        Canvas::new(Some(Bounds::new(0, 0, 100, 1)), &Topology::PLANE, &style).unwrap_err(),
        RenderError::TooLarge
    );
    assert_eq!(Animation::check_length((10, 10), 2001), Err(RenderError::TooManyFrames));
    assert_eq!(Animation::check_length((8000, 8000), 100), Err(RenderError::TooManyFrames));
}

#[test]
fn text_is_escaped_in_svg() {
    let title = "</title><script>&\u{1}";
    let image = canvas(Bounds::new(0, 0, 2, 2), Style::default()).draw(classic("block").cells());
    for svg in [image.svg(title), Plot::new(&0.into(), &9.into()).svg(title)] {
        assert!(
            svg.contains("<title>&lt;/title&gt;&lt;script&gt;&amp; </title>")
                && !svg.contains("<script")
        );
    }
}
