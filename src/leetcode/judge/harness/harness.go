// Gives the solution one board for each line of input.
package main

// These have other names here, so that the solution may use the usual ones for itself.
import (
	harnessJSON "encoding/json"
	harnessOS "os"
)

func main() {
	say := func(text string) { harnessOS.Stdout.WriteString("\n@life-sparse " + text + "\n") }
	say("ready")
	for input := harnessJSON.NewDecoder(harnessOS.Stdin); ; {
		var board [][]int
		if input.Decode(&board) != nil {
			return
		}
		SOLUTION(board)
		answer, _ := harnessJSON.Marshal(board)
		say(string(answer))
	}
}
