using System;
using System.IO;
using System.Linq;
using System.Reflection;

// Gives a method one board for each line of input. The arguments name its class, and it.
static class Harness {
    const BindingFlags Any =
        BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Static | BindingFlags.Instance;

    static int Main(string[] arguments) {
        TextWriter output = Console.Out;
        Action<string> say = text => output.Write("\n@life-sparse " + text + "\n");
        MethodInfo method = typeof(Harness).Assembly.GetTypes()
            .Where(type => type.Name == arguments[0])
            .Select(type => type.GetMethod(arguments[1], Any, null, new[] { typeof(int[][]) }, null))
            .FirstOrDefault(found => found != null);
        // With nothing said, the judge gives the signature.
        if (method == null) return 1;
        say("ready");
        for (string line; (line = Console.In.ReadLine()) != null;) {
            int[][] board = line.Trim('[', ']').Split(new[] { "],[" }, StringSplitOptions.None)
                .Select(row => row.Split(',').Select(int.Parse).ToArray()).ToArray();
            try {
                object solution = method.IsStatic ? null : Activator.CreateInstance(method.DeclaringType, true);
                method.Invoke(solution, new object[] { board });
            } catch (TargetInvocationException failure) {
                Console.Error.WriteLine(failure.InnerException);
                return 1;
            }
            say("[" + string.Join(",", board.Select(row => "[" + string.Join(",", row) + "]")) + "]");
        }
        return 0;
    }
}
