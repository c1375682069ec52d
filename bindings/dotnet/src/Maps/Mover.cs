using System;

namespace Wend
{
    /// <summary>
    /// One kind of unit on a map: its moves, its body, and what each terrain costs it. It is part of its map,
    /// so changing or disposing it is an edit, and it is never collected before the map.
    /// </summary>
    public sealed partial class Mover : WendObject
    {
        internal Mover(Map map, IntPtr pointer) : base(new NativeHandle(pointer, null), map)
        {
        }

        /// <summary>The map that it moves on.</summary>
        public Map Map => Owner;

        /// <summary>Its rules, with defaults filled in. Replacing them takes time that grows with the map.</summary>
        public Rules Rules
        {
            get
            {
                Raw.MoverRules(this, out Rules rules);
                return rules;
            }
            set
            {
                value.CheckFor(Map);
                Raw.MoverSetRules(this, value);
            }
        }

        internal override UsageLock Usage => Owner.Usage;

        internal override unsafe byte* LastError => Owner.LastError;

        private protected override bool IsPermanent => this == Owner.DefaultMover;

        /// <summary>What a terrain costs it, or infinity.</summary>
        public double GetTerrainCost(byte terrain) => Raw.MoverTerrainCost(this, terrain);

        /// <summary>Sets a terrain's cost: within the <see cref="Limits"/>, or infinity for impassable.</summary>
        public void SetTerrainCost(byte terrain, double cost) => Raw.MoverSetTerrainCost(this, terrain, cost);

        /// <summary>What a step from one terrain onto another costs on top, or infinity.</summary>
        public double GetTransitionCost(byte from, byte to) => Raw.MoverTransitionCost(this, from, to);

        /// <summary>Sets that cost on a grid, as for boarding a boat. Infinity forbids the step.</summary>
        public void SetTransitionCost(byte from, byte to, double cost) =>
            Raw.MoverSetTransitionCost(this, from, to, cost);

        /// <summary>What multiplies the costs of links, edges and moves of a kind, or infinity.</summary>
        public double GetKindCost(byte kind) => Raw.MoverKindCost(this, kind);

        /// <summary>Sets that factor, which is 1 at first. Infinity forbids the kind.</summary>
        public void SetKindCost(byte kind, double factor) => Raw.MoverSetKindCost(this, kind, factor);

        /// <summary>What multiplies a unit's speed on a terrain.</summary>
        public double GetTerrainSpeed(byte terrain) => Raw.MoverTerrainSpeed(this, terrain);

        /// <summary>
        /// Sets that factor, from 0.0001 to 1000. With null it is the inverse of the cost, as at first.
        /// </summary>
        public void SetTerrainSpeed(byte terrain, double? factor) =>
            Raw.MoverSetTerrainSpeed(this, terrain,
                factor == 0 ? throw WendException.ForZero("a terrain's speed") : factor ?? 0);

        /// <summary>In a volume: whether a walker stands on a terrain, swims in it or climbs it.</summary>
        public void SetFooting(byte terrain, Footing footing) => Raw.MoverSetFooting(this, terrain, footing);

        /// <summary>Replaces its moves, as for a knight or a platformer. None restores the normal moves.</summary>
        public void SetPattern(ReadOnlySpan<Move> moves) => Raw.MoverSetPattern(this, moves);

        private protected override void Release() => Owner.Retire(this);
    }

    /// <summary>How a mover moves, and the size of its body. Null is the default.</summary>
    public partial struct Rules
    {
        internal readonly void CheckFor(Map map)
        {
            if (map is NavMesh mesh && mesh.HasFloors)
                CheckForFloors();
        }

        /// <summary>Only among floors does C take a radius of 0 for the default.</summary>
        internal readonly void CheckForFloors()
        {
            if (Radius == 0)
                throw WendException.ForZero("On a mesh with floors, Rules.Radius");
        }
    }
}
