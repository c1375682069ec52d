using System;

namespace Wend
{
    /// <summary>Writes the steps that lead from a place, and returns their count.</summary>
    public delegate int NeighborSource(Place place, Span<Neighbor> neighbors);

    /// <summary>
    /// A map that the game keeps in its own memory, or generates with no bounds. Its functions run on every
    /// thread that searches it, and must give the same answers until <see cref="ReportChange"/>.
    /// </summary>
    public sealed class CallbackMap : Map
    {
        /// <summary>Creates a map from the steps that each place offers.</summary>
        public CallbackMap(NeighborSource neighbors, in CallbackOptions options = default)
            : this(new MapFunctions(neighbors, options), options)
        {
        }

        private CallbackMap(MapFunctions functions, CallbackOptions options) : base(Create(functions, options)) =>
            Functions = functions;

        /// <summary>C has only a weak handle of these.</summary>
        internal MapFunctions Functions { get; }

        /// <summary>Says that the functions' answers have changed within a box, so that paths become stale.</summary>
        public void ReportChange(Box box) => Raw.MapReportChange(this, box);

        private static IntPtr Create(MapFunctions functions, CallbackOptions options)
        {
            options.Functions = functions;
            return Raw.CallbackMapCreate(options);
        }
    }

    public partial struct Neighbor
    {
        /// <summary>A step to a place. The mover's cost for the terrain there multiplies its cost.</summary>
        public Neighbor(Place place, double cost = 1, byte kind = 0) : this() =>
            (this.place, this.cost, this.kind) = (place, cost, kind);
    }

    /// <summary>What a callback map may have besides its steps.</summary>
    public partial struct CallbackOptions
    {
        /// <summary>The terrain of a place. The default is floor everywhere.</summary>
        public Func<Place, byte>? Terrain { get; set; }

        /// <summary>A lower bound on the cost from one place to another, before terrains. The default is 0.</summary>
        public Func<Place, Place, double>? Heuristic { get; set; }

        internal MapFunctions? Functions { get; set; }

        private readonly void Complete(Call call, ref wend_callback_options native) =>
            Functions!.CopyTo(call, ref native);
    }

    internal sealed unsafe class MapFunctions
    {
        private static readonly IntPtr NeighborsAddress =
            Callbacks.Address<wend_callback_neighbors_callback>(Neighbors);
        private static readonly IntPtr TerrainAddress = Callbacks.Address<wend_callback_terrain_callback>(Terrain);
        private static readonly IntPtr HeuristicAddress =
            Callbacks.Address<wend_callback_heuristic_callback>(Heuristic);
        private static readonly IntPtr HasFailedAddress =
            Callbacks.Address<wend_callback_has_failed_callback>(HasFailed);
        private readonly NeighborSource neighbors;
        private readonly CallbackOptions options;

        internal MapFunctions(NeighborSource neighbors, in CallbackOptions options) =>
            (this.neighbors, this.options) = (neighbors ?? throw new ArgumentNullException(nameof(neighbors)), options);

        internal void CopyTo(Call call, ref wend_callback_options native)
        {
            native.context = call.Give(this);
            native.neighbors = NeighborsAddress;
            native.terrain = options.Terrain == null ? IntPtr.Zero : TerrainAddress;
            native.heuristic = options.Heuristic == null ? IntPtr.Zero : HeuristicAddress;
            native.has_failed = HasFailedAddress;
        }

        [MonoPInvokeCallback(typeof(wend_callback_has_failed_callback))]
        private static byte HasFailed(IntPtr context) => Bools.ToNative(Call.Current.Failure != null);

        /// <summary>After an exception it gives a bad count, which ends the query.</summary>
        [MonoPInvokeCallback(typeof(wend_callback_neighbors_callback))]
        private static int Neighbors(IntPtr context, Place place, Neighbor* neighbors)
        {
            try
            {
                var room = new Span<Neighbor>(neighbors, Limits.CallbackMaxSteps);
                return Callbacks.UnlessFailed<MapFunctions>(context)?.neighbors(place, room) ?? -1;
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return -1;
            }
        }

        [MonoPInvokeCallback(typeof(wend_callback_terrain_callback))]
        private static byte Terrain(IntPtr context, Place place)
        {
            try
            {
                return Callbacks.UnlessFailed<MapFunctions>(context)?.options.Terrain!(place) ?? Terrains.Wall;
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return Terrains.Wall;
            }
        }

        [MonoPInvokeCallback(typeof(wend_callback_heuristic_callback))]
        private static double Heuristic(IntPtr context, Place from, Place to)
        {
            try
            {
                return Callbacks.UnlessFailed<MapFunctions>(context)?.options.Heuristic!(from, to) ?? 0;
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return 0;
            }
        }
    }
}
