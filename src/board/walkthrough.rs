//! One step of a board, in words and tables.

use super::{BoardError, Explanation, Method, Verdict, explain};

/// The text that `life-sparse explain` prints: each cell's verdict, and the board after each pass.
///
/// ```
/// use life_sparse::board::{self, Method};
///
/// let text = board::walkthrough(&[vec![1, 1], vec![1, 0]], Method::TwoBit)?;
/// assert!(text.lines().any(|line| line.contains("reproduction")));
/// # Ok::<(), board::BoardError>(())
/// ```
pub fn walkthrough(board: &[Vec<i32>], method: Method) -> Result<String, BoardError> {
    let Explanation { verdicts, between, after } = explain(board, method)?;
    let [first_pass, last_pass] = headings(method);
    let mut sections = vec![table("Board", board)];
    if method != Method::Sparse {
        let lines = verdicts.iter().map(|verdict| line(verdict, board)).collect::<String>();
        sections
            .push(format!("row  column  now   live neighbours  rule             next\n{lines}"));
    }
    sections.extend(between.map(|between| table(first_pass, &between)));
    sections.push(table(last_pass, &after));
    Ok(sections.join("\n"))
}

fn headings(method: Method) -> [&'static str; 2] {
    match method {
        Method::Sparse => ["", "After one step of the set of live cells"],
        Method::Copy => ["", "After one pass, reading neighbours from a copy of the board"],
        Method::Markers => [
            "After pass 1 (-1 is live to dead, 2 is dead to live; a neighbour counts if abs(value) is 1)",
            "After pass 2 (a value above 0 becomes 1, any other 0)",
        ],
        Method::TwoBit => [
            "After pass 1 (bit 0 is now and bit 1 is next: count with & 1, set with |= 2)",
            "After pass 2 (>>= 1)",
        ],
    }
}

fn line(&Verdict { row, column, neighbours, fate }: &Verdict, board: &[Vec<i32>]) -> String {
    let state = |is_live: bool| if is_live { "live" } else { "dead" };
    let (now, next) = (state(board[row][column] == 1), state(fate.lives()));
    format!("{row:>3}  {column:>6}  {now}  {neighbours:>15}  {fate:<15}  {next}\n")
}

fn table(heading: &str, board: &[Vec<i32>]) -> String {
    let row = |values: &Vec<i32>| {
        values.iter().map(|value| format!("{value:>3}")).collect::<String>() + "\n"
    };
    format!("{heading}:\n{}", board.iter().map(row).collect::<String>())
}
