// C only ever calls static methods, which can be compiled ahead of time. Their context is a GCHandle of the
// game's delegate or object.
using System;
using System.Collections.Generic;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace Wend
{
    /// <summary>IL2CPP and Mono's AOT compiler recognise this by its name.</summary>
    [AttributeUsage(AttributeTargets.Method)]
    internal sealed class MonoPInvokeCallbackAttribute : Attribute
    {
        public MonoPInvokeCallbackAttribute(Type type) => Type = type;

        public Type Type { get; }
    }

    internal static class Callbacks
    {
        private static readonly List<Delegate> Roots = new List<Delegate>();
        private static readonly ConditionalWeakTable<object, WeakHandle> Handles =
            new ConditionalWeakTable<object, WeakHandle>();

        /// <summary>The address of a static method, which stays valid for ever.</summary>
        internal static IntPtr Address<T>(T method) where T : Delegate
        {
            lock (Roots)
                Roots.Add(method);
            return Marshal.GetFunctionPointerForDelegate(method);
        }

        /// <summary>
        /// A context that lasts as long as its target. It is weak, so that a callback which refers to its own map
        /// does not keep that from being collected.
        /// </summary>
        internal static IntPtr WeakContext(object target) =>
            Handles.GetValue(target, each => new WeakHandle(each)).Address;

        internal static T Target<T>(IntPtr context) => (T)GCHandle.FromIntPtr(context).Target;

        /// <summary>The same, or null if a callback has thrown, after which the game is not called again.</summary>
        internal static T? UnlessFailed<T>(IntPtr context) where T : class =>
            Call.Current.Failure == null ? Target<T>(context) : null;

        private sealed class WeakHandle
        {
            internal WeakHandle(object target) =>
                Address = GCHandle.ToIntPtr(GCHandle.Alloc(target, GCHandleType.WeakTrackResurrection));

            ~WeakHandle() => GCHandle.FromIntPtr(Address).Free();

            internal IntPtr Address { get; }
        }
    }

    /// <summary>Reports the progress of a bake or of a mesh's tiles, whose callbacks have the same form.</summary>
    internal static class ProgressCallback
    {
        internal static readonly IntPtr Address = Callbacks.Address<wend_bake_progress_callback>(Report);

        [MonoPInvokeCallback(typeof(wend_bake_progress_callback))]
        private static byte Report(IntPtr context, double done)
        {
            try
            {
                return Bools.ToNative(Callbacks.UnlessFailed<Func<double, bool>>(context)?.Invoke(done) ?? false);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return 0;
            }
        }
    }
}
