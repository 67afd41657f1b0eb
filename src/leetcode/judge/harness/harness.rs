// Gives the module `solution` one board for each line of input.

// The solution imports these, unless it has its own.
pub use std::cmp::*;
pub use std::collections::*;
pub struct Solution;

#[rustfmt::skip]
mod solution;

fn main() {
    let say = |text: String| println!("\n@life-sparse {text}");
    let values = |row: &str| row.chars().filter_map(|c| Some(c.to_digit(2)? as i32)).collect();
    say("ready".into());
    for line in std::io::stdin().lines() {
        let mut board: Vec<Vec<i32>> = line.unwrap().split("],").map(values).collect();
        solution::harness_call::call(&mut board);
        say(format!("{board:?}"));
    }
}
