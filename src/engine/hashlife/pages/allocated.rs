//! Tables on the heap.

use std::ops::{Deref, DerefMut};

use super::Zeroable;

/// A zeroed slice.
pub(in crate::engine::hashlife) struct Pages<T>(Vec<T>);

impl<T: Zeroable> Pages<T> {
    /// How many times its size a table may reserve. WebAssembly pays only for pages that are
    /// touched, but has little address space. Windows commits all that is reserved.
    #[cfg(not(unix))]
    pub(in crate::engine::hashlife) const HEADROOM: usize =
        if cfg!(target_family = "wasm") { 8 } else { 1 };

    /// It can be extended to `capacity`. `None` if the system refuses.
    pub(in crate::engine::hashlife) fn new(len: usize, capacity: usize) -> Option<Self> {
        let mut pages = Self(Vec::new());
        pages.0.try_reserve_exact(capacity).ok()?;
        pages.extend_to(len).then_some(pages)
    }

    /// Adds zeros, and says whether there was room for them.
    pub(in crate::engine::hashlife) fn extend_to(&mut self, len: usize) -> bool {
        let has_room = len <= self.0.capacity();
        if has_room {
            // SAFETY: `Zeroable` makes all zeros a valid value.
            self.0.resize_with(len, || unsafe { std::mem::zeroed() });
        }
        has_room
    }
}

impl<T> Deref for Pages<T> {
    type Target = [T];

    #[inline(always)]
    fn deref(&self) -> &[T] {
        &self.0
    }
}

impl<T> DerefMut for Pages<T> {
    fn deref_mut(&mut self) -> &mut [T] {
        &mut self.0
    }
}

#[test]
fn pages_start_as_zeros_or_are_refused() {
    use std::sync::atomic::{AtomicU32, Ordering};

    let mut pages = Pages::<AtomicU32>::new(10, 1000).unwrap();
    assert!(pages.extend_to(1000) && !pages.extend_to(1001));
    assert_eq!(pages.iter().filter(|word| word.load(Ordering::Relaxed) == 0).count(), 1000);
    assert!(Pages::<AtomicU32>::new(1, usize::MAX / 2).is_none());
}
