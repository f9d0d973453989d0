using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Threading.Tasks;

// Runs each public method of the test classes whose name holds the first argument.
static class Program
{
    static int Main(string[] args)
    {
        // A player's language must not reach the wire: this one writes 1,5 for 1.5.
        CultureInfo.DefaultThreadCurrentCulture = new CultureInfo("de-DE");
        var tests = new[] { typeof(JsonTests), typeof(GatewayTests), typeof(PlayTests), typeof(NodeTests) }
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
            .Where(test => test.Name.Contains(args.FirstOrDefault() ?? ""))
            .ToList();
        int failures = 0;
        foreach (MethodInfo test in tests)
        {
            bool isLive = test.ReturnType == typeof(Task);
            foreach (bool deferring in isLive ? new[] { false, true } : new[] { false })
            {
                string name = test.Name + (deferring ? ", with a context" : "");
                try
                {
                    Game.Run(() => (Task)test.Invoke(null, null) ?? Task.CompletedTask, deferring);
                    Console.Error.WriteLine($"ok      {name}");
                }
                catch (Exception error)
                {
                    failures++;
                    Console.Error.WriteLine($"FAILED  {name}\n{error}");
                }
            }
        }
        return failures == 0 && tests.Count > 0 ? 0 : 1;
    }
}
