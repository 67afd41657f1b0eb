//! Huge pages for the heap. Taking memory 4 KiB at a time is a third of the time to load a large file.

#![allow(unsafe_code)]

const PAGE: usize = 4096;
/// A block of this size is worth huge pages, and a mapping of its own.
const LARGE_BLOCK: usize = 4 << 20;

/// To be called with each new block.
#[inline]
pub(super) fn ask_for(memory: *mut u8, bytes: usize) {
    if bytes >= LARGE_BLOCK {
        // With its first page, the block stays one mapping, which can grow without being copied.
        let before = memory.addr() % PAGE;
        advise(memory.wrapping_sub(before), before + bytes);
    }
}

/// Extends glibc's heap ahead of need, so that smaller blocks have huge pages too, and what is freed
/// there is not faulted in afresh. They start a little way in: a small run never waits for one.
#[cfg(target_env = "gnu")]
pub(super) fn reserve() {
    const RESERVE: i32 = 32 << 20;
    const USUAL_PAD: i32 = 128 << 10;
    const SMALL_RUN: usize = 512 << 10;
    // SAFETY: these settings change no block, and a refusal does no harm. The block that makes the
    // heap grow is freed once, and `sbrk(0)` only reads where the heap ends.
    let [old_end, new_end] = unsafe {
        let old_end = libc::sbrk(0);
        libc::mallopt(libc::M_TRIM_THRESHOLD, 2 * RESERVE);
        libc::mallopt(libc::M_MMAP_THRESHOLD, LARGE_BLOCK as i32);
        libc::mallopt(libc::M_TOP_PAD, RESERVE);
        libc::free(std::hint::black_box(libc::malloc(SMALL_RUN)));
        libc::mallopt(libc::M_TOP_PAD, USUAL_PAD);
        [old_end, libc::sbrk(0)]
    };
    let start = old_end.map_addr(|end| end.saturating_add(SMALL_RUN) / PAGE * PAGE);
    advise(start.cast(), new_end.addr().saturating_sub(start.addr()));
}

fn advise(start: *mut u8, bytes: usize) {
    // SAFETY: this advice changes no content and no access, and a refusal does no harm.
    unsafe { libc::madvise(start.cast(), bytes, libc::MADV_HUGEPAGE) };
}
