package problem289

import "fmt"

func GameOfLife(board [][]int) {
	m, n := len(board), len(board[0])
	var flips [][2]int
	for i := 0; i < m; i++ {
		for j := 0; j < n; j++ {
			live := 0
			for _, d := range [][2]int{{-1, 0}, {1, 0}, {0, -1}, {0, 1}, {-1, -1}, {-1, 1}, {1, -1}, {1, 1}} {
				if r, c := i+d[0], j+d[1]; r >= 0 && c >= 0 && r < m && c < n {
					live += board[r][c]
				}
			}
			if (board[i][j] == 1) != (live == 3 || live == 2 && board[i][j] == 1) {
				flips = append(flips, [2]int{i, j})
			}
		}
	}
	for _, at := range flips {
		board[at[0]][at[1]] ^= 1
	}
}

func main() {
	fmt.Println("example")
}
