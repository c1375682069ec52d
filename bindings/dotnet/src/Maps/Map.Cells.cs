// Reading and editing cells. A span for a box runs row by row and layer by layer, with no gaps.
using System;
using System.Collections.Generic;

namespace Wend
{
    public abstract partial class Map
    {
        private readonly List<long> openEdits = new List<long>();
        private long editsBegun;

        /// <summary>A cell's terrain. Beyond the edge it is <see cref="Terrains.Wall"/>.</summary>
        public byte GetTerrain(Place place) => Raw.MapTerrain(this, place);

        /// <summary>Sets a cell's terrain: one of <see cref="Terrains"/>, or a number of the game's.</summary>
        public void SetTerrain(Place place, byte terrain) => Raw.MapSetTerrain(this, place, terrain);

        /// <summary>Gives every cell of a box one terrain.</summary>
        public void FillTerrain(Box box, byte terrain) => Raw.MapFillTerrain(this, box, terrain);

        /// <summary>Copies terrains into a box, row by row and layer by layer.</summary>
        public void PasteTerrain(Box box, ReadOnlySpan<byte> terrains) => Raw.MapPasteTerrain(this, box, terrains);

        /// <summary>What a cell costs every mover on top of its terrain and objects.</summary>
        public double GetExtraCost(Place place) => Raw.MapExtraCost(this, place);

        /// <summary>Sets that cost, from 0 to <see cref="Limits.MaxCost"/>.</summary>
        public void SetExtraCost(Place place, double cost) => Raw.MapSetExtraCost(this, place, cost);

        /// <summary>Gives every cell of a box one extra cost.</summary>
        public void FillExtraCost(Box box, double cost) => Raw.MapFillExtraCost(this, box, cost);

        /// <summary>Copies extra costs into a box, row by row and layer by layer.</summary>
        public void PasteExtraCost(Box box, ReadOnlySpan<double> costs) => Raw.MapPasteExtraCost(this, box, costs);

        /// <summary>A place's 32 bits of user data.</summary>
        public uint GetData(Place place) => Raw.MapData(this, place);

        /// <summary>Sets a place's user data.</summary>
        public void SetData(Place place, uint data) => Raw.MapSetData(this, place, data);

        /// <summary>Gives every cell of a box the same user data.</summary>
        public void FillData(Box box, uint data) => Raw.MapFillData(this, box, data);

        /// <summary>Copies user data into a box, row by row and layer by layer.</summary>
        public void PasteData(Box box, ReadOnlySpan<uint> data) => Raw.MapPasteData(this, box, data);

        /// <summary>Makes these cells floor, and all others walls.</summary>
        public void SetOpenCells(ReadOnlySpan<Place> places) => Raw.MapSetOpenCells(this, places);

        /// <summary>Makes every cell plain floor, and removes every object, link and node.</summary>
        public void Clear() => Raw.MapClear(this);

        /// <summary>
        /// Groups edits until the result is disposed, so that movers are brought up to date once. The map cannot
        /// be searched meanwhile. Groups may be nested.
        /// </summary>
        public EditScope BeginEdit()
        {
            Raw.MapBeginEdit(this);
            openEdits.Add(++editsBegun);
            return new EditScope(this, editsBegun);
        }

        /// <summary>Ends a group once, however often its scope has been copied.</summary>
        internal void EndEdit(long number)
        {
            if (openEdits.Remove(number) && !IsDisposed)
                Raw.MapEndEdit(this);
        }
    }

    /// <summary>A group of edits, for a <c>using</c> statement.</summary>
    public readonly struct EditScope : IDisposable
    {
        private readonly Map? map;
        private readonly long number;

        internal EditScope(Map map, long number) => (this.map, this.number) = (map, number);

        /// <summary>Ends the group.</summary>
        public void Dispose() => map?.EndEdit(number);
    }
}
