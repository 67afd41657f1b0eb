//! Memory for HashLife's tables. This module has the library's only `unsafe` code.
//!
//! HashLife waits on memory more than on anything else. Mapping pages directly gives it huge
//! pages, and room that costs nothing until it is used; prefetching overlaps its cache misses.

#![allow(unsafe_code)]

// WebAssembly cannot map memory, and Windows would commit all that is mapped.
#[cfg(any(test, not(unix)))]
mod allocated;
#[cfg(unix)]
mod mapped;

use std::sync::atomic::AtomicU32;

#[cfg(not(unix))]
pub(super) use allocated::Pages;
#[cfg(unix)]
pub(super) use mapped::Pages;

/// A type that can live in fresh pages.
///
/// # Safety
///
/// All zeros must be a valid value, it must need no drop, and its alignment must not exceed a page.
pub(super) unsafe trait Zeroable: Sync + Send {}

// SAFETY: an atomic integer has the representation of an integer.
unsafe impl Zeroable for AtomicU32 {}

/// A key, and what is remembered about it.
pub(super) struct Record<const KEY: usize, const MEMOS: usize> {
    pub(super) key: [std::sync::atomic::AtomicU64; KEY],
    pub(super) memos: [AtomicU32; MEMOS],
}

// SAFETY: it holds only atomic integers.
unsafe impl<const KEY: usize, const MEMOS: usize> Zeroable for Record<KEY, MEMOS> {}

/// Asks for all of `values[index]` to be brought into the cache. Any index is harmless.
#[inline(always)]
pub(super) fn prefetch<T>(values: &[T], index: usize) {
    let first = values.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_byte(first);
    // Values of any other size can lie across two cache lines.
    if !size_of::<T>().is_power_of_two() {
        prefetch_byte(first.wrapping_add(size_of::<T>() - 1));
    }
}

#[inline(always)]
fn prefetch_byte(address: *const i8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults or changes memory, and every x86-64 CPU has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address, std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
