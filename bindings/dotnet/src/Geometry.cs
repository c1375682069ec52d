// What the generated places, vectors and boxes have beyond their fields and equality.
using System;
using System.Numerics;

namespace Wend
{
    public partial struct Place
    {
        /// <summary>The cell in column x, row y and layer z.</summary>
        public Place(int x, int y, int z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>A cell of a flat grid.</summary>
        public static implicit operator Place((int X, int Y) cell) => new Place(cell.X, cell.Y);

        /// <summary>A cell of a volume.</summary>
        public static implicit operator Place((int X, int Y, int Z) cell) => new Place(cell.X, cell.Y, cell.Z);

        /// <summary>Moves a place by an offset.</summary>
        public static Place operator +(Place a, Place b) => new Place(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The offset from b to a.</summary>
        public static Place operator -(Place a, Place b) => new Place(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>Gives the column and the row.</summary>
        public readonly void Deconstruct(out int x, out int y) => (x, y) = (X, Y);

        /// <summary>Gives the column, the row and the layer.</summary>
        public readonly void Deconstruct(out int x, out int y, out int z) => (x, y, z) = (X, Y, Z);

        /// <summary>As a tuple, with no z if that is 0.</summary>
        public override readonly string ToString() =>
            FormattableString.Invariant(Z == 0 ? (FormattableString)$"({X}, {Y})" : $"({X}, {Y}, {Z})");
    }

    public partial struct Vec
    {
        /// <summary>A vector in the game's own axes.</summary>
        public Vec(double x, double y, double z = 0) => (X, Y, Z) = (x, y, z);

        /// <summary>Its Euclidean length.</summary>
        public readonly double Length => Math.Sqrt(X * X + Y * Y + Z * Z);

        /// <summary>A vector with a z of 0.</summary>
        public static implicit operator Vec((double X, double Y) v) => new Vec(v.X, v.Y);

        /// <summary>A vector from a tuple.</summary>
        public static implicit operator Vec((double X, double Y, double Z) v) => new Vec(v.X, v.Y, v.Z);

        /// <summary>A vector with a z of 0.</summary>
        public static implicit operator Vec(Vector2 v) => new Vec(v.X, v.Y);

        /// <summary>The same vector in doubles.</summary>
        public static implicit operator Vec(Vector3 v) => new Vec(v.X, v.Y, v.Z);

        /// <summary>Drops z, and rounds to floats.</summary>
        public static explicit operator Vector2(Vec v) => new Vector2((float)v.X, (float)v.Y);

        /// <summary>Rounds to floats.</summary>
        public static explicit operator Vector3(Vec v) => new Vector3((float)v.X, (float)v.Y, (float)v.Z);

        /// <summary>Adds two vectors.</summary>
        public static Vec operator +(Vec a, Vec b) => new Vec(a.X + b.X, a.Y + b.Y, a.Z + b.Z);

        /// <summary>The vector from b to a.</summary>
        public static Vec operator -(Vec a, Vec b) => new Vec(a.X - b.X, a.Y - b.Y, a.Z - b.Z);

        /// <summary>Scales a vector.</summary>
        public static Vec operator *(Vec v, double factor) => new Vec(v.X * factor, v.Y * factor, v.Z * factor);

        /// <summary>Gives x and y.</summary>
        public readonly void Deconstruct(out double x, out double y) => (x, y) = (X, Y);

        /// <summary>Gives x, y and z.</summary>
        public readonly void Deconstruct(out double x, out double y, out double z) => (x, y, z) = (X, Y, Z);

        /// <summary>As a tuple.</summary>
        public override readonly string ToString() => FormattableString.Invariant($"({X}, {Y}, {Z})");
    }

    public partial struct Box
    {
        /// <summary>The places from min to max, both included.</summary>
        public Box(Place min, Place max) => (Min, Max) = (min, max);

        /// <summary>The cells of a flat grid between two corners, both included.</summary>
        public Box(int minX, int minY, int maxX, int maxY) : this(new Place(minX, minY), new Place(maxX, maxY))
        {
        }

        /// <summary>How many cells it has, up to the largest long; or 0 if it is inside out.</summary>
        public readonly long CellCount
        {
            get
            {
                static double Side(int min, int max) => Math.Max(0, 1.0 + max - min);
                double count = Side(Min.X, Max.X) * Side(Min.Y, Max.Y) * Side(Min.Z, Max.Z);
                return count < long.MaxValue ? (long)count : long.MaxValue;
            }
        }

        /// <summary>Its two corners.</summary>
        public override readonly string ToString() => $"{Min} to {Max}";
    }

    public partial struct TileKey
    {
        /// <summary>The tile in column x and row y.</summary>
        public TileKey(int x, int y) => (X, Y) = (x, y);

        /// <summary>As a tuple.</summary>
        public override readonly string ToString() => new Place(X, Y).ToString();
    }
}
