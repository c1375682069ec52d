using System;
using System.Collections.Generic;

namespace Wend
{
    public sealed partial class Crowd
    {
        /// <summary>The crowd's whole state as bytes.</summary>
        public byte[] Save(CrowdParts parts = default) => Lengths.ToArray<byte>(bytes => Save(bytes, parts));

        /// <summary>
        /// The same into a span that is large enough, and returns the size. An empty span only measures.
        /// </summary>
        public int Save(Span<byte> bytes, in CrowdParts parts = default)
        {
            Raw.CrowdSave(this, parts, bytes, out long size);
            return checked((int)size);
        }

        /// <summary>
        /// Replaces its units and options by saved ones, with their ids. If the map and the parts hold what they did
        /// then, it goes on exactly as the saved crowd did.
        /// </summary>
        public void Restore(ReadOnlySpan<byte> bytes, in CrowdParts parts = default)
        {
            Raw.CrowdRestore(this, parts, bytes);
            eventCount = null;
            kept = new KeptParts();
            foreach (Field field in parts.Fields ?? Array.Empty<Field>())
                kept.Add(field);
            foreach (Overlay overlay in parts.Overlays ?? Array.Empty<Overlay>())
                kept.Add(overlay);
        }
    }

    /// <summary>
    /// What units refer to, except for the default mover. A saved crowd holds their indices in these lists.
    /// </summary>
    public unsafe struct CrowdParts
    {
        /// <summary>The movers of units, and those that orders see with.</summary>
        public IReadOnlyList<Mover>? Movers { get; set; }

        /// <summary>The fields that units follow.</summary>
        public IReadOnlyList<Field>? Fields { get; set; }

        /// <summary>The overlays that orders plan with.</summary>
        public IReadOnlyList<Overlay>? Overlays { get; set; }

        internal readonly wend_crowd_parts ToNative(Call call)
        {
            wend_crowd_parts native = default;
            native.movers = Handles(call, Movers, out native.mover_count);
            native.fields = Handles(call, Fields, out native.field_count);
            native.overlays = Handles(call, Overlays, out native.overlay_count);
            return native;
        }

        private static IntPtr* Handles(Call call, IReadOnlyList<WendObject>? parts, out int count)
        {
            count = parts?.Count ?? 0;
            IntPtr* handles = call.Allocate<IntPtr>(count);
            for (int i = 0; i < count; i++)
                handles[i] = call.Read(parts![i] ?? throw new ArgumentNullException(nameof(parts)));
            return handles;
        }
    }
}
