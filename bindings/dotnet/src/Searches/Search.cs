using System;

namespace Wend
{
    /// <summary>
    /// The scratch memory for one query at a time. Create one for each thread, and reuse it. Each call that gives a
    /// path fills <c>into</c> and returns it, or makes a new result if that is null.
    /// </summary>
    public sealed partial class Search : WendObject
    {
        /// <summary>Creates a search. With <paramref name="preallocate"/>, A*'s table is allocated now.</summary>
        public Search(Map map, bool preallocate = false)
            : base(new NativeHandle(Raw.SearchCreate(map, new CreateOptions { Preallocate = preallocate }),
                Native.wend_search_destroy), map)
        {
        }

        /// <summary>The native memory that it holds.</summary>
        public long Bytes => Raw.SearchBytes(this);

        internal override unsafe byte* LastError => Native.wend_search_error(Handle.Pointer);

        /// <summary>Finds the cheapest path. If there is none, the result's status says why.</summary>
        public PathResult Find(Place start, Place goal, in Query query = default, PathResult? into = null)
        {
            Raw.Find(this, start, goal, query, into ??= new PathResult());
            return into;
        }

        /// <summary>Finds the cheapest path to any of several goals, in one search.</summary>
        public PathResult FindAny(Place start, ReadOnlySpan<Place> goals, in Query query = default,
            PathResult? into = null)
        {
            Raw.FindAny(this, start, goals, query, into ??= new PathResult());
            return into;
        }

        /// <summary>
        /// Writes the cost from each start to each goal, in a row for each start, with infinity where there is no
        /// path. Returns false if a callback map's node limit came first.
        /// </summary>
        public bool FindCosts(ReadOnlySpan<Place> starts, ReadOnlySpan<Place> goals, Span<double> costs,
            in Query query = default) =>
            Raw.FindCosts(this, starts, goals, query, costs) == Status.Ok;

        /// <summary>Finds the cheapest path to a place that matches, which is the result's goal.</summary>
        public PathResult FindMatch(Place start, in PlaceMatch match, in Query query = default, PathResult? into = null)
        {
            Raw.FindMatch(this, start, match, query, into ??= new PathResult());
            return into;
        }

        /// <summary>
        /// Writes the nearest places that match, as many as fit, and their costs unless that span is empty.
        /// </summary>
        public (Status Status, int Count) FindMatches(Place start, in PlaceMatch match, Span<Place> places,
            Span<double> costs = default, in Query query = default) =>
            (Raw.FindMatches(this, start, match, query, places, costs, out int count), count);

        /// <summary>
        /// Picks one of the places that a path can end on, by a seed; or gives null if it finds none.
        /// </summary>
        public Place? FindRandom(Place start, ulong seed, in Query query = default) =>
            Raw.FindRandom(this, start, seed, query, out Place place) == Status.Found ? place : (Place?)null;

        /// <summary>Begins a query that <see cref="Step"/> continues, and expands nothing yet.</summary>
        public unsafe void Begin(Place start, Place goal, in Query query = default) =>
            Begin(start, new ReadOnlySpan<Place>(&goal, 1), query);

        /// <summary>The same, for the cheapest of several goals.</summary>
        public void Begin(Place start, ReadOnlySpan<Place> goals, in Query query = default) =>
            Raw.SearchBegin(this, start, goals, query);

        /// <summary>
        /// Continues that query for at most so many nodes. The status is <see cref="Status.Running"/> until it
        /// ends. The map may be edited between steps.
        /// </summary>
        public PathResult Step(long maxNodes, PathResult? into = null)
        {
            Raw.SearchStep(this, maxNodes, into ??= new PathResult());
            return into;
        }

        /// <summary>Ends that query, if it is running.</summary>
        public void Cancel() => Raw.SearchCancel(this);

        /// <summary>
        /// Gives the cheapest path from here to an old path's goal, with no search if the old one is still good.
        /// Pass the query that found it. <paramref name="into"/> may be the old path.
        /// </summary>
        public PathResult Repair(PathResult old, Place here, in Query query = default, PathResult? into = null)
        {
            Raw.PathRepair(this, old, here, query, into ??= new PathResult());
            return into;
        }

        /// <summary>Whether walls at these places would leave no path; or null if the node limit came first.</summary>
        public bool? WouldBlock(ReadOnlySpan<Place> walls, Place start, Place goal, in Query query = default) =>
            Raw.WouldBlock(this, walls, start, goal, query, out bool blocks) == Status.Ok ? blocks : (bool?)null;
    }
}
