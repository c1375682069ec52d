// Links and objects, which a map names by ids.
using System;

namespace Wend
{
    public abstract partial class Map
    {
        /// <summary>Joins any two places, as a door or a teleporter does. With no cost, it costs its length.</summary>
        public LinkId AddLink(Place from, Place to, double? cost = null, in LinkOptions options = default)
        {
            Raw.LinkAdd(this, from, to, Costs.OrLength(cost), options, out LinkId id);
            return id;
        }

        /// <summary>Removes a link or an edge.</summary>
        public void RemoveLink(LinkId link) => Raw.LinkRemove(this, link);

        /// <summary>Disables a link or an edge for every mover, or enables it again.</summary>
        public void SetLinkEnabled(LinkId link, bool enabled) => Raw.LinkSetEnabled(this, link, enabled);

        /// <summary>Sets what a link or an edge costs; with null, its length.</summary>
        public void SetLinkCost(LinkId link, double? cost) => Raw.LinkSetCost(this, link, Costs.OrLength(cost));

        /// <summary>All the links and edges, or those with an end at one place.</summary>
        public LinkInfo[] GetLinks(Place? at = null) => Lengths.ToArray<LinkInfo>(links => GetLinks(at, links));

        /// <summary>Writes as many of those as fit, and returns how many there are.</summary>
        public long GetLinks(Place? at, Span<LinkInfo> links) => Raw.MapLinks(this, at, links);

        /// <summary>Adds a shape that blocks or costs, on a grid or a navigation mesh.</summary>
        public ObjectId AddObject(in MapObject shape)
        {
            Raw.ObjectAdd(this, shape, out ObjectId id);
            return id;
        }

        /// <summary>Gives an object, or any shape of a navigation mesh, a new position and angle in degrees.</summary>
        public void MoveObject(ObjectId id, Vec position, double angle = 0) =>
            Raw.ObjectMove(this, id, position, angle);

        /// <summary>Removes an object, or any shape of a navigation mesh.</summary>
        public void RemoveObject(ObjectId id) => Raw.ObjectRemove(this, id);
    }
}
