//! Tests that run the program as a user would. They type their commands into `sh`.

#![cfg(unix)]

mod diagnosis;
mod files;
mod git;
mod guards;
mod judge;
mod manual;
mod search;
mod shell;
mod stopping;
mod terminal;
mod transcripts;
