using System;
using System.Linq;
using System.Reflection;
using System.Runtime.InteropServices;
using Wend;

static class Program {
    static int Main(string[] arguments) {
        if (arguments.Contains("layout")) {
            Layout.Print();
            return 0;
        }
        try {
            new Baker().Dispose();
        } catch (WendException caught) {
            Console.WriteLine(caught.Message);
            return 3;
        }
        Marshal.PrelinkAll(typeof(Native));
        Type[] suites = {
            typeof(Answers), typeof(Batches), typeof(Burst), typeof(Errors), typeof(Garbage),
            typeof(Pieces), typeof(Worlds)
        };
        var tests = suites
            .SelectMany(suite => suite.GetMethods(BindingFlags.Public | BindingFlags.Static));
        int failures = tests.Count(test => !Passes(test));
        // Constructors that threw have left objects to finalise.
        GC.Collect();
        GC.WaitForPendingFinalizers();
        Console.WriteLine($"{tests.Count()} tests, {failures} failed");
        return failures == 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test) {
        try {
            using (var yard = new Yard()) test.Invoke(null, new object[] { yard });
            return true;
        } catch (TargetInvocationException caught) {
            Console.WriteLine($"{test.DeclaringType}.{test.Name}: {caught.InnerException}");
            return false;
        }
    }
}
