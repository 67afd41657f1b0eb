//! Prefetching memory before it is read, so that cache misses overlap.

#![allow(unsafe_code)]

/// WebAssembly has no prefetch, so a value is read instead. Such reads overlap only if they are
/// close together, in a loop of their own.
pub(super) const PREFETCH_WAITS: bool = cfg!(target_family = "wasm");

/// The level of cache that a prefetch fills.
#[derive(Clone, Copy)]
pub(super) enum Cache {
    First,
    /// This is slower to read, but can wait for twice as many lines at once.
    Second,
}

/// Brings all of `values[index]` into the cache. Any index is harmless.
#[inline(always)]
pub(super) fn prefetch<T>(values: &[T], index: usize, cache: Cache) {
    // What is wanted in the first level is asked for a little at a time, too little to overlap.
    #[cfg(all(target_family = "wasm", not(target_feature = "atomics")))]
    if let Some(value) =
        values.get(index).filter(|_| size_of::<T>() > 0 && matches!(cache, Cache::Second))
    {
        // SAFETY: the byte is in bounds, any byte is a `MaybeUninit`, and there is no other thread.
        unsafe { std::ptr::from_ref(value).cast::<std::mem::MaybeUninit<u8>>().read_volatile() };
    }
    let first = values.as_ptr().wrapping_add(index).cast::<i8>();
    prefetch_byte(first, cache);
    // Values of any other size can lie across two cache lines.
    if !size_of::<T>().is_power_of_two() {
        prefetch_byte(first.wrapping_add(size_of::<T>() - 1), cache);
    }
}

#[inline(always)]
fn prefetch_byte(address: *const i8, cache: Cache) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: a prefetch never faults or changes memory, and every x86-64 CPU has SSE.
    unsafe {
        use std::arch::x86_64::{_MM_HINT_T0, _MM_HINT_T1, _mm_prefetch};
        match cache {
            Cache::First => _mm_prefetch(address, _MM_HINT_T0),
            Cache::Second => _mm_prefetch(address, _MM_HINT_T1),
        }
    }
    #[cfg(not(target_arch = "x86_64"))]
    let _ = (address, cache);
}
