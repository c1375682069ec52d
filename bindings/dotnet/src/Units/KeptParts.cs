using System.Collections.Generic;

namespace Wend
{
    /// <summary>
    /// Keeps what a crowd's units use from being collected. Otherwise they would stop, and the finalizer thread
    /// could free a field while an update reads it.
    /// </summary>
    internal sealed class KeptParts
    {
        private readonly Dictionary<ulong, Field> flows = new Dictionary<ulong, Field>();

        /// <summary>Overlays, and what a restore was given. Only C knows when those fall out of use.</summary>
        private readonly HashSet<WendObject> others = new HashSet<WendObject>();

        internal void BeginFlow(UnitId unit, Field field) => flows[unit.Value] = field;

        internal void EndFlow(UnitId unit) => flows.Remove(unit.Value);

        /// <summary>Keeps an object until the game disposes it.</summary>
        internal void Add(WendObject? part)
        {
            if (part != null && others.Add(part))
                others.RemoveWhere(each => each.IsDisposed);
        }
    }
}
