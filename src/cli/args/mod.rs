//! The flags and values that commands share.

pub(super) mod input;
pub(super) mod picture;
pub(super) mod resources;
pub(super) mod setup;
pub(super) mod values;
