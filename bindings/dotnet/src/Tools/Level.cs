using System;
using System.Collections.Generic;

namespace Wend
{
    /// <summary>
    /// A map as it was read from a file, with the file's names for terrains and places. It needs
    /// <see cref="Library.HasIo"/>. A level and its map are one object in C: disposing either frees both.
    /// </summary>
    public sealed class Level : WendObject
    {
        private Level(IntPtr pointer, in LevelOptions options) : base(
            new NativeHandle(pointer, null),
            Map.Adopt(Native.wend_level_map(pointer), _ => Native.wend_level_destroy(pointer)))
        {
            if (Map is NavMesh mesh)
                mesh.KeptThreads = options.Threads;
            options.Rules.CheckFor(Map);
        }

        /// <summary>Its map, whose default mover has the level's costs.</summary>
        public Map Map => Owner;

        /// <summary>The format that was read, such as "tiled" or "gltf".</summary>
        public string Format => Raw.LevelFormat(this)!;

        /// <summary>
        /// The cells as its editor numbers them, and which lines of a staggered Tiled map are shifted.
        /// </summary>
        public (Box Box, Tiling Stagger) Cells => (Raw.LevelCells(this, out Tiling stagger), stagger);

        /// <summary>The names of its places, except for a graph's nodes.</summary>
        public IReadOnlyList<string> PlaceNames => Each<string>(index => Raw.LevelPlaceName(this, index));

        /// <summary>Its layers or materials, with how many cells or triangles each has.</summary>
        public IReadOnlyList<(string Name, long Filled)> Layers => Each<(string, long)>(index =>
            Raw.LevelLayer(this, index, out long filled) is string name ? (name, filled) : null);

        /// <summary>Sentences on how the file was understood, and whether a person should look at each.</summary>
        public IReadOnlyList<(string Text, bool Warns)> Notes => Each<(string, bool)>(index =>
            Raw.LevelNote(this, index, out bool warns) is string text ? (text, warns) : null);

        /// <summary>The doors of a Quake 2 level that was read as a navigation mesh.</summary>
        public IReadOnlyList<(string Name, DoorInfo Info)> Doors => Each<(string, DoorInfo)>(index =>
            Raw.LevelDoor(this, index, out DoorInfo info) is string name ? (name, info) : null);

        internal override UsageLock Usage => Owner.Usage;

        /// <summary>Reads a file, in whichever format its contents are.</summary>
        public static Level Load(string path, in LevelOptions options = default) =>
            new Level(Raw.LevelLoad(path, options), options);

        /// <summary>The same, from bytes in memory.</summary>
        public static Level Parse(ReadOnlySpan<byte> bytes, in LevelOptions options = default) =>
            new Level(Raw.LevelParse(bytes, options), options);

        /// <summary>
        /// Writes a .wend file, which <see cref="Map.Load(ReadOnlySpan{byte})"/> opens anywhere. Returns its size.
        /// </summary>
        public long Save(string path)
        {
            Raw.LevelSave(this, path, out long size);
            return size;
        }

        /// <summary>A named place or node. In a text grid, "start" is its S and "goal" its E.</summary>
        public Place GetPlace(string name)
        {
            Raw.LevelPlace(this, name, out Place place);
            return place;
        }

        /// <summary>The map's place for the editor's cell, which differs only in a staggered Tiled map.</summary>
        public Place FromCell(Place cell) => Raw.LevelFromCell(this, cell);

        /// <summary>The editor's cell for the map's place.</summary>
        public Place ToCell(Place place) => Raw.LevelToCell(this, place);

        /// <summary>The file's letter or number for a terrain, or null.</summary>
        public string? GetTerrainName(byte terrain) => Raw.LevelTerrainName(this, terrain);

        /// <summary>The file's name for a kind of edge or link, or null.</summary>
        public string? GetKindName(byte kind) => Raw.LevelKindName(this, kind);

        /// <summary>How many cells or triangles the file gave a terrain.</summary>
        public long GetTerrainCount(byte terrain) => Raw.LevelTerrainCount(this, terrain);

        /// <summary>How many edges and links the file gave a kind other than 0.</summary>
        public long GetKindCount(byte kind) => Raw.LevelKindCount(this, kind);

        /// <summary>Sets a cell as if the file had this letter or number there.</summary>
        public void Set(Place place, string terrain) => Raw.LevelSet(this, place, terrain);

        /// <summary>Shuts or opens a door.</summary>
        public void SetDoor(string name, bool shut) => Raw.LevelSetDoor(this, name, shut);

        private protected override void Release() => Map.Dispose();

        private static List<T> Each<T>(Func<int, object?> itemAt)
        {
            var items = new List<T>();
            while (itemAt(items.Count) is T item)
                items.Add(item);
            return items;
        }
    }
}
