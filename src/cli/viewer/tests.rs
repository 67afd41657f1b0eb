//! The viewer, on ratatui's test backend.

use std::time::{Duration, Instant};

use life_sparse::{Pattern, analysis, format};
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use ratatui::layout::Size;

use super::screen;
use super::state::Viewer;
use crate::cli::shared::Status;

const SCREEN: Size = Size::new(64, 15);

fn glider() -> Viewer {
    Viewer::new("Glider", format::read("bo$2bo$3o!").unwrap().pattern, Default::default(), SCREEN)
}

fn type_in(viewer: &mut Viewer, keys: &str) {
    for key in keys.chars() {
        assert_eq!(viewer.press(KeyCode::Char(key).into()), None);
    }
}

/// Lets a second of the viewer's time pass at each tick, until the condition holds.
fn run_until(viewer: &mut Viewer, is_reached: impl Fn(&Viewer) -> bool) {
    let mut now = Instant::now();
    while !is_reached(viewer) {
        now += Duration::from_secs(1);
        viewer.tick(now);
        std::thread::yield_now();
    }
}

fn shown(viewer: &Viewer, size: Size) -> String {
    let mut terminal = Terminal::new(TestBackend::new(size.width, size.height)).unwrap();
    terminal.draw(|frame| screen::draw(viewer, frame)).unwrap();
    terminal.backend().to_string()
}

#[test]
fn stepping_and_help() {
    let mut viewer = glider();
    type_in(&mut viewer, "nnnnn");
    run_until(&mut viewer, |viewer| *viewer.pattern.generation() == 5);
    insta::assert_snapshot!("stepped", shown(&viewer, SCREEN));
    type_in(&mut viewer, "?");
    insta::assert_snapshot!("help", shown(&viewer, SCREEN));
}

#[test]
fn following_keeps_a_glider_in_view_at_hashlife_speeds() {
    let mut viewer = glider();
    type_in(&mut viewer, &format!("c{} ", "+".repeat(200)));
    run_until(&mut viewer, |viewer| viewer.pattern.generation().to_f64() > 1e60);
    assert_eq!(shown(&viewer, SCREEN).matches("██").count(), 5);
    type_in(&mut viewer, "r");
    assert!(shown(&viewer, SCREEN).contains("gen 0  pop 5  B3/S23  paused"));
}

#[test]
fn panning_and_zooming_can_be_undone() {
    let mut viewer = glider();
    let start = shown(&viewer, SCREEN);
    for (there, back) in [("hhk", "jll"), ("oooo", "f")] {
        type_in(&mut viewer, there);
        assert_ne!(shown(&viewer, SCREEN), start);
        type_in(&mut viewer, back);
        assert_eq!(shown(&viewer, SCREEN), start);
    }
}

#[test]
fn keys_are_answered_during_a_step_that_would_never_end() {
    let seeds =
        Pattern::new(analysis::soup(9, 9, 0.5, 1).unwrap()).with_rule("B2/S".parse().unwrap());
    let mut viewer = Viewer::new("Seeds", seeds, Default::default(), SCREEN);
    type_in(&mut viewer, &format!("{} ", "+".repeat(60)));
    viewer.tick(Instant::now());
    type_in(&mut viewer, " ");
    while !viewer.tick(Instant::now()) {
        std::thread::yield_now();
    }
    assert!(!viewer.is_playing && viewer.message.is_none());
    assert_eq!(viewer.press(KeyCode::Char('q').into()), Some(Status::Done));
    assert_eq!(
        viewer.press(KeyEvent::new(KeyCode::Char('c'), KeyModifiers::CONTROL)),
        Some(Status::Interrupted)
    );
}

#[test]
fn any_size_of_screen_is_survived() {
    let mut viewer = glider();
    for size in [(1, 0), (1, 1), (3, 2), (300, 90)].map(Size::from) {
        viewer.camera.resize(size);
        type_in(&mut viewer, "ofichf?");
        assert_eq!(shown(&viewer, size).lines().count(), usize::from(size.height));
    }
    type_in(&mut viewer, "?");
    assert_eq!(shown(&viewer, Size::new(300, 90)).matches("██").count(), 5);
}
