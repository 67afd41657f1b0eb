// Follows a solution in its file, and gives it one board for each line of input.

use std::cmp::*;
use std::collections::*;

fn main() {
    let say = |text: String| println!("\n@life-sparse {text}");
    let values = |row: &str| row.chars().filter_map(|c| Some(c.to_digit(2)? as i32)).collect();
    say("ready".into());
    for line in std::io::stdin().lines() {
        let mut board: Vec<Vec<i32>> = line.unwrap().split("],").map(values).collect();
        let _ = Solution::game_of_life(&mut board);
        say(format!("{board:?}"));
    }
}
