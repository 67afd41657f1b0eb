import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.util.Arrays;

/** Gives Solution one board for each line of input. */
public class Harness {
    public static void main(String[] arguments) throws Exception {
        PrintStream out = System.out;
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        say(out, "ready");
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] rows = line.substring(2, line.length() - 2).split("\\],\\[");
            int[][] board = Arrays.stream(rows).map(Harness::values).toArray(int[][]::new);
            new Solution().gameOfLife(board);
            say(out, Arrays.deepToString(board));
        }
    }

    private static int[] values(String row) {
        return Arrays.stream(row.split(",")).mapToInt(Integer::parseInt).toArray();
    }

    private static void say(PrintStream out, String text) {
        out.print("\n@life-sparse " + text + "\n");
        out.flush();
    }
}
