using System;
using System.Runtime.InteropServices;

namespace Wend
{
    /// <summary>
    /// Debian's Mono declares the indexer of ReadOnlySpan, and the method behind <c>fixed</c>, with other
    /// signatures than .NET Standard does, so calls to them fail there. These take their place.
    /// </summary>
    internal static class Spans
    {
        internal static ref T Start<T>(this ReadOnlySpan<T> span) => ref MemoryMarshal.GetReference(span);

        internal static ref T At<T>(this ReadOnlySpan<T> span, int index) => ref span.Slice(index, 1).Start();
    }
}
