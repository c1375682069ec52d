using System;
using System.Runtime.InteropServices;

namespace Wend
{
    /// <summary>
    /// Owns one native object. Only a mover's destructor touches its map, and movers are never finalized, so
    /// the finalizer thread cannot disturb a map that is in use.
    /// </summary>
    internal sealed class NativeHandle : SafeHandle
    {
        private readonly Action<IntPtr>? destroy;

        /// <summary>With no destructor, the object belongs to another.</summary>
        internal NativeHandle(IntPtr pointer, Action<IntPtr>? destroy) : base(IntPtr.Zero, destroy != null)
        {
            this.destroy = destroy;
            SetHandle(pointer);
        }

        public override bool IsInvalid => handle == IntPtr.Zero;

        internal IntPtr Pointer => handle;

        internal UsageLock Usage { get; } = new UsageLock();

        /// <summary>Puts off the object's destruction until a matching DangerousRelease.</summary>
        internal void Retain()
        {
            bool retained = false;
            DangerousAddRef(ref retained);
        }

        /// <summary>The same, but returns false if the object has been destroyed.</summary>
        internal bool TryRetain()
        {
            bool retained = false;
            try
            {
                if (!IsClosed)
                    DangerousAddRef(ref retained);
            }
            catch (ObjectDisposedException)
            {
                // Another thread has just closed it.
            }
            return retained;
        }

        protected override bool ReleaseHandle()
        {
            destroy?.Invoke(handle);
            return true;
        }
    }
}
