//! Working lists for the recursion and its tables, which make a few of them every microsecond.

/// Buffers that are used again, so that none is allocated or cleared for a batch.
#[derive(Default)]
pub(super) struct Pool<T>(Vec<Box<[T]>>);

impl<T: Copy + Default> Pool<T> {
    /// A buffer of at least `len` values, which are left over from its last use.
    #[inline(always)]
    pub(super) fn take(&mut self, len: usize) -> Box<[T]> {
        match self.0.pop() {
            Some(buffer) if buffer.len() >= len => buffer,
            _ => vec![T::default(); len.next_power_of_two()].into(),
        }
    }

    #[inline(always)]
    pub(super) fn put_back(&mut self, buffer: Box<[T]>) {
        self.0.push(buffer);
    }
}

#[inline(always)]
pub(super) fn lengthen<T: Copy + Default>(buffer: &mut Vec<T>, len: usize) {
    if buffer.len() < len {
        buffer.resize(len, T::default());
    }
}

/// A list of the values that pass a test which the CPU cannot predict. Every value is written down
/// and only some are counted, which takes no branch.
pub(super) struct Selection<'a, T> {
    buffer: &'a mut [T],
    len: usize,
}

impl<'a, T> Selection<'a, T> {
    /// The buffer must have room for all that will be offered.
    #[inline(always)]
    pub(super) fn new(buffer: &'a mut [T]) -> Self {
        Self { buffer, len: 0 }
    }

    #[inline(always)]
    pub(super) fn offer(&mut self, value: T, is_kept: bool) {
        self.buffer[self.len] = value;
        self.len += usize::from(is_kept);
    }

    #[inline(always)]
    pub(super) fn kept(self) -> &'a mut [T] {
        &mut self.buffer[..self.len]
    }
}
