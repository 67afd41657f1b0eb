import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Arrays;

/** Gives a method one board for each line of input. The arguments name its class, and it. */
public class Harness {
    public static void main(String[] arguments) throws Throwable {
        PrintStream out = System.out;
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
        Method method = find(arguments[0], arguments[1]);
        boolean isStatic = Modifier.isStatic(method.getModifiers());
        say(out, "ready");
        for (String line = in.readLine(); line != null; line = in.readLine()) {
            String[] rows = line.substring(2, line.length() - 2).split("\\],\\[");
            int[][] board = Arrays.stream(rows).map(Harness::values).toArray(int[][]::new);
            try {
                method.invoke(isStatic ? null : instance(method.getDeclaringClass()), (Object) board);
            } catch (InvocationTargetException failure) {
                throw failure.getCause();
            }
            say(out, Arrays.deepToString(board));
        }
    }

    /** Ends with nothing to say if there is none, and the judge then gives the signature. */
    private static Method find(String className, String name) {
        try {
            Method method = Class.forName(className).getDeclaredMethod(name, int[][].class);
            method.setAccessible(true);
            return method;
        } catch (ReflectiveOperationException missing) {
            System.exit(1);
            return null;
        }
    }

    private static Object instance(Class<?> type) throws ReflectiveOperationException {
        boolean isInner = type.isMemberClass() && !Modifier.isStatic(type.getModifiers());
        Class<?> outer = type.getEnclosingClass();
        Constructor<?> constructor = isInner ? type.getDeclaredConstructor(outer) : type.getDeclaredConstructor();
        constructor.setAccessible(true);
        return isInner ? constructor.newInstance(instance(outer)) : constructor.newInstance();
    }

    private static int[] values(String row) {
        return Arrays.stream(row.split(",")).mapToInt(Integer::parseInt).toArray();
    }

    private static void say(PrintStream out, String text) {
        out.print("\n@life-sparse " + text + "\n");
        out.flush();
    }
}
