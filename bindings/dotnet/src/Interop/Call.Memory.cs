// What C may point to until the call ends.
using System;
using System.Buffers;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Text;

namespace Wend
{
    internal sealed unsafe partial class Call
    {
        private static readonly Encoding StrictUtf8 = new UTF8Encoding(false, throwOnInvalidBytes: true);

        private readonly List<IntPtr> blocks = new List<IntPtr>();
        private readonly List<MemoryHandle> pins = new List<MemoryHandle>();
        private readonly List<GCHandle> contexts = new List<GCHandle>();

        /// <summary>Returns memory that is not cleared.</summary>
        internal T* Allocate<T>(int count) where T : unmanaged
        {
            IntPtr block = Marshal.AllocHGlobal(new IntPtr(Math.Max(1, (long)count * sizeof(T))));
            blocks.Add(block);
            return (T*)block;
        }

        internal T* Store<T>(T value) where T : unmanaged
        {
            T* stored = Allocate<T>(1);
            *stored = value;
            return stored;
        }

        /// <summary>Returns null if there are no items, and so does <see cref="Pin"/>.</summary>
        internal T* Copy<T>(ReadOnlySpan<T> items) where T : unmanaged
        {
            if (items.IsEmpty)
                return null;
            T* copy = Allocate<T>(items.Length);
            items.CopyTo(new Span<T>(copy, items.Length));
            return copy;
        }

        internal T* Pin<T>(ReadOnlyMemory<T> items) where T : unmanaged
        {
            if (items.IsEmpty)
                return null;
            MemoryHandle pin = items.Pin();
            pins.Add(pin);
            return (T*)pin.Pointer;
        }

        /// <summary>Returns UTF-8 that ends in a NUL.</summary>
        internal byte* Text(string text)
        {
            if (text.Contains('\0'))
                throw WendException.ForArgument("a text cannot contain a NUL character");
            int size = CountBytes(text);
            byte* bytes = Allocate<byte>(size + 1);
            fixed (char* characters = text)
                StrictUtf8.GetBytes(characters, text.Length, bytes, size);
            bytes[size] = 0;
            return bytes;
        }

        /// <summary>A context for a callback that C uses only during this call.</summary>
        internal IntPtr Lend(object target)
        {
            GCHandle context = GCHandle.Alloc(target);
            contexts.Add(context);
            return GCHandle.ToIntPtr(context);
        }

        /// <summary>A context that C keeps. After the call, the object that got it must refer to the target.</summary>
        internal IntPtr Give(object target)
        {
            Lend(target);
            return Callbacks.WeakContext(target);
        }

        /// <summary>Replacing what cannot be encoded would make different names equal.</summary>
        private static int CountBytes(string text)
        {
            try
            {
                return StrictUtf8.GetByteCount(text);
            }
            catch (EncoderFallbackException)
            {
                throw WendException.ForArgument("a text cannot contain half of a surrogate pair");
            }
        }

        private void ReleaseMemory()
        {
            for (int i = 0; i < blocks.Count; i++)
                Marshal.FreeHGlobal(blocks[i]);
            for (int i = 0; i < pins.Count; i++)
                pins[i].Dispose();
            for (int i = 0; i < contexts.Count; i++)
                contexts[i].Free();
            blocks.Clear();
            pins.Clear();
            contexts.Clear();
        }
    }
}
