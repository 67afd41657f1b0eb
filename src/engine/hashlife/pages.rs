//! Memory for HashLife's tables. This is the crate's only `unsafe` code.
//!
//! HashLife waits on memory more than on anything else. Mapping pages directly gives it huge
//! pages, and room that costs nothing until it is used; prefetching overlaps its cache misses.

#![allow(unsafe_code)]

use std::marker::PhantomData;
use std::ops::Deref;
use std::sync::atomic::{AtomicU32, AtomicU64};

use memmap2::{MmapOptions, MmapRaw};

/// A type that can live in fresh pages.
///
/// # Safety
///
/// All zeros must be a valid value, it must need no drop, and its alignment must not exceed a page.
pub(super) unsafe trait Zeroable: Sync + Send {}

// SAFETY: atomic integers have the representation of integers, and so do arrays of them.
unsafe impl Zeroable for AtomicU32 {}
// SAFETY: as above.
unsafe impl<const N: usize> Zeroable for [AtomicU64; N] {}

/// A zeroed slice in its own anonymous mapping.
pub(super) struct Pages<T> {
    /// Invariant: at least `len` values long, and reached only through `deref`.
    map: MmapRaw,
    len: usize,
    values: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// `None` if the system refuses.
    pub(super) fn new(len: usize) -> Option<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = len.checked_mul(size_of::<T>())?;
        let is_large = bytes >= HUGE_PAGE / 2;
        let bytes = if is_large { bytes.checked_next_multiple_of(HUGE_PAGE)? } else { bytes };
        let map = MmapRaw::from(MmapOptions::new().len(bytes).no_reserve_swap().map_anon().ok()?);
        #[cfg(target_os = "linux")]
        if is_large {
            // Only advice: without huge pages the tables are slower but just as right.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        Some(Self { map, len, values: PhantomData })
    }
}

impl<T: Zeroable> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the mapping is page-aligned, writable, long enough, and lives as long as `self`.
        // It starts as zeros, which `Zeroable` makes valid, and changes only through these values.
        unsafe { std::slice::from_raw_parts(self.map.as_mut_ptr().cast(), self.len) }
    }
}

/// Asks for `values[index]` to be brought into the cache. Any index is harmless.
#[inline(always)]
pub(super) fn prefetch<T>(values: &[T], index: usize) {
    let address = values.as_ptr().wrapping_add(index);
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults or changes memory, and every x86-64 CPU has SSE.
    unsafe {
        std::arch::x86_64::_mm_prefetch(address.cast(), std::arch::x86_64::_MM_HINT_T0);
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = address;
}
