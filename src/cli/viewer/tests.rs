//! The viewer, with no terminal.

use std::time::{Duration, Instant};

use crossterm::event::MouseEventKind::{Down, Drag, ScrollDown, ScrollUp, Up};
use crossterm::event::{KeyCode, KeyEvent, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use life_sparse::{Bounds, CellSet, Count, Pattern, Simulation, bundled};

use super::field::Field;
use super::frame::Size;
use super::screen;
use super::state::Viewer;
use crate::cli::output::Status;

const SCREEN: Size = (80, 18);

fn viewing(pattern: Pattern) -> Viewer {
    Viewer::new("Title", pattern, Default::default(), Default::default(), SCREEN)
}

fn classic(name: &str, generations: u64) -> Pattern {
    let mut simulation = Simulation::new(&bundled::find(name).unwrap().pattern());
    simulation.advance(generations).unwrap();
    simulation.pattern()
}

fn type_in(viewer: &mut Viewer, keys: &str) {
    for key in keys.chars() {
        let code = if key == '\n' { KeyCode::Enter } else { KeyCode::Char(key) };
        assert_eq!(viewer.press(code.into()), None);
        while !viewer.timeline.has_arrived() {
            viewer.catch_up();
        }
    }
}

fn mouse(viewer: &mut Viewer, kind: MouseEventKind, (column, row): (u16, u16)) {
    viewer.point(MouseEvent { kind, column, row, modifiers: KeyModifiers::NONE });
}

fn stroke(viewer: &mut Viewer, button: MouseButton, from: (u16, u16), to: (u16, u16)) {
    for (kind, place) in [(Down(button), from), (Drag(button), to), (Up(button), to)] {
        mouse(viewer, kind, place);
    }
}

fn cells(viewer: &Viewer) -> CellSet {
    viewer.timeline.now().cells().clone()
}

fn shown(viewer: &Viewer) -> String {
    screen::draw(viewer, &Field::of(viewer)).text()
}

#[test]
fn stepping_and_help() {
    let mut viewer = viewing(classic("glider", 0));
    type_in(&mut viewer, "nnnnn");
    insta::assert_snapshot!("stepped", shown(&viewer));
    type_in(&mut viewer, "?");
    insta::assert_snapshot!("help", shown(&viewer));
}

#[test]
fn following_keeps_a_glider_in_view_at_hashlife_speeds() {
    let mut viewer = viewing(classic("glider", 0));
    type_in(&mut viewer, &format!("c{} ", "+".repeat(200)));
    let mut now = Instant::now();
    while viewer.timeline.now().generation().to_f64() < 1e60 {
        now += Duration::from_secs(1);
        viewer.tick(now);
    }
    assert_eq!(shown(&viewer).matches("██").count(), 5);
    type_in(&mut viewer, "r");
    assert!(shown(&viewer).contains("gen 0  pop 5  paused"));
}

#[test]
fn panning_and_zooming_can_be_undone() {
    let mut viewer = viewing(classic("glider", 0));
    let start = shown(&viewer);
    for (there, back) in [("hhk", "jll"), ("oooo", "f")] {
        type_in(&mut viewer, there);
        assert_ne!(shown(&viewer), start);
        type_in(&mut viewer, back);
        assert_eq!(shown(&viewer), start);
    }
}

#[test]
fn the_cell_under_the_pointer_stays_there_as_it_drags_and_zooms() {
    let mut viewer = viewing(classic("acorn", 500));
    type_in(&mut viewer, "iiiii");
    mouse(&mut viewer, MouseEventKind::Moved, (20, 4));
    let cell = viewer.camera.cursor_cell();
    stroke(&mut viewer, MouseButton::Left, (20, 4), (50, 11));
    assert_eq!(viewer.camera.cursor_cell(), cell);
    for wheel in [ScrollDown, ScrollUp] {
        let scale = viewer.camera.scale();
        mouse(&mut viewer, wheel, (50, 11));
        assert_ne!(viewer.camera.scale(), scale);
        assert_eq!(viewer.camera.cursor_cell(), cell);
    }
}

#[test]
fn zooming_into_empty_space_ends_on_cells() {
    let far = Count::power_of_two(200);
    let block = classic("block", 0);
    let two_blocks = block.cells() | &block.cells().translated(far.clone(), far);
    let mut viewer = viewing(Pattern::new(two_blocks));
    type_in(&mut viewer, &"i".repeat(210));
    assert_eq!(shown(&viewer).matches("██").count(), 4);
}

#[test]
fn cells_that_are_out_of_view_are_pointed_to() {
    let mut viewer = viewing(classic("block", 0));
    type_in(&mut viewer, "g5000,-100000\n");
    let screen = shown(&viewer);
    assert!(
        screen.contains("↓ cells 100000 away") && screen.contains(" 5000,-100000 "),
        "{screen}"
    );
    type_in(&mut viewer, "w");
    assert_eq!(shown(&viewer).matches("██").count(), 4);
}

#[test]
fn any_generation_can_be_gone_back_to() {
    let mut viewer = viewing(classic("acorn", 0));
    for (keys, generation) in [("g1e3\n", 1000), ("bb", 998), ("g-300\n", 698), ("g+2\nb", 699)] {
        type_in(&mut viewer, keys);
        assert_eq!(&cells(&viewer), classic("acorn", generation).cells());
    }
    type_in(&mut viewer, "g-9999\n");
    assert_eq!(*viewer.timeline.now().generation(), 0);
}

#[test]
fn a_stroke_draws_or_erases_a_line_and_is_undone_whole() {
    let mut viewer = viewing(Pattern::default());
    stroke(&mut viewer, MouseButton::Left, (40, 8), (58, 8));
    let line = cells(&viewer);
    assert_eq!((line.population(), line.bounds()), (10.into(), Some(Bounds::new(0, 0, 10, 1))));
    stroke(&mut viewer, MouseButton::Left, (44, 8), (70, 8));
    assert_eq!(cells(&viewer).population(), 2);
    type_in(&mut viewer, "u");
    assert_eq!(cells(&viewer), line);
    type_in(&mut viewer, "u");
    assert!(cells(&viewer).is_empty() && viewer.timeline.unsaved().is_none());
    type_in(&mut viewer, "U");
    assert_eq!(cells(&viewer), line);
}

#[test]
fn what_is_drawn_later_outlasts_going_back() {
    let mut viewer = viewing(classic("glider", 0));
    type_in(&mut viewer, "nnnng-20,0\npblock\n");
    let block = classic("block", 0).cells().placed_at(-20, 0);
    type_in(&mut viewer, "b");
    assert_eq!(&cells(&viewer), classic("glider", 3).cells());
    type_in(&mut viewer, "g8\n");
    assert_eq!(cells(&viewer), classic("glider", 8).cells() | &block);
}

#[test]
fn the_object_under_the_cursor_is_identified() {
    let mut viewer = viewing(Pattern::default());
    type_in(&mut viewer, "plwss,r90,+1\ng30,0\nxLxLx");
    type_in(&mut viewer, "e");
    assert!(shown(&viewer).contains("blinker"));
    type_in(&mut viewer, "g1,1\ne");
    assert!(shown(&viewer).contains("xq4_6frc"));
    type_in(&mut viewer, "pnothing\n");
    assert!(shown(&viewer).contains("nothing: no such pattern or file"));
}

#[test]
fn leaving_asks_only_if_there_is_unsaved_drawing() {
    let interrupt = KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL);
    let mut viewer = viewing(Pattern::default());
    assert_eq!(viewer.press(KeyCode::Char('q').into()), Some(Status::Done));
    assert_eq!(viewer.press(interrupt), Some(Status::Interrupted));
    type_in(&mut viewer, "xq");
    assert!(shown(&viewer).contains("not saved"));
    type_in(&mut viewer, "nq");
    assert_eq!(viewer.press(KeyCode::Char('y').into()), Some(Status::Done));
}

#[test]
fn any_size_of_screen_is_survived() {
    let mut viewer = viewing(classic("glider", 0));
    for size in [(1, 0), (1, 1), (3, 2), (300, 90)] {
        viewer.camera.resize(size);
        for keys in ["ofichf?", "g99,999\n", "wg", "\ne", "f"] {
            type_in(&mut viewer, keys);
            assert_eq!(shown(&viewer).lines().count(), usize::from(size.1));
        }
    }
    assert_eq!(shown(&viewer).matches("██").count(), 5);
}

#[test]
fn wide_characters_take_two_columns_and_the_end_of_an_answer_stays_in_view() {
    let mut viewer = viewing(Pattern::default());
    type_in(&mut viewer, &format!("p{}end", "生".repeat(60)));
    let expected = format!("\"{}end_\"", "生".repeat(38));
    assert_eq!(shown(&viewer).lines().last(), Some(expected.as_str()));
}
