using System;

namespace Wend
{
    /// <summary>A flat grid of squares or hexes.</summary>
    public sealed class CellGrid : Map
    {
        /// <summary>Creates a grid in which every cell is floor.</summary>
        public CellGrid(int width, int height, in GridOptions options = default)
            : base(Raw.GridCreate(width, height, options))
        {
        }

        /// <summary>Creates a grid from each cell's terrain, row by row.</summary>
        public CellGrid(int width, int height, ReadOnlySpan<byte> terrains, in GridOptions options = default)
            : base(Create(width, height, terrains, options))
        {
        }

        internal CellGrid(IntPtr pointer, Action<IntPtr>? destroy) : base(pointer, destroy)
        {
        }

        /// <summary>How many columns it has.</summary>
        public int Width => Bounds.Max.X - Bounds.Min.X + 1;

        /// <summary>How many rows it has.</summary>
        public int Height => Bounds.Max.Y - Bounds.Min.Y + 1;

        /// <summary>Creates a grid from what each cell costs, row by row, with infinity for a wall.</summary>
        public static CellGrid FromCosts(int width, int height, ReadOnlySpan<double> costs,
            in GridOptions options = default) =>
            new CellGrid(Raw.GridFromCosts(width, height, costs, options), null);

        /// <summary>A hex's axial coordinates, with q as X and r as Y.</summary>
        public static Place HexToAxial(Tiling tiling, Place place) => Raw.HexToAxial(tiling, place);

        /// <summary>The hex with these axial coordinates.</summary>
        public static Place HexFromAxial(Tiling tiling, Place axial) => Raw.HexFromAxial(tiling, axial);

        /// <summary>What the side of a cell that faces a direction lets through.</summary>
        public CellSide GetSide(Place place, Direction direction) => Raw.GridSide(this, place, direction);

        /// <summary>Makes that side a thin wall or a ledge, or opens it.</summary>
        public void SetSide(Place place, Direction direction, CellSide side) =>
            Raw.GridSetSide(this, place, direction, side);

        /// <summary>A cell's height, which is 0 at first.</summary>
        public double GetHeight(Place place) => Raw.GridHeight(this, place);

        /// <summary>Sets a cell's height. A mover's rules say what climbing costs, and how far it may climb.</summary>
        public void SetHeight(Place place, double height) => Raw.GridSetHeight(this, place, height);

        /// <summary>Gives every cell of a box one height.</summary>
        public void FillHeight(Box box, double height) => Raw.GridFillHeight(this, box, height);

        /// <summary>Copies heights into a box, row by row.</summary>
        public void PasteHeights(Box box, ReadOnlySpan<double> heights) => Raw.GridPasteHeights(this, box, heights);

        private static unsafe IntPtr Create(int width, int height, ReadOnlySpan<byte> terrains, GridOptions options)
        {
            Lengths.Exactly(terrains.Length, (long)width * height, nameof(terrains));
            fixed (byte* pinned = &terrains.Start())
            {
                options.Terrains = (IntPtr)pinned;
                return Raw.GridCreate(width, height, options);
            }
        }
    }

    /// <summary>How a grid is laid out, and the rules of its default mover.</summary>
    public unsafe partial struct GridOptions
    {
        internal IntPtr Terrains { get; set; }

        private readonly void Complete(Call _, ref wend_grid_options native) => native.terrains = (byte*)Terrains;
    }
}
