using System;
using System.Collections.Generic;
using System.Linq;
using System.Runtime.CompilerServices;

namespace Wend.Tests
{
    internal static class Expect
    {
        internal const double Infinity = double.PositiveInfinity;

        internal static void True(bool condition, [CallerLineNumber] int line = 0) => Equal(true, condition, line);

        internal static void Equal<T>(T expected, T actual, [CallerLineNumber] int line = 0)
        {
            if (!EqualityComparer<T>.Default.Equals(expected, actual))
                throw new InvalidOperationException($"line {line}: expected {expected}, but got {actual}");
        }

        internal static void Near(double expected, double actual, double slack = 1e-3,
            [CallerLineNumber] int line = 0) =>
            Equal(expected, Math.Abs(expected - actual) <= slack ? expected : actual, line);

        internal static void Items<T>(IEnumerable<T> expected, IEnumerable<T> actual,
            [CallerLineNumber] int line = 0) =>
            Equal(string.Join(" ", expected), string.Join(" ", actual), line);

        internal static T Throws<T>(Action action, [CallerLineNumber] int line = 0) where T : Exception
        {
            try
            {
                action();
            }
            catch (T exception)
            {
                return exception;
            }
            throw new InvalidOperationException($"line {line}: expected a {typeof(T).Name}");
        }

        /// <summary>The action throws a WendException with this status, whose message has these words.</summary>
        internal static void Refused(Status status, string words, Action action, [CallerLineNumber] int line = 0)
        {
            WendException exception = Throws<WendException>(action, line);
            Equal(status, exception.Status, line);
            Equal(words, exception.Message.Contains(words, StringComparison.Ordinal) ? words : exception.Message, line);
        }
    }

    internal static class Fixtures
    {
        /// <summary>A flat square of 8 by 8 units, and a ramp up from it.</summary>
        internal static Triangles Yard => new Triangles(
            new float[] { 0, 0, 0, 8, 0, 0, 8, 8, 0, 0, 8, 0, 16, 0, 3, 16, 8, 3 },
            new[] { 0, 1, 2, 0, 2, 3, 1, 4, 5, 1, 5, 2 });

        /// <summary>On Debian's Mono, the span's own indexer cannot be called from .NET Standard.</summary>
        internal static T At<T>(this ReadOnlySpan<T> span, int index) =>
            System.Runtime.InteropServices.MemoryMarshal.GetReference(span.Slice(index, 1));

        /// <summary>A grid of 16 by 16, with a wall down column 8 that is open only in the last row.</summary>
        internal static CellGrid Walled()
        {
            var grid = new CellGrid(16, 16);
            grid.FillTerrain(new Box(8, 0, 8, 14), Terrains.Wall);
            return grid;
        }

        /// <summary>The steps along an endless row.</summary>
        internal static int Row(Place place, Span<Neighbor> neighbors)
        {
            neighbors[0] = new Neighbor(place + (1, 0));
            neighbors[1] = new Neighbor(place - (1, 0), 2, kind: 7);
            return 2;
        }

        internal static Vec[] Square(double min, double max) =>
            new Vec[] { (min, min), (max, min), (max, max), (min, max) };

        internal static Request[] Requests(int count) =>
            Enumerable.Range(0, count).Select(i => new Request { Start = (0, 0), Goal = (i % 16, i / 16) }).ToArray();

        internal static void Run(Crowd crowd, int ticks)
        {
            for (int tick = 0; tick < ticks; tick++)
                crowd.Update(0.125);
        }

        internal static void CollectGarbage()
        {
            for (int round = 0; round < 3; round++)
            {
                GC.Collect();
                GC.WaitForPendingFinalizers();
            }
        }

        /// <summary>Runs on a thread of its own, so that Mono finds no leftover references on a stack.</summary>
        internal static void Elsewhere(Action action)
        {
            Exception? failure = null;
            var thread = new System.Threading.Thread(() =>
            {
                try
                {
                    action();
                }
                catch (Exception exception)
                {
                    failure = exception;
                }
            });
            thread.Start();
            thread.Join();
            if (failure != null)
                throw new AggregateException(failure);
        }
    }
}
