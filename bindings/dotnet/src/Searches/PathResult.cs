using System;

namespace Wend
{
    /// <summary>
    /// The outcome of a query, in managed memory, so it outlives its search and its map. To make no garbage, pass
    /// the same one to each query as <c>into</c>, which overwrites it.
    /// </summary>
    public sealed unsafe class PathResult
    {
        private Place[] points = Array.Empty<Place>();
        private PathStep[] steps = Array.Empty<PathStep>();
        private wend_path facts = new wend_path { cost = double.PositiveInfinity };
        private long mapSerial;

        /// <summary>How the query ended. Only in a queue or a batch can this be an error.</summary>
        public Status Status => facts.status;

        /// <summary>Whether the path reaches the goal.</summary>
        public bool Found => Status == Status.Found;

        /// <summary>What the path costs, or infinity if there is no complete or partial one.</summary>
        public double Cost => Costs.FromNative(facts.cost);

        /// <summary>
        /// The start, each place where the path turns, and the goal; or every cell, if the query asked.
        /// </summary>
        public ReadOnlySpan<Place> Points => new ReadOnlySpan<Place>(points, 0, facts.count);

        /// <summary>The step that leaves each point. The last one has no direction.</summary>
        public ReadOnlySpan<PathStep> Steps => new ReadOnlySpan<PathStep>(steps, 0, facts.count);

        /// <summary>The goal that the path reaches or heads for.</summary>
        public Place Goal => facts.goal;

        /// <summary>Which of the query's goals that is.</summary>
        public int GoalIndex => facts.goal_index;

        /// <summary>How many nodes the search expanded.</summary>
        public long Expanded => facts.expanded;

        /// <summary>The map's revision when the query ran.</summary>
        public ulong Revision => facts.revision;

        /// <summary>The method that ran, or <see cref="SearchMethod.Auto"/> if the answer needed no search.</summary>
        public SearchMethod Method => facts.method;

        /// <summary>Whether a cheaper path may exist.</summary>
        public bool Approximate => facts.approximate != 0;

        /// <summary>A copy, which later queries into this one do not change.</summary>
        public PathResult Clone() =>
            new PathResult { points = Points.ToArray(), steps = Steps.ToArray(), facts = facts, mapSerial = mapSerial };

        /// <summary>Its status, and its points and cost if it has a path.</summary>
        public override string ToString() => double.IsInfinity(Cost)
            ? Status.ToString()
            : FormattableString.Invariant($"{Status}, cost {Cost:0.###}: {string.Join(" ", Points.ToArray())}");

        internal void CopyFrom(Call call, wend_path* native)
        {
            int count = native->count;
            if (count > points.Length)
            {
                int capacity = Math.Max(count, 2 * points.Length);
                (points, steps) = (new Place[capacity], new PathStep[capacity]);
            }
            new ReadOnlySpan<Place>(native->points, count).CopyTo(points);
            new ReadOnlySpan<PathStep>(native->steps, count).CopyTo(steps);
            facts = *native;
            mapSerial = call.Map.Serial;
        }

        internal wend_path ToNative(Call call)
        {
            wend_path native = facts;
            native.points = call.Pin<Place>(points);
            native.steps = call.Pin<PathStep>(steps);
            // With no stamp, C checks every step, as it must on another map.
            native.stamp = call.Map.Serial == mapSerial ? native.stamp : 0;
            return native;
        }
    }
}
