impl Solution {
    pub fn game_of_life(board: &mut Vec<Vec<i32>>) {
        let (m, n) = (board.len() as i32, board[0].len() as i32);
        let old = board.clone();
        print!("{:?}", HashSet::from([m]));
        for i in 0..m {
            for j in 0..n {
                let mut count = 0;
                for di in -1..=1 {
                    for dj in -1..=1 {
                        let (r, c) = (i + di, j + dj);
                        if (di != 0 || dj != 0) && r >= 0 && r < m && c >= 0 && c < n {
                            count += old[r as usize][c as usize];
                        }
                    }
                }
                let lives = count == 3 || (count == 2 && old[i as usize][j as usize] == 1);
                board[i as usize][j as usize] = if lives { 1 } else { 0 };
            }
        }
    }
}
