// What a mover can tell with no search: its places, its regions and straight lines.
using System;

namespace Wend
{
    public sealed partial class Mover
    {
        /// <summary>How many places it can be in.</summary>
        public long OpenCount => Raw.MoverOpenCount(this);

        /// <summary>How many separate regions those form.</summary>
        public int RegionCount => Raw.MoverRegionCount(this);

        /// <summary>What a cell costs it, with extra cost and objects; or infinity if it cannot be there.</summary>
        public double GetCellCost(Place place) => Raw.MoverCellCost(this, place);

        /// <summary>The world position of a unit at a place: the middle of the square that it covers.</summary>
        public Vec ToWorld(Place place) => Raw.MoverToWorld(this, place);

        /// <summary>The place nearest to a world position where it can be, or null if none is in reach.</summary>
        public Place? Snap(Vec position, double reach = double.PositiveInfinity) =>
            Raw.MoverSnap(this, position, reach, out Place place) == Status.Ok ? place : (Place?)null;

        /// <summary>Writes as many of the steps from a place as fit, and returns how many there are.</summary>
        public int GetNeighbors(Place place, Span<Place> places, Span<double> costs = default) =>
            Raw.MoverNeighbors(this, place, places, costs);

        /// <summary>Answers from the regions, in constant time. False proves that there is no path.</summary>
        public bool MayReach(Place start, Place goal) => Raw.MoverMayReach(this, start, goal);

        /// <summary>The number of a place's region, or 0 if the mover cannot be there.</summary>
        public uint GetRegionId(Place place) => (uint)Raw.MoverRegionId(this, place);

        /// <summary>Writes that number for each cell of a box, row by row and layer by layer.</summary>
        public void CopyRegionIds(Box box, Span<uint> ids) => Raw.MoverCopyRegionIds(this, box, ids);

        /// <summary>Describes a place's region, or gives null if the mover cannot be there.</summary>
        public RegionInfo? GetRegion(Place place) =>
            Raw.MoverRegionInfo(this, place, out RegionInfo info) == Status.Ok ? info : (RegionInfo?)null;

        /// <summary>The places of a place's region.</summary>
        public Place[] GetRegionPlaces(Place place) => Lengths.ToArray<Place>(places => GetRegionPlaces(place, places));

        /// <summary>Writes as many of those as fit, and returns how many there are.</summary>
        public long GetRegionPlaces(Place place, Span<Place> places) => Raw.MoverRegionPlaces(this, place, places);

        /// <summary>Whether it could pass every cell between two places, which may be blocked themselves.</summary>
        public bool HasLineOfSight(Place from, Place to, Overlay? overlay = null)
        {
            Raw.LineOfSight(this, from, to, overlay, out bool visible);
            return visible;
        }

        /// <summary>What it costs to go straight from one place to another, or infinity if it cannot.</summary>
        public double GetLineCost(Place from, Place to, Overlay? overlay = null)
        {
            Raw.LineCost(this, from, to, overlay, out double cost);
            return cost;
        }
    }
}
