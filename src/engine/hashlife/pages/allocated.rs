//! Tables on the heap.

use std::ops::{Deref, DerefMut};

use super::Zeroable;

/// A zeroed slice.
pub(in crate::engine::hashlife) struct Pages<T>(Vec<T>);

impl<T: Zeroable> Pages<T> {
    /// Whether values that are never touched take only address space.
    #[cfg(not(unix))]
    pub(in crate::engine::hashlife) const ARE_LAZY: bool = false;

    /// `None` if the system refuses.
    pub(in crate::engine::hashlife) fn new(len: usize) -> Option<Self> {
        let mut values = Vec::new();
        values.try_reserve_exact(len).ok()?;
        // SAFETY: `Zeroable` makes all zeros a valid value.
        values.resize_with(len, || unsafe { std::mem::zeroed() });
        Some(Self(values))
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

    let pages = Pages::<AtomicU32>::new(1000).unwrap();
    assert_eq!(pages.iter().filter(|word| word.load(Ordering::Relaxed) == 0).count(), 1000);
    assert!(Pages::<AtomicU32>::new(usize::MAX / 2).is_none());
}
