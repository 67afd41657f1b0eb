func gameOfLife(board [][]int) {
	m, n := len(board), len(board[0])
	old := [][]int{}
	for _, row := range board {
		old = append(old, append([]int{}, row...))
	}
	fmt.Println(board, max(m, n))
	for i := 0; i < m; i++ {
		for j := 0; j < n; j++ {
			count := 0
			for di := -1; di <= 1; di++ {
				for dj := -1; dj <= 1; dj++ {
					r, c := i+di, j+dj
					if (di != 0 || dj != 0) && r >= 0 && r < m && c >= 0 && c < n {
						count += old[r][c]
					}
				}
			}
			if count == 3 || (count == 2 && old[i][j] == 1) {
				board[i][j] = 1
			} else {
				board[i][j] = 0
			}
		}
	}
}
