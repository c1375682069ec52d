using System;

namespace Wend
{
    /// <summary>
    /// The cost and the next step for many places at once: a range of movement, a flow to goals, or an escape from
    /// threats. Each call that fills it replaces what it held, and returns <see cref="Status.Ok"/> or why it is empty.
    /// </summary>
    public sealed partial class Field : WendObject
    {
        private Mover? mover;

        /// <summary>Creates an empty field.</summary>
        public Field(Map map) : base(new NativeHandle(Raw.FieldCreate(map, default), Native.wend_field_destroy), map)
        {
        }

        /// <summary>Whether the map has been edited since it was filled.</summary>
        public bool IsStale => Raw.FieldIsStale(this);

        /// <summary>How many nodes the last fill or update worked on.</summary>
        public long Expanded => Raw.FieldExpanded(this);

        /// <summary>The native memory that it holds.</summary>
        public long Bytes => Raw.FieldBytes(this);

        internal override unsafe byte* LastError => Native.wend_field_error(Handle.Pointer);

        /// <summary>Once its mover is gone, C would answer as if no place could be reached.</summary>
        private Field Readable => mover is { IsDisposed: true } && !IsDisposed
            ? throw new WendException(Status.ErrorState, "the field's mover has been disposed: fill the field again")
            : this;

        /// <summary>Fills it with every place that can be reached for at most a budget.</summary>
        public Status Range(Place start, double budget, in FieldQuery query = default) =>
            Filled(Raw.FieldRange(this, start, budget, query), query);

        /// <summary>Fills it with every place's cost to a goal.</summary>
        public unsafe Status Flow(Place goal, in FieldQuery query = default) =>
            Flow(new ReadOnlySpan<Place>(&goal, 1), query);

        /// <summary>
        /// The same for the cheapest of several goals, each of which may have a cost of its own on top.
        /// </summary>
        public Status Flow(ReadOnlySpan<Place> goals, in FieldQuery query = default,
            ReadOnlySpan<double> costs = default) =>
            Filled(Raw.FieldFlow(this, goals, costs, query), query);

        /// <summary>Fills it with a flow away from threats. A place's cost is its danger: 0 at the safest.</summary>
        public Status Flee(ReadOnlySpan<Place> threats, in FieldQuery query = default) =>
            Filled(Raw.FieldFlee(this, threats, query), query);

        /// <summary>Takes in the map's edits, with the same result as filling it again.</summary>
        public Status Update() => Raw.FieldUpdate(this);

        /// <summary>A place's cost, or infinity if the field does not hold it.</summary>
        public double GetCost(Place place) => Raw.FieldCost(Readable, place);

        /// <summary>The places that it holds.</summary>
        public Place[] GetPlaces() => Lengths.ToArray<Place>(places => GetPlaces(places));

        /// <summary>Writes as many of those as fit, with their costs, and returns how many there are.</summary>
        public int GetPlaces(Span<Place> places, Span<double> costs = default) =>
            Raw.FieldPlaces(Readable, places, costs);

        /// <summary>Writes the cost of each cell of a box, row by row and layer by layer.</summary>
        public void CopyCosts(Box box, Span<double> costs) => Raw.FieldCopyCosts(Readable, box, costs);

        /// <summary>The same for the direction of a flow's step from each cell.</summary>
        public void CopyDirections(Box box, Span<Direction> directions) =>
            Raw.FieldCopyDirections(Readable, box, directions);

        /// <summary>
        /// The step that a flow takes from a place. Returns Ok; Found where the flow ends; Unreachable for a place
        /// that it does not hold; or Stale where it needs an update.
        /// </summary>
        public Status GetNext(Place place, out Place next, out PathStep step) =>
            Raw.FieldNext(Readable, place, out next, out step);

        /// <summary>
        /// A flow's direction at a world position, of length 1 or zero. Returns as <see cref="GetNext"/> does.
        /// </summary>
        public Status GetDirection(Vec position, out Vec direction) =>
            Raw.FieldDirection(Readable, position, out direction);

        /// <summary>The path from a range's start to a place, or from a place to where a flow ends.</summary>
        public PathResult GetPath(Search search, Place place, in Query query = default, PathResult? into = null)
        {
            Raw.FieldPath(Readable, search, place, query, into ??= new PathResult());
            return into;
        }

        private Status Filled(Status status, in FieldQuery query)
        {
            mover = query.Mover;
            return status;
        }
    }
}
