//! Tests of the library's public API.

mod boards;
mod building;
mod cells;
mod colliding;
mod costs;
mod engines;
mod evolution;
mod finding;
mod forms;
mod golly;
mod identify;
mod malformed;
mod pictures;
mod predecessors;
mod reading;
mod released;
mod review;
mod rule_files;
mod rules;
mod saving;
mod search;
mod states;
mod stories;
mod support;
mod viewing;
mod writing;
