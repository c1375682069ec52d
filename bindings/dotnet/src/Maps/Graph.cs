using System;

namespace Wend
{
    /// <summary>A waypoint graph. Its nodes are places, and its edges are changed as links are.</summary>
    public sealed class Graph : Map
    {
        /// <summary>Creates a graph with no nodes.</summary>
        public Graph(in GraphOptions options = default) : base(Raw.GraphCreate(options))
        {
        }

        internal Graph(IntPtr pointer, Action<IntPtr>? destroy) : base(pointer, destroy)
        {
        }

        /// <summary>Adds a node. A name must be unique. Searches are faster while every node has a position.</summary>
        public Place AddNode(string? name = null, Vec? position = null)
        {
            Raw.GraphAddNode(this, name, position, out Place node);
            return node;
        }

        /// <summary>Removes a node with all its edges and links.</summary>
        public void RemoveNode(Place node) => Raw.GraphRemoveNode(this, node);

        /// <summary>Blocks a node for every mover, or opens it again.</summary>
        public void SetNodeEnabled(Place node, bool enabled) => Raw.GraphSetNodeEnabled(this, node, enabled);

        /// <summary>Joins two nodes. With no cost, the edge costs its length.</summary>
        public LinkId AddEdge(Place from, Place to, double? cost = null, in LinkOptions options = default)
        {
            Raw.GraphAddEdge(this, from, to, Costs.OrLength(cost), options, out LinkId id);
            return id;
        }

        /// <summary>The node with a name, or null.</summary>
        public Place? FindNode(string name) =>
            Raw.GraphFindNode(this, name, out Place node) == Status.Ok ? node : (Place?)null;

        /// <summary>A node's name, or null if it has none.</summary>
        public string? GetNodeName(Place node) => Raw.GraphNodeName(this, node);

        /// <summary>All the nodes.</summary>
        public Place[] GetNodes() => Lengths.ToArray<Place>(nodes => GetNodes(nodes));

        /// <summary>Writes as many nodes as fit, and returns how many there are.</summary>
        public int GetNodes(Span<Place> nodes) => Raw.GraphNodes(this, nodes);
    }
}
