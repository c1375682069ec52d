// Asking a mover's navigation mesh, whose walls are those of the map, moved in by its radius.
using System;

namespace Wend
{
    /// <summary>Is shown one polygon, whose spans last until it returns.</summary>
    public delegate void PolygonVisitor(NavMeshPolygon polygon);

    public sealed unsafe partial class Mover
    {
        private static readonly IntPtr VisitAddress = Callbacks.Address<wend_polygon_visitor>(Visit);

        /// <summary>Follows a straight line up to the first wall. Gives null if it starts off the mesh.</summary>
        public WallHit? Raycast(Vec from, Vec to) =>
            Raw.NavMeshRaycast(this, from, to, out WallHit hit) == Status.Ok ? hit : (WallHit?)null;

        /// <summary>
        /// Where a move ends that slides along the walls it meets. Gives null if it starts off the mesh.
        /// </summary>
        public Vec? Slide(Vec from, Vec to) =>
            Raw.NavMeshSlide(this, from, to, out Vec end) == Status.Ok ? end : (Vec?)null;

        /// <summary>Looks for the nearest wall within reach. Gives null for a position that is off the mesh.</summary>
        public WallHit? FindNearestWall(Vec position, double reach) =>
            Raw.NavMeshNearestWall(this, position, reach, out WallHit hit) == Status.Ok ? hit : (WallHit?)null;

        /// <summary>
        /// Shows each convex polygon of its mesh to a visitor, if any, and returns how many there are.
        /// </summary>
        public int VisitPolygons(PolygonVisitor? visit)
        {
            using Call call = Call.Begin();
            int count = visit == null
                ? Native.wend_navmesh_each_polygon(call.Read(this), IntPtr.Zero, IntPtr.Zero)
                : Native.wend_navmesh_each_polygon(call.Read(this), VisitAddress, call.Lend(visit));
            call.Check(count, null, nameof(Native.wend_navmesh_each_polygon));
            return count;
        }

        [MonoPInvokeCallback(typeof(wend_polygon_visitor))]
        private static void Visit(IntPtr context, wend_navmesh_polygon* polygon)
        {
            try
            {
                Callbacks.UnlessFailed<PolygonVisitor>(context)?.Invoke(new NavMeshPolygon(polygon));
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
        }
    }

    /// <summary>One convex polygon of a mover's mesh.</summary>
    public readonly unsafe ref struct NavMeshPolygon
    {
        internal NavMeshPolygon(wend_navmesh_polygon* native)
        {
            Points = new ReadOnlySpan<Vec>(native->points, native->count);
            Neighbors = new ReadOnlySpan<int>(native->neighbors, native->count);
            (Number, Cost, Terrain) = (native->number, native->cost, native->terrain);
        }

        /// <summary>Its corners, as world positions.</summary>
        public ReadOnlySpan<Vec> Points { get; }

        /// <summary>The number of the polygon beyond the side from each point to the next, or -1 at a wall.</summary>
        public ReadOnlySpan<int> Neighbors { get; }

        /// <summary>From 0 on, in the order of the visits.</summary>
        public int Number { get; }

        /// <summary>What each unit of length costs.</summary>
        public double Cost { get; }

        /// <summary>The terrain of its ground.</summary>
        public byte Terrain { get; }
    }
}
