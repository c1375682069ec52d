using System;
using System.Collections.Generic;
using System.Threading;

namespace Wend
{
    /// <summary>
    /// The world: a <see cref="CellGrid"/>, <see cref="Volume"/>, <see cref="Graph"/>, <see cref="NavMesh"/> or
    /// <see cref="CallbackMap"/>. Any number of threads may search it at once, while none edits it.
    /// </summary>
    public abstract partial class Map : WendObject
    {
        private static long mapsCreated;
        private readonly Dictionary<long, Mover> movers = new Dictionary<long, Mover>();
        private readonly List<Mover> disposedMovers = new List<Mover>();
        private volatile bool hasDisposedMovers;
        private Search? idleSearch;

        private protected Map(IntPtr pointer, Action<IntPtr>? destroy = null)
            : base(new NativeHandle(pointer, destroy ?? Native.wend_map_destroy), null) =>
            DefaultMover = MoverAt(Raw.MapDefaultMover(this))!;

        /// <summary>The mover that a query uses unless it names another.</summary>
        public Mover DefaultMover { get; }

        /// <summary>
        /// The default mover, and then the others in the order of their creation, which loading keeps.
        /// </summary>
        public IReadOnlyList<Mover> Movers
        {
            get
            {
                var all = new List<Mover>();
                while (MoverAt(Raw.MapMover(this, all.Count)) is Mover mover)
                    all.Add(mover);
                all.RemoveAll(mover => mover.IsDisposed);
                return all;
            }
        }

        /// <summary>Which kind of map it is.</summary>
        public MapType Type => Raw.MapTypeOf(this);

        /// <summary>The native memory that the map and its movers hold.</summary>
        public long Bytes => Raw.MapBytes(this);

        /// <summary>A number that changes with every edit that could affect a path.</summary>
        public ulong Revision => Raw.MapRevision(this);

        /// <summary>Its cells, a graph's slots, or the box round a navigation mesh's ground.</summary>
        public Box Bounds => Raw.MapBounds(this);

        /// <summary>Its first cell, tiling, wrapping and frame, with defaults filled in.</summary>
        public GridOptions Layout
        {
            get
            {
                Raw.MapLayout(this, out GridOptions layout);
                return layout;
            }
        }

        /// <summary>Lets a path tell its map from others without keeping it alive.</summary>
        internal long Serial { get; } = Interlocked.Increment(ref mapsCreated);

        internal override unsafe byte* LastError => Native.wend_map_error(Handle.Pointer);

        /// <summary>
        /// Adds a kind of unit, with the default mover's costs. It lasts until it or the map is disposed.
        /// </summary>
        public Mover CreateMover(in Rules rules = default)
        {
            rules.CheckFor(this);
            return MoverAt(Raw.MoverCreate(this, rules))!;
        }

        /// <summary>As <see cref="Search.Find"/>, with a search that the map keeps. Any thread may call it.</summary>
        public PathResult Find(Place start, Place goal, in Query query = default, PathResult? into = null)
        {
            Search search = Interlocked.Exchange(ref idleSearch, null) ?? new Search(this);
            try
            {
                return search.Find(start, goal, query, into);
            }
            finally
            {
                Interlocked.Exchange(ref idleSearch, search)?.Dispose();
            }
        }

        /// <summary>
        /// Whether a path can still be followed from its point <paramref name="first"/>, at no higher cost.
        /// </summary>
        public bool CanFollow(PathResult path, int first = 0, in Query query = default) =>
            FirstInvalidStep(path, first, query) == null;

        /// <summary>The same, as the index of the first step that edits have invalidated, or null.</summary>
        public int? FirstInvalidStep(PathResult path, int first = 0, in Query query = default) =>
            Raw.PathCheck(this, path, first, query, out int invalid) == Status.Stale ? invalid : (int?)null;

        /// <summary>Whether a place is one of the map's cells or nodes.</summary>
        public bool Contains(Place place) => Raw.MapContains(this, place);

        /// <summary>The world position of a cell's middle, of a node, or of a place on a navigation mesh.</summary>
        public Vec ToWorld(Place place) => Raw.MapToWorld(this, place);

        /// <summary>The cell that holds a world position, which must be on the map.</summary>
        public Place FromWorld(Vec position) => TryFromWorld(position, out Place place)
            ? place
            : throw new WendException(Status.ErrorOffMap, $"the position {position} is off the map");

        /// <summary>The same, but off the map it returns false, with a cell on the nearest edge.</summary>
        public bool TryFromWorld(Vec position, out Place place) =>
            Raw.MapFromWorld(this, position, out place) == Status.Ok;

        /// <summary>The distance between two places, ignoring walls.</summary>
        public double Distance(Place a, Place b, Metric metric = Metric.Euclidean) =>
            Raw.MapDistance(this, a, b, metric);

        /// <summary>The places, walls included, that are at most a radius from a centre.</summary>
        public Place[] GetPlacesWithin(Place center, double radius, Metric metric = Metric.Euclidean) =>
            Lengths.ToArray<Place>(places => GetPlacesWithin(center, radius, metric, places));

        /// <summary>Writes as many of those as fit, and returns how many there are.</summary>
        public int GetPlacesWithin(Place center, double radius, Metric metric, Span<Place> places) =>
            Raw.MapWithin(this, center, radius, metric, places);

        /// <summary>Makes the class that suits a map which C has loaded.</summary>
        internal static Map Adopt(IntPtr pointer, Action<IntPtr>? destroy) => Native.wend_map_type_of(pointer) switch
        {
            MapType.Volume => new Volume(pointer, destroy),
            MapType.Graph => new Graph(pointer, destroy),
            MapType.NavMesh => new NavMesh(pointer, destroy),
            _ => new CellGrid(pointer, destroy),
        };

        /// <summary>The one object for a native mover.</summary>
        internal Mover? MoverAt(IntPtr pointer)
        {
            if (pointer == IntPtr.Zero)
                return null;
            lock (movers)
            {
                if (!movers.TryGetValue((long)pointer, out Mover? mover))
                    movers[(long)pointer] = mover = new Mover(this, pointer);
                return mover;
            }
        }

        /// <summary>Frees a disposed mover now, or else when the last call that is using the map ends.</summary>
        internal void Retire(Mover mover)
        {
            lock (movers)
            {
                disposedMovers.Add(mover);
                hasDisposedMovers = true;
            }
            using Call call = Call.Begin();
            call.Visit(this);
        }

        /// <summary>Each call does this as it ends, while it still keeps the map from being freed.</summary>
        internal void FreeDisposedMovers()
        {
            if (!hasDisposedMovers || !Usage.TryEnterToFree())
                return;
            lock (movers)
            {
                foreach (Mover mover in disposedMovers)
                {
                    movers.Remove((long)mover.Handle.Pointer);
                    Native.wend_mover_destroy(mover.Handle.Pointer);
                }
                disposedMovers.Clear();
                hasDisposedMovers = false;
                Usage.Exit(UsageLock.Freeing);
            }
        }

        private protected override void Release() => Interlocked.Exchange(ref idleSearch, null)?.Dispose();
    }
}
