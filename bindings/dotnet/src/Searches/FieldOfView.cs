using System;

namespace Wend
{
    /// <summary>What a viewer sees on a grid of squares or hexes, by symmetric shadowcasting.</summary>
    public sealed class FieldOfView : WendObject
    {
        /// <summary>Creates an empty view of a grid.</summary>
        public FieldOfView(Map map) : base(new NativeHandle(Raw.FovCreate(map, default), Native.wend_fov_destroy), map)
        {
        }

        internal override unsafe byte* LastError => Native.wend_fov_error(Handle.Pointer);

        /// <summary>Finds what is in view from a place, all around.</summary>
        public void Look(Place place, double radius) => Look(new Viewer { Place = place, Radius = radius });

        /// <summary>Finds what a viewer sees.</summary>
        public void Look(in Viewer viewer) => Raw.FovLook(this, viewer);

        /// <summary>
        /// For fog of war: adds 1, up to 255, for each viewer that sees each of the map's cells, row by row.
        /// </summary>
        public void AddTo(Span<byte> counts, ReadOnlySpan<Viewer> viewers) => Raw.FovAdd(this, viewers, counts);

        /// <summary>Whether a cell is in view.</summary>
        public bool Sees(Place place) => Raw.FovSees(this, place);

        /// <summary>The cells that are in view.</summary>
        public Place[] GetPlaces() => Lengths.ToArray<Place>(places => GetPlaces(places));

        /// <summary>Writes as many of those as fit, and returns how many there are.</summary>
        public int GetPlaces(Span<Place> places) => Raw.FovPlaces(this, places);

        /// <summary>Writes 1 for each cell of a box that is in view, and 0 for the others, row by row.</summary>
        public void Copy(Box box, Span<byte> seen) => Raw.FovCopy(this, box, seen);
    }
}
