//! The program on a real terminal.

use std::fs::File;
use std::io::{Read, Write};
use std::process::{Child, Command};

use rustix::fs::{Mode, OFlags};
use rustix::pty::{self, OpenptFlags};
use rustix::termios::{Winsize, tcsetwinsize};

use crate::shell::PROGRAM;

struct Terminal {
    keyboard_and_screen: File,
    program: Child,
}

impl Terminal {
    fn start(arguments: &[&str]) -> Self {
        let ours = pty::openpt(OpenptFlags::RDWR | OpenptFlags::NOCTTY).unwrap();
        rustix::io::fcntl_setfd(&ours, rustix::io::FdFlags::CLOEXEC).unwrap();
        pty::grantpt(&ours).and_then(|()| pty::unlockpt(&ours)).unwrap();
        let name = pty::ptsname(&ours, Vec::new()).unwrap();
        let flags = OFlags::RDWR | OFlags::NOCTTY | OFlags::CLOEXEC;
        let theirs = File::from(rustix::fs::open(name, flags, Mode::empty()).unwrap());
        tcsetwinsize(&theirs, Winsize { ws_row: 24, ws_col: 80, ws_xpixel: 0, ws_ypixel: 0 })
            .unwrap();
        let stream = || theirs.try_clone().unwrap();
        let mut command = Command::new(PROGRAM);
        let program =
            command.args(arguments).stdin(stream()).stdout(stream()).stderr(stream()).spawn();
        Self { keyboard_and_screen: ours.into(), program: program.unwrap() }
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
    assert!(matches!(terminal.program.wait().unwrap().code(), Some(130 | 2)));
}

#[test]
fn the_viewer_takes_the_screen_and_gives_it_back() {
    let mut terminal = Terminal::start(&["view", "glider"]);
    assert!(terminal.read_until("paused").contains("\x1b[?1049h"));
    terminal.keyboard_and_screen.write_all(b"q").unwrap();
    terminal.read_until("\x1b[?1049l");
    assert!(terminal.program.wait().unwrap().success());
}
