// Runs every public method of the classes whose names end in "Tests". No test framework can be restored
// offline for both runtimes.
using System;
using System.Linq;
using System.Reflection;

namespace Wend.Tests
{
    internal static class Program
    {
        /// <summary>The root of the checkout, for the files that the languages share.</summary>
        internal static string Root { get; private set; } = "";

        /// <summary>Takes that root, and optionally a part of the names of the tests to run.</summary>
        private static int Main(string[] arguments)
        {
            Root = arguments[0];
            MethodInfo[] tests = typeof(Program).Assembly.GetTypes()
                .Where(type => type.Name.EndsWith("Tests", StringComparison.Ordinal))
                .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static))
                .Where(test => Name(test).Contains(arguments.ElementAtOrDefault(1) ?? "", StringComparison.Ordinal))
                .ToArray();
            int passed = tests.Count(Passes);
            Console.WriteLine($"{passed} of {tests.Length} tests passed");
            return passed > 0 && passed == tests.Length ? 0 : 1;
        }

        private static string Name(MethodInfo test) => $"{test.DeclaringType.Name}.{test.Name}";

        private static bool Passes(MethodInfo test)
        {
            try
            {
                test.Invoke(null, null);
                return true;
            }
            catch (TargetInvocationException failure)
            {
                Console.WriteLine($"FAILED {Name(test)}: {failure.InnerException}");
                return false;
            }
        }
    }
}
