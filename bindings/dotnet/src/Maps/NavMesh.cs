using System;

namespace Wend
{
    /// <summary>
    /// A navigation mesh: ground of any shape, on which a place is a position and costs are in world units.
    /// Its ground comes from outlines, or with floors from a level's triangles.
    /// </summary>
    public sealed class NavMesh : Map
    {
        /// <summary>Creates a mesh with no ground.</summary>
        public NavMesh(in NavMeshOptions options = default) : base(Create(options)) =>
            (KeptThreads, KeptProgress) = (options.Threads, options.Progress);

        internal NavMesh(IntPtr pointer, Action<IntPtr>? destroy) : base(pointer, destroy)
        {
        }

        /// <summary>Whether its ground comes from triangles, and may lie above other ground.</summary>
        public bool HasFloors => Raw.NavMeshHasFloors(this);

        /// <summary>The side of a tile in world units, or 0 with no floors.</summary>
        public double TileSize => Raw.NavMeshTileSize(this);

        /// <summary>The threads that build tiles. Null is the calling thread alone.</summary>
        public Threads? Threads
        {
            get => KeptThreads;
            set
            {
                Raw.NavMeshSetThreads(this, new ThreadOptions(value));
                KeptThreads = value;
            }
        }

        internal Threads? KeptThreads { get; set; }

        private Func<double, bool>? KeptProgress { get; set; }

        /// <summary>Creates a mesh with floors from a level's triangles.</summary>
        public static NavMesh FromMesh(in Triangles mesh, in NavMeshOptions options = default)
        {
            options.Rules.CheckForFloors();
            return new NavMesh(Raw.NavMeshFromMesh(mesh, options), null)
            {
                KeptThreads = options.Threads,
                KeptProgress = options.Progress,
            };
        }

        /// <summary>
        /// The place at a world position. One that is out of range gives a place that is off the map.
        /// </summary>
        public Place PlaceAt(Vec position) => Raw.NavMeshPlace(this, position);

        /// <summary>Adds ground within 3 or more world positions.</summary>
        public ObjectId AddOutline(ReadOnlySpan<Vec> points)
        {
            Raw.NavMeshAddOutline(this, points, out ObjectId id);
            return id;
        }

        /// <summary>Adds an obstacle within 3 or more world positions, or a thin wall between 2.</summary>
        public ObjectId AddObstacle(ReadOnlySpan<Vec> points)
        {
            Raw.NavMeshAddObstacle(this, points, out ObjectId id);
            return id;
        }

        /// <summary>
        /// Gives a terrain to the ground under a shape. Where areas overlap, the highest priority wins.
        /// </summary>
        public ObjectId AddArea(in MapObject shape, byte terrain, int priority = 0)
        {
            Raw.NavMeshAddArea(this, shape, terrain, priority, out ObjectId id);
            return id;
        }

        /// <summary>Adds the game's own polygons as ground.</summary>
        /// <param name="vertices">World positions.</param>
        /// <param name="indices">The vertices of each polygon in turn. The default takes them in order.</param>
        /// <param name="sizes">How many vertices each polygon has. The default is triangles.</param>
        /// <param name="terrains">One for each polygon. The default is floor.</param>
        public ObjectId AddPolygons(ReadOnlySpan<Vec> vertices, ReadOnlySpan<int> indices = default,
            ReadOnlySpan<int> sizes = default, ReadOnlySpan<byte> terrains = default)
        {
            var polygons = new Polygons { Vertices = vertices, Indices = indices, Sizes = sizes, Terrains = terrains };
            Raw.NavMeshAddPolygons(this, polygons, out ObjectId id);
            return id;
        }

        /// <summary>Adds the cells of a square grid as ground, with their terrains, costs and objects.</summary>
        public ObjectId AddGrid(CellGrid grid)
        {
            Raw.NavMeshAddGrid(this, grid, out ObjectId id);
            return id;
        }

        /// <summary>Copies triangles into a mesh with floors, and builds the tiles near them.</summary>
        public ObjectId AddMesh(in Triangles mesh)
        {
            Raw.NavMeshAddMesh(this, mesh, out ObjectId id);
            return id;
        }

        /// <summary>The tile that holds a world position, whether or not anything is there.</summary>
        public TileKey TileAt(Vec position) => Raw.NavMeshTileAt(this, position);

        /// <summary>The tiles that have triangles or have been loaded.</summary>
        public TileKey[] GetTiles() => Lengths.ToArray<TileKey>(keys => Raw.NavMeshTiles(this, keys));

        /// <summary>One tile's floors as bytes, without obstacles, areas or the game's own links.</summary>
        public byte[] SaveTile(TileKey key) => Lengths.ToArray<byte>(bytes =>
        {
            Raw.NavMeshSaveTile(this, key, bytes, out long size);
            return size;
        });

        /// <summary>Adds a tile that was saved from a mesh with the same options and bodies.</summary>
        public TileKey AddTile(ReadOnlySpan<byte> bytes)
        {
            Raw.NavMeshAddTile(this, bytes, out TileKey key);
            return key;
        }

        /// <summary>Removes a tile that was loaded.</summary>
        public void RemoveTile(TileKey key) => Raw.NavMeshRemoveTile(this, key);

        private static IntPtr Create(in NavMeshOptions options)
        {
            if (options.Floors)
                options.Rules.CheckForFloors();
            return Raw.NavMeshCreate(options);
        }
    }

    /// <summary>How a navigation mesh is laid out and built.</summary>
    public partial struct NavMeshOptions
    {
        /// <summary>
        /// Called on the editing thread while tiles are built, with the fraction done. It returns false to
        /// cancel, and must not use the map.
        /// </summary>
        public Func<double, bool>? Progress { get; set; }

        private readonly void Complete(Call call, ref wend_navmesh_options native)
        {
            if (Progress != null)
                (native.progress, native.context) = (ProgressCallback.Address, call.Give(Progress));
        }
    }

    internal unsafe ref struct Polygons
    {
        internal ReadOnlySpan<Vec> Vertices;
        internal ReadOnlySpan<int> Indices, Sizes;
        internal ReadOnlySpan<byte> Terrains;

        internal readonly wend_polygons ToNative(Call call)
        {
            int corners = Indices.IsEmpty ? Vertices.Length : Indices.Length;
            int count = Sizes.IsEmpty ? corners / 3 : Sizes.Length;
            long needed = Sizes.IsEmpty ? 3L * count : 0;
            for (int i = 0; i < Sizes.Length; i++)
                needed += Math.Max(Sizes.At(i), 0);
            if (corners != needed)
                throw WendException.ForArgument($"the polygons have {needed} corners, but {corners} are given");
            if (!Terrains.IsEmpty)
                Lengths.Exactly(Terrains.Length, count, "terrains");
            return new wend_polygons
            {
                vertices = call.Copy(Vertices),
                indices = call.Copy(Indices),
                sizes = call.Copy(Sizes),
                terrains = call.Copy(Terrains),
                vertex_count = Vertices.Length,
                polygon_count = count,
            };
        }
    }
}
