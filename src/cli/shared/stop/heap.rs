//! The program's allocator, which counts what is held. Rust aborts when an allocation fails, so here
//! none does: the thread waits, while the supervisor says why and ends the program.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicUsize};

use super::{Reason, Status, request, supervisor, wait_for_end};

/// What the program may hold besides `--memory`.
const SLACK: usize = 8 << 20;
/// A smaller allocation goes ahead even when it is over the limit, since its thread may hold a lock
/// that the supervisor needs.
const LARGE: usize = 64 << 10;

static HELD: AtomicUsize = AtomicUsize::new(0);
/// `--memory`, and what it comes to for the present stage.
static ALLOWANCE: AtomicUsize = AtomicUsize::new(usize::MAX);
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);
/// What the machine can spare.
static CEILING: AtomicUsize = AtomicUsize::new(usize::MAX);
/// Whether going over the limit only asks the command to stop.
static IS_LENIENT: AtomicBool = AtomicBool::new(false);
static HAS_STALLED: AtomicBool = AtomicBool::new(false);

pub(crate) struct Heap;

pub(super) fn set_allowance(bytes: Option<u64>) {
    let size = |bytes: u64| usize::try_from(bytes).unwrap_or(usize::MAX);
    ALLOWANCE.store(bytes.map_or(usize::MAX, size), Relaxed);
    CEILING
        .store(life_sparse::machine_memory().map_or(usize::MAX, |all| size(all / 8 * 7)), Relaxed);
    allow_stage();
    // What is freed in the reserve stays resident, which a stated limit could not afford.
    #[cfg(all(target_os = "linux", target_env = "gnu"))]
    if bytes.is_none() {
        super::huge_pages::reserve();
    }
}

pub(super) fn allow_stage() {
    allow(1);
}

/// An engine keeps to `--memory` itself, but its lists can have three times the room that they use.
pub(super) fn allow_engine() {
    allow(3);
}

/// Allows so many times the allowance, on top of what is held now.
fn allow(times: usize) {
    let more = ALLOWANCE.load(Relaxed).saturating_mul(times).saturating_add(SLACK);
    LIMIT.store(HELD.load(Relaxed).saturating_add(more).min(CEILING.load(Relaxed)), Relaxed);
    IS_LENIENT.store(false, Relaxed);
}

pub(super) fn allow_all() {
    LIMIT.store(usize::MAX, Relaxed);
}

pub(super) fn be_lenient() {
    IS_LENIENT.store(true, Relaxed);
}

/// Whether some thread is waiting for memory that it will never get.
pub(super) fn has_stalled() -> bool {
    HAS_STALLED.load(Relaxed)
}

#[inline]
fn counted(bytes: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    if HELD.fetch_add(bytes, Relaxed).saturating_add(bytes) > LIMIT.load(Relaxed) {
        over_limit(bytes);
    }
    let memory = allocate();
    if memory.is_null() {
        stall();
    }
    #[cfg(target_os = "linux")]
    super::huge_pages::ask_for(memory, bytes);
    memory
}

#[cold]
fn over_limit(bytes: usize) {
    request(Reason::Memory);
    if bytes >= LARGE && !IS_LENIENT.load(Relaxed) && !supervisor::is_this_thread() {
        stall();
    }
}

#[cold]
fn stall() -> ! {
    if supervisor::is_this_thread() || !supervisor::is_running() {
        // This takes no memory.
        let _ = std::io::Write::write_all(&mut std::io::stderr(), b"error: out of memory\n");
        std::process::exit(Status::Stopped as i32);
    }
    request(Reason::Memory);
    HAS_STALLED.store(true, Relaxed);
    wait_for_end()
}

// SAFETY: every call goes to `System` with its arguments unchanged, and its result is returned
// unchanged or not at all. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: here and below, the caller's duties are those of the same method of `System`.
        counted(layout.size(), || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        counted(layout.size(), || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        counted(size, || unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        HELD.fetch_sub(layout.size(), Relaxed);
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
