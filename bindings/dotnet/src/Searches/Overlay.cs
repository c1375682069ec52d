using System;

namespace Wend
{
    /// <summary>
    /// Temporary obstacles and costs for a query, such as where other units stand. The map is not touched.
    /// </summary>
    public sealed class Overlay : WendObject
    {
        /// <summary>Creates an empty overlay.</summary>
        public Overlay(Map map)
            : base(new NativeHandle(Raw.OverlayCreate(map, default), Native.wend_overlay_destroy), map)
        {
        }

        /// <summary>Replaces a place's marks and extra cost.</summary>
        public void Set(Place place, Marks marks, double extraCost = 0) =>
            Raw.OverlaySet(this, place, marks, extraCost);

        /// <summary>Adds to a place's marks and extra cost.</summary>
        public void Add(Place place, Marks marks, double extraCost = 0) =>
            Raw.OverlayAdd(this, place, marks, extraCost);

        /// <summary>Replaces the extra costs of a box, row by row and layer by layer, and keeps its marks.</summary>
        public void PasteCosts(Box box, ReadOnlySpan<double> costs) => Raw.OverlayPasteCosts(this, box, costs);

        /// <summary>
        /// Makes queries see the map without one object, such as the unit's own; or with null, all of it.
        /// </summary>
        public void Ignore(ObjectId? id) => Raw.OverlayIgnore(this, id ?? default);

        /// <summary>Empties the overlay, and keeps its memory.</summary>
        public void Clear() => Raw.OverlayClear(this);
    }
}
