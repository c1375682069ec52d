using System;
using System.Runtime.InteropServices;

namespace Wend
{
    /// <summary>
    /// A level's triangles, as a view of the game's own arrays. There are three indices for each triangle, in
    /// either winding; with none, the vertices are taken in order.
    /// </summary>
    public unsafe ref struct Triangles
    {
        private readonly ReadOnlySpan<byte> vertices, indices;
        private readonly int stride, indexSize;
        private readonly bool doubles;

        /// <summary>Triangles from the x, y and z of each vertex.</summary>
        public Triangles(ReadOnlySpan<float> coordinates, ReadOnlySpan<int> indices = default)
            : this(MemoryMarshal.AsBytes(coordinates), 3 * sizeof(float), false, MemoryMarshal.AsBytes(indices),
                sizeof(int))
        {
        }

        /// <summary>Triangles from world positions.</summary>
        public Triangles(ReadOnlySpan<Vec> vertices, ReadOnlySpan<int> indices = default)
            : this(MemoryMarshal.AsBytes(vertices), sizeof(Vec), true, MemoryMarshal.AsBytes(indices), sizeof(int))
        {
        }

        private Triangles(ReadOnlySpan<byte> vertices, int stride, bool doubles, ReadOnlySpan<byte> indices,
            int indexSize)
            : this()
        {
            this.vertices = vertices;
            this.indices = indices;
            (this.stride, this.doubles, this.indexSize) = (stride, doubles, indexSize);
        }

        /// <summary>For a navigation mesh: a triangle a, b, c is ground only if (b - a) × (c - a) points up.</summary>
        public bool OneSided { get; set; }

        /// <summary>For a navigation mesh: one for each triangle. The default is floor.</summary>
        public ReadOnlySpan<byte> Terrains { get; set; }

        /// <summary>Triangles from any struct that starts with three floats, such as an engine's Vector3.</summary>
        public static Triangles From<TVertex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<int> indices = default)
            where TVertex : unmanaged => Of(vertices, MemoryMarshal.AsBytes(indices), sizeof(int));

        /// <summary>The same, with indices of 16 bits.</summary>
        public static Triangles From<TVertex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<ushort> indices)
            where TVertex : unmanaged => Of(vertices, MemoryMarshal.AsBytes(indices), sizeof(ushort));

        internal readonly wend_mesh ToNative(Call call)
        {
            if (stride < 3 * sizeof(float) || vertices.Length % stride != 0)
                throw WendException.ForArgument("each vertex needs an x, a y and a z");
            int corners = indices.IsEmpty ? vertices.Length / stride : indices.Length / indexSize;
            if (corners % 3 != 0)
                throw WendException.ForArgument($"each triangle needs three corners, but {corners} are given");
            if (!Terrains.IsEmpty)
                Lengths.Exactly(Terrains.Length, corners / 3, nameof(Terrains));
            return new wend_mesh
            {
                vertices = call.Copy(vertices),
                indices = call.Copy(indices),
                terrains = call.Copy(Terrains),
                vertex_count = vertices.Length / stride,
                triangle_count = corners / 3,
                stride = stride,
                doubles = Bools.ToNative(doubles),
                short_indices = Bools.ToNative(indexSize == sizeof(ushort)),
                one_sided = Bools.ToNative(OneSided),
            };
        }

        private static Triangles Of<TVertex>(ReadOnlySpan<TVertex> vertices, ReadOnlySpan<byte> indices, int indexSize)
            where TVertex : unmanaged =>
            new Triangles(MemoryMarshal.AsBytes(vertices), sizeof(TVertex), typeof(TVertex) == typeof(Vec), indices,
                indexSize);
    }
}
