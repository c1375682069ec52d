using System;
using System.Threading;

namespace Wend
{
    /// <summary>
    /// An object with native memory. Objects may be disposed or collected in any order, but one cannot be
    /// used once it or its map is disposed.
    /// </summary>
    public abstract class WendObject : IDisposable
    {
        private int disposals;

        private protected WendObject(NativeHandle handle, Map? map)
        {
            Handle = handle;
            Owner = map ?? (Map)this;
        }

        /// <summary>Whether this object, or its map, has been disposed.</summary>
        public bool IsDisposed => WasDisposed || Owner.WasDisposed;

        internal NativeHandle Handle { get; }

        /// <summary>The reference also keeps the map from being collected first.</summary>
        internal Map Owner { get; }

        /// <summary>The lock that a call takes to use this object.</summary>
        internal virtual UsageLock Usage => Handle.Usage;

        /// <summary>Whether a call on this object needs its map to stay unchanged.</summary>
        internal virtual bool ReadsMap => true;

        /// <summary>The message of the last failure, for an object that keeps one.</summary>
        internal virtual unsafe byte* LastError => null;

        /// <summary>Whether disposing it does nothing, because it cannot end before its map.</summary>
        private protected virtual bool IsPermanent => false;

        private bool WasDisposed => Volatile.Read(ref disposals) != 0;

        /// <summary>Frees the native memory, as soon as no call is using it.</summary>
        public void Dispose()
        {
            if (!IsPermanent && Interlocked.Exchange(ref disposals, 1) == 0)
            {
                Release();
                Handle.Dispose();
            }
            GC.SuppressFinalize(this);
        }

        internal void ThrowIfDisposed()
        {
            if (IsDisposed)
                throw new ObjectDisposedException((WasDisposed ? this : Owner).GetType().Name);
        }

        /// <summary>Does what else disposal needs.</summary>
        private protected virtual void Release()
        {
        }
    }
}
