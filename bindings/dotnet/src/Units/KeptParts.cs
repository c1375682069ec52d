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
        private readonly Dictionary<Field, int> followers = new Dictionary<Field, int>();

        /// <summary>Overlays, and what a restore was given. Only C knows when those fall out of use.</summary>
        private readonly HashSet<WendObject> others = new HashSet<WendObject>();

        internal void BeginFlow(UnitId unit, Field field)
        {
            EndFlow(unit);
            flows[unit.Value] = field;
            followers[field] = followers.GetValueOrDefault(field) + 1;
        }

        internal void EndFlow(UnitId unit)
        {
            if (flows.Remove(unit.Value, out Field? field) && --followers[field] == 0)
                followers.Remove(field);
        }

        /// <summary>Keeps them all from being changed or freed until a call ends.</summary>
        internal void Lock(Call call)
        {
            foreach (KeyValuePair<Field, int> each in followers)
                call.ReadPart(each.Key);
            foreach (WendObject each in others)
                call.ReadPart(each);
        }

        /// <summary>Keeps an object until the game disposes it.</summary>
        internal void Add(WendObject? part)
        {
            if (part != null && others.Add(part))
                others.RemoveWhere(each => each.IsDisposed);
        }
    }
}
