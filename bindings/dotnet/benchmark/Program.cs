// The three measures that bindings/shared/baseline.c describes.
using System;
using System.Diagnostics;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Runtime.InteropServices;

namespace Wend.Benchmark
{
    internal static class Program
    {
        private const int Rounds = 20, Units = 3000;

        /// <summary>Takes the path of wend-baseline, and a folder for its files.</summary>
        private static void Main(string[] arguments)
        {
            string folder = arguments[1];
            double inC = Baseline(arguments[0], folder);
            using Map map = Map.Load(File.ReadAllBytes(Path.Combine(folder, "map.wend")));
            (Place Start, Place Goal)[] queries = File.ReadLines(Path.Combine(folder, "queries.txt"))
                .Select(line => line.Split(' ').Select(int.Parse).ToArray())
                .Select(n => (new Place(n[0], n[1]), new Place(n[2], n[3]))).ToArray();
            double query = TimeQuery(map, queries);
            // C is timed on both sides, in case the machine's load has changed.
            Report("a query", query, "in C", Math.Min(inC, Baseline(arguments[0], folder)), 1.25);
            MeasureField(map, queries[0].Goal);
            MeasureCrowd(map, queries[0].Goal);
        }

        private static double Baseline(string program, string folder)
        {
            var start = new ProcessStartInfo(program, $"\"{folder}\"")
            {
                RedirectStandardOutput = true,
                UseShellExecute = false,
            };
            using Process process = Process.Start(start);
            return double.Parse(process.StandardOutput.ReadToEnd(), CultureInfo.InvariantCulture);
        }

        private static double TimeQuery(Map map, (Place Start, Place Goal)[] queries)
        {
            using var search = new Search(map);
            var path = new PathResult();
            return Quickest(() =>
            {
                foreach ((Place start, Place goal) in queries)
                {
                    ReadOnlySpan<Place> points = search.Find(start, goal, into: path).Points;
                    if (MemoryMarshal.GetReference(points.Slice(points.Length - 1)) != goal || path.Cost < 0)
                        throw new InvalidOperationException("a path does not reach its goal");
                }
            }) / queries.Length;
        }

        private static void MeasureField(Map map, Place goal)
        {
            using var field = new Field(map);
            var costs = new double[map.Bounds.CellCount];
            double flow = Quickest(() => field.Flow(goal));
            Report("reading a field", Quickest(() => field.CopyCosts(map.Bounds, costs)), "to compute it", flow, 0.1);
        }

        private static void MeasureCrowd(Map map, Place goal)
        {
            using var crowd = new Crowd(map, new CrowdOptions { Mode = CrowdMode.Free });
            for (int i = 0; i < Units; i++)
                crowd.Go(crowd.Add((i % 60, i / 60), new UnitOptions { Speed = 4 }), goal);
            for (int i = 0; i < 60; i++)
                crowd.Update(1.0 / 60);
            var poses = new UnitPose[Units];
            double update = Quickest(() => crowd.Update(1.0 / 60));
            Report("reading 3,000 poses", Quickest(() => crowd.GetPoses(poses)), "for the update", update, 0.1);
        }

        private static double Quickest(Action round) => Enumerable.Range(0, Rounds).Min(_ =>
        {
            long began = Stopwatch.GetTimestamp();
            round();
            return (Stopwatch.GetTimestamp() - began) * 1e6 / Stopwatch.Frequency;
        });

        private static void Report(string what, double time, string against, double other, double target) =>
            Console.WriteLine(FormattableString.Invariant(
                $"  {what}: {time:F1} us, and {other:F1} us {against}; ratio {time / other:F3} (target {target})"));
    }
}
