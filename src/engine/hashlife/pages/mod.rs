//! Memory for HashLife's tables.
//!
//! HashLife waits on memory more than on anything else. Mapping pages directly gives it huge
//! pages, and room that costs nothing until it is used.

#![allow(unsafe_code)]

// WebAssembly cannot map memory, and Windows would commit all that is mapped.
#[cfg(any(test, not(unix)))]
mod allocated;
#[cfg(unix)]
mod mapped;

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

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
    pub(super) key: [AtomicU64; KEY],
    pub(super) memos: [AtomicU32; MEMOS],
}

// SAFETY: it holds only atomic integers.
unsafe impl<const KEY: usize, const MEMOS: usize> Zeroable for Record<KEY, MEMOS> {}

impl<const KEY: usize, const MEMOS: usize> Record<KEY, MEMOS> {
    #[inline(always)]
    pub(super) fn key(&self) -> [u64; KEY] {
        std::array::from_fn(|word| self.key[word].load(Relaxed))
    }

    #[inline(always)]
    pub(super) fn holds(&self, key: [u64; KEY]) -> bool {
        let words = self.key.iter().zip(key);
        words.fold(0, |differences, (word, wanted)| differences | (word.load(Relaxed) ^ wanted))
            == 0
    }
}
