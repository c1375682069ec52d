using System;

namespace Wend
{
    /// <summary>Keeps C within the game's spans. A size that is not positive is left for C to refuse.</summary>
    internal static class Lengths
    {
        /// <summary>Writes as many items as fit, and returns how many there are.</summary>
        internal delegate long Lister<T>(Span<T> items);

        internal static void Exactly(int length, long needed, string name)
        {
            if (needed > 0 && length != needed)
                throw WendException.ForArgument($"{name} has {length} items, but must have {needed}");
        }

        internal static void AtLeast(int length, long needed, string name)
        {
            if (length < needed)
                throw WendException.ForArgument($"{name} has room for {length} items, but needs {needed}");
        }

        /// <summary>The capacity of two spans that are filled together, of which an empty one is left out.</summary>
        internal static int Shared(int a, int b) => a == 0 || b == 0 ? Math.Max(a, b) : Math.Min(a, b);

        /// <summary>Asks for the count, and then for the items.</summary>
        internal static T[] ToArray<T>(Lister<T> list)
        {
            var items = new T[list(default)];
            list(items);
            return items;
        }
    }
}
