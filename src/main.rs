//! The `life-sparse` program.

mod cli;

#[global_allocator]
static HEAP: cli::Heap = cli::Heap;

fn main() {
    cli::Cli::from_arguments().execute()
}
