//! The program's allocator, which counts what is held. Rust aborts when an allocation fails, so this
//! ends the program first, and says why.

#![allow(unsafe_code)]

use std::alloc::{GlobalAlloc, Layout, System};
use std::cell::Cell;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicIsize, AtomicUsize};

use life_sparse::SimulationError;

use crate::cli::output::Status;

/// What the program may hold besides `--memory`.
const SLACK: usize = 8 << 20;
/// A smaller allocation goes ahead even when it is over the limit, since its thread may hold a lock
/// that the last message needs. The watchdog notices those.
const LARGE: usize = 64 << 10;

/// The bytes that are held, to within [`LARGE`] for each thread.
static HELD: AtomicIsize = AtomicIsize::new(0);
thread_local! {
    /// What this thread has yet to add to that. Threads would queue to add every small block.
    static UNCOUNTED: Cell<isize> = const { Cell::new(0) };
}
/// `--memory`, and what it comes to for the present stage.
static ALLOWANCE: AtomicUsize = AtomicUsize::new(usize::MAX);
static LIMIT: AtomicUsize = AtomicUsize::new(usize::MAX);
/// What the machine can spare.
static CEILING: AtomicUsize = AtomicUsize::new(usize::MAX);
/// Whether the program goes on past the limit, so that work can be saved.
static IS_LIFTED: AtomicBool = AtomicBool::new(false);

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

/// An engine keeps to `--memory` itself, but a `Vec` that is growing can hold three times its length.
pub(super) fn allow_engine() {
    allow(3);
}

/// Allows so many times the allowance, on top of what is held now.
fn allow(times: usize) {
    let more = ALLOWANCE.load(Relaxed).saturating_mul(times).saturating_add(SLACK);
    LIMIT.store(held().saturating_add(more).min(CEILING.load(Relaxed)), Relaxed);
}

pub(super) fn set_lifted(is_lifted: bool) {
    IS_LIFTED.store(is_lifted, Relaxed);
}

pub(super) fn is_over() -> bool {
    held() > LIMIT.load(Relaxed)
}

pub(super) fn must_end() -> bool {
    is_over() && !IS_LIFTED.load(Relaxed)
}

fn held() -> usize {
    HELD.load(Relaxed).max(0).cast_unsigned()
}

/// No block is larger than `isize::MAX`.
#[inline]
fn count(added: usize, freed: usize) {
    let change = UNCOUNTED.take().wrapping_add_unsigned(added).wrapping_sub_unsigned(freed);
    if change.unsigned_abs() < LARGE {
        UNCOUNTED.set(change);
    } else {
        HELD.fetch_add(change, Relaxed);
    }
}

/// Takes a block of `bytes`, in place of one of `freed`.
#[inline]
fn counted(bytes: usize, freed: usize, allocate: impl FnOnce() -> *mut u8) -> *mut u8 {
    count(bytes, freed);
    if bytes >= LARGE && must_end() {
        super::abandon(SimulationError::OutOfMemory);
    }
    let memory = allocate();
    if memory.is_null() {
        refused(bytes);
    }
    #[cfg(target_os = "linux")]
    super::huge_pages::ask_for(memory, bytes);
    memory
}

#[cold]
fn refused(bytes: usize) -> ! {
    if bytes >= LARGE {
        super::abandon(SimulationError::OutOfMemory);
    }
    // This takes no memory.
    let _ = std::io::Write::write_all(&mut std::io::stderr(), b"error: out of memory\n");
    std::process::exit(Status::Stopped as i32)
}

// SAFETY: every call goes to `System` with its arguments unchanged, and its result is returned
// unchanged or not at all. Nothing here allocates or unwinds.
unsafe impl GlobalAlloc for Heap {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        // SAFETY: here and below, the caller's duties are those of the same method of `System`.
        counted(layout.size(), 0, || unsafe { System.alloc(layout) })
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        // SAFETY: as above.
        counted(layout.size(), 0, || unsafe { System.alloc_zeroed(layout) })
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        // SAFETY: as above.
        counted(size, layout.size(), || unsafe { System.realloc(memory, layout, size) })
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        count(0, layout.size());
        // SAFETY: as above.
        unsafe { System.dealloc(memory, layout) }
    }
}
