//! Tests of the library's public API.

mod boards;
mod cells;
mod costs;
mod engines;
mod evolution;
mod forms;
mod golly;
mod identify;
mod malformed;
mod pictures;
mod reading;
mod released;
mod review;
mod rules;
mod search;
mod support;
mod writing;
