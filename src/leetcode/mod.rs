//! LeetCode 289: boards, and trying solutions on them.

pub mod board;
pub mod judge;
