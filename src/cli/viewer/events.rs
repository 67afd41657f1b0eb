//! Reading the keyboard and the mouse on a thread of its own, so that no step can hold up a key.
//!
//! The viewer steps between events. A step that keeps one waiting is cancelled, at a whole
//! generation, and is taken up again afterwards. A quick one is not, so keys that are typed ahead
//! act on the generations that they would have if typed slowly.

use std::io;
use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::{Duration, Instant};

use life_sparse::Monitor;
use ratatui::crossterm::event::{self, Event, MouseEventKind};

use crate::cli::shared::stop;

const POLL: Duration = Duration::from_millis(10);
const PATIENCE: Duration = Duration::from_millis(50);

pub(super) struct Events {
    queue: Receiver<io::Result<Event>>,
    /// How many of those in the queue are worth cancelling a step for.
    urgent: Arc<AtomicUsize>,
}

impl Events {
    /// The thread lasts as long as the program, unless the terminal fails.
    pub(super) fn start(monitor: Monitor) -> Self {
        let ((sender, queue), urgent) = (mpsc::channel(), Arc::new(AtomicUsize::new(0)));
        let count = Arc::clone(&urgent);
        std::thread::spawn(move || {
            if let Err(error) = forward(&sender, &count, &monitor) {
                let _ = sender.send(Err(error));
                monitor.cancel();
            }
        });
        Self { queue, urgent }
    }

    /// The next event, if one comes in time. It counts as waiting until it is [`Self::taken_up`].
    pub(super) fn next(&self, wait: Duration) -> io::Result<Option<Event>> {
        self.queue.recv_timeout(wait).ok().transpose()
    }

    pub(super) fn taken_up(&self, event: &Event) {
        self.urgent.fetch_sub(is_urgent(event).into(), Ordering::Relaxed);
    }
}

fn forward(
    queue: &Sender<io::Result<Event>>,
    urgent: &AtomicUsize,
    monitor: &Monitor,
) -> io::Result<()> {
    let mut last_idle = Instant::now();
    while stop::requested().is_none() {
        let has_event = event::poll(POLL)?;
        if urgent.load(Ordering::Relaxed) == 0 {
            last_idle = Instant::now();
        } else if last_idle.elapsed() > PATIENCE {
            monitor.cancel();
        }
        if has_event {
            let event = event::read()?;
            urgent.fetch_add(is_urgent(&event).into(), Ordering::Relaxed);
            let _ = queue.send(Ok(event));
        }
    }
    Ok(())
}

fn is_urgent(event: &Event) -> bool {
    !matches!(event, Event::Mouse(mouse) if mouse.kind == MouseEventKind::Moved)
}
