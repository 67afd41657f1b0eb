//! The program on a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::shell::{PROGRAM, Shell, status};

struct Terminal {
    keyboard_and_screen: File,
    program: Child,
    folder: Shell,
}

impl Terminal {
    fn start(arguments: &[&str]) -> Self {
        Self::of_size(80, 24, arguments)
    }

    fn of_size(ws_col: u16, ws_row: u16, arguments: &[&str]) -> Self {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).unwrap();
        let name = pty::ptsname(&ours, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        tcsetwinsize(&theirs, Winsize { ws_row, ws_col, ws_xpixel: 0, ws_ypixel: 0 }).unwrap();
        let stream = || theirs.try_clone().unwrap();
        let (mut command, folder) = (Command::new(PROGRAM), Shell::new());
        command.args(arguments).current_dir(folder.path(""));
        let program = command.stdin(stream()).stdout(stream()).stderr(stream()).spawn();
        Self { keyboard_and_screen: ours.into(), program: program.unwrap(), folder }
    }

    fn type_in(&mut self, keys: &str) {
        self.keyboard_and_screen.write_all(keys.as_bytes()).unwrap();
    }

    /// Presses and releases the left button on a cell, counted from the middle of the screen.
    fn click(&mut self, (x, y): (u16, u16)) {
        let place = format!("\x1b[<0;{};{}", 41 + 2 * x, 12 + y);
        self.type_in(&format!("{place}M{place}m"));
    }

    /// All that is written up to and including `text`.
    fn read_until(&mut self, text: &str) -> String {
        let mut bytes = Vec::new();
        while !bytes.ends_with(text.as_bytes()) {
            let mut byte = [0];
            let read = self.keyboard_and_screen.read_exact(&mut byte);
            assert!(read.is_ok(), "no {text:?} in {:?}", String::from_utf8_lossy(&bytes));
            bytes.extend(byte);
        }
        String::from_utf8(bytes).unwrap()
    }
}

#[test]
fn a_run_is_drawn_as_a_picture() {
    let mut terminal = Terminal::start(&["run", "glider", "--gens", "4"]);
    let screen = terminal.read_until("B3/S23").replace('\r', "");
    assert_eq!(
        screen,
        "· ██·\n· · ██\n██████\ngeneration 4: 5 cells in a 3x3 box at (1,1), B3/S23"
    );
    assert!(terminal.program.wait().unwrap().success());
}

#[test]
fn the_viewer_ends_with_its_terminal() {
    let mut terminal = Terminal::start(&["view", "glider", "--timeout", "1m"]);
    terminal.read_until("paused");
    drop(terminal.keyboard_and_screen);
    // The first if it noticed the hangup, and the second if a write failed before that.
    assert!(matches!(status(terminal.program.wait().unwrap()), 129 | 2));
}

#[test]
fn the_viewer_takes_the_screen_and_gives_it_back() {
    let mut terminal = Terminal::start(&["view", "glider"]);
    assert!(terminal.read_until("paused").contains("\x1b[?1049h"));
    terminal.type_in("q");
    terminal.read_until("\x1b[?1049l");
    assert!(terminal.program.wait().unwrap().success());
}

#[test]
fn a_glider_is_drawn_with_the_mouse_run_stepped_back_and_saved() {
    let mut terminal = Terminal::start(&["view", "--timeout", "1m"]);
    terminal.read_until("paused");
    [(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)].into_iter().for_each(|cell| terminal.click(cell));
    terminal.type_in("nnnnnnbbsq");
    terminal.read_until("saved generation-4.rle\r\n");
    assert!(terminal.program.wait().unwrap().success());
    terminal.folder.ok("life-sparse run glider --gens 4 --expect generation-4.rle");
}

#[test]
fn keys_are_answered_during_a_run_that_would_never_end() {
    let mut terminal = Terminal::start(&["view", "lwss", "--rule", "B2/S", "--timeout", "1m"]);
    terminal.read_until("paused");
    terminal.type_in("g1e12\r");
    terminal.read_until("stops");
    terminal.type_in("q");
    terminal.read_until("\x1b[?1049l");
    assert!(terminal.program.wait().unwrap().success());
}

#[test]
fn a_signal_does_not_lose_a_drawing() {
    let mut terminal = Terminal::start(&["view", "--timeout", "1m"]);
    terminal.read_until("paused");
    terminal.type_in("pblock\r?");
    terminal.read_until("wheel");
    terminal.folder.ok(&format!("kill {}", terminal.program.id()));
    terminal.read_until("saved generation-0.rle");
    assert_eq!(status(terminal.program.wait().unwrap()), 143);
    terminal.folder.ok("life-sparse diff block generation-0.rle");
}

#[test]
fn chords_and_pasted_text_are_not_keys() {
    let mut terminal = Terminal::start(&["view", "glider", "--timeout", "1m"]);
    terminal.read_until("paused");
    terminal.type_in("\x13\x1b[200~nsxq\x1b[201~g\x1b[200~4\x1b[201~\rsq");
    terminal.read_until("saved generation-4.rle\r\n");
    assert_eq!(terminal.folder.ok("ls"), "generation-4.rle\n");
}

#[test]
fn a_terminal_with_no_size_is_given_one() {
    let mut terminal = Terminal::of_size(0, 0, &["view", "glider", "--timeout", "1m"]);
    terminal.read_until("paused");
    terminal.type_in("q");
    assert!(terminal.program.wait().unwrap().success());
}
