//! Tables in anonymous mappings.

use std::marker::PhantomData;
use std::ops::{Deref, DerefMut};

use memmap2::{MmapOptions, MmapRaw};

use super::Zeroable;

/// A zeroed slice in its own mapping.
pub(in crate::engine::hashlife) struct Pages<T> {
    /// Invariant: at least `len` values long, and reached only through `deref` and `deref_mut`.
    map: MmapRaw,
    len: usize,
    values: PhantomData<T>,
}

impl<T: Zeroable> Pages<T> {
    /// How many times its size a table may reserve. What is never touched takes only address space.
    pub(in crate::engine::hashlife) const HEADROOM: usize = usize::MAX;

    /// It can be extended to `capacity`. `None` if the system refuses.
    pub(in crate::engine::hashlife) fn new(len: usize, capacity: usize) -> Option<Self> {
        const HUGE_PAGE: usize = 2 << 20;
        let bytes = capacity.checked_mul(size_of::<T>())?;
        let is_large = bytes >= HUGE_PAGE / 2;
        let bytes = if is_large { bytes.checked_next_multiple_of(HUGE_PAGE)? } else { bytes };
        let map = MmapRaw::from(MmapOptions::new().len(bytes).no_reserve_swap().map_anon().ok()?);
        #[cfg(target_os = "linux")]
        if is_large {
            // Only advice: without huge pages the tables are slower but just as right.
            let _ = map.advise(memmap2::Advice::HugePage);
        }
        let mut pages = Self { map, len: 0, values: PhantomData };
        pages.extend_to(len).then_some(pages)
    }

    /// Adds zeros, and says whether there was room for them.
    pub(in crate::engine::hashlife) fn extend_to(&mut self, len: usize) -> bool {
        let has_room = len <= self.map.len() / size_of::<T>();
        if has_room {
            self.len = len;
        }
        has_room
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

impl<T: Zeroable> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as in `deref`; and `&mut self` shows that no other slice of the mapping is alive.
        unsafe { std::slice::from_raw_parts_mut(self.map.as_mut_ptr().cast(), self.len) }
    }
}
