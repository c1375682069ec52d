using System;
using System.Collections.Generic;
using System.Runtime.ExceptionServices;

namespace Wend
{
    /// <summary>
    /// One call into C. It keeps the objects that the call uses alive and locked, and turns a failure into an
    /// exception. Each thread reuses one for each depth of callbacks, so a call makes no garbage.
    /// </summary>
    internal sealed unsafe partial class Call : IDisposable
    {
        [ThreadStatic]
        private static Call? current;

        private readonly Call? outer;

        /// <summary>The outermost frame, which is never in use, and stands for the thread.</summary>
        private readonly Call thread;
        private readonly List<WendObject> retained = new List<WendObject>();
        private readonly List<(UsageLock Lock, int Entered)> locks = new List<(UsageLock, int)>();
        private Call? inner;
        private Map? map;
        private wend_error* error;
        private ParallelJob? job;

        private Call(Call? outer) => (this.outer, thread) = (outer, outer?.thread ?? this);

        /// <summary>In a callback: the call that made it.</summary>
        internal static Call Current => current!;

        /// <summary>The map of the call's first object, to which the others must belong.</summary>
        internal Map Map => map!;

        /// <summary>The first exception that a callback threw.</summary>
        internal Exception? Failure { get; private set; }

        /// <summary>Somewhere for C to explain a failure.</summary>
        internal wend_error* Error => error != null ? error : error = Store(default(wend_error));

        internal ParallelJob Job => job ??= new ParallelJob();

        internal static Call Begin()
        {
            Call outer = current ?? new Call(null);
            return current = outer.inner ??= new Call(outer);
        }

        /// <summary>Keeps a callback's exception, which must not unwind through C, until the call returns.</summary>
        internal static void Fail(Exception exception) => Current.Failure ??= exception;

        internal IntPtr Read(WendObject used) => Use(used, writes: false);

        internal IntPtr Write(WendObject used) => Use(used, writes: true);

        /// <summary>Drawing a search changes its scratch memory, but its trace may draw it all the same.</summary>
        internal IntPtr Draw(Search search) => Use(search, writes: !search.Usage.IsWrittenBy(thread));

        internal IntPtr ReadOtherMap(Map other)
        {
            Retain(other);
            locks.Add((other.Usage, other.Usage.EnterToRead(thread, other)));
            return other.Handle.Pointer;
        }

        /// <summary>Reads a field or an overlay that C was given earlier, unless it has been freed since.</summary>
        internal void ReadPart(WendObject part)
        {
            if (!part.Handle.TryRetain())
                return;
            retained.Add(part);
            locks.Add((part.Usage, part.Usage.EnterToRead(thread, part)));
        }

        /// <summary>Makes this a call on a map, with no lock, unless the map has been freed.</summary>
        internal void Visit(Map visited)
        {
            if (visited.Handle.TryRetain())
                retained.Add(map = visited);
        }

        /// <summary>Throws what a callback threw.</summary>
        internal void Check()
        {
            if (Failure != null)
                ExceptionDispatchInfo.Capture(Failure).Throw();
        }

        /// <summary>Also throws for a negative result, with the message that C left in the explainer.</summary>
        internal void Check(long result, WendObject? explainer, string function)
        {
            Check();
            if (result >= 0)
                return;
            string? message =
                Utf8.Read(error != null ? error->message : explainer != null ? explainer.LastError : null);
            throw string.IsNullOrEmpty(message)
                ? WendException.ForStatus((Status)result, function)
                : WendException.ForMessage((Status)result, message!);
        }

        internal void CheckCreated(IntPtr created, Action<IntPtr> destroy, WendObject? explainer, string function)
        {
            if (created != IntPtr.Zero)
            {
                if (Failure != null)
                    destroy(created);
                Check();
                return;
            }
            // A map's message is that of a wend_error, in which the status comes just before it.
            Status status = error != null ? error->status : ((Status*)explainer!.LastError)[-1];
            Check((long)(status < 0 ? status : Status.ErrorArgument), explainer, function);
        }

        public void Dispose()
        {
            ReleaseMemory();
            for (int i = locks.Count - 1; i >= 0; i--)
                locks[i].Lock.Exit(locks[i].Entered);
            map?.FreeDisposedMovers();
            for (int i = retained.Count - 1; i >= 0; i--)
                retained[i].Handle.DangerousRelease();
            locks.Clear();
            retained.Clear();
            map = null;
            error = null;
            Failure = null;
            current = outer;
        }

        private IntPtr Use(WendObject used, bool writes)
        {
            Map owner = used.Owner;
            if (map == null)
                Retain(owner);
            if (owner != (map ??= owner))
                throw WendException.ForArgument($"the {used.GetType().Name} belongs to another map");

            UsageLock usage = used.Usage;
            if (usage == owner.Usage)
            {
                locks.Add((usage, writes ? usage.EnterToWrite(thread, owner) : usage.EnterToRead(thread, owner)));
                used.ThrowIfDisposed();
                return used.Handle.Pointer;
            }
            Retain(used);
            if (used.ReadsMap)
                locks.Add((owner.Usage, owner.Usage.EnterToRead(thread, owner)));
            locks.Add((usage, writes ? usage.EnterToWrite(thread, used) : usage.EnterToRead(thread, used)));
            return used.Handle.Pointer;
        }

        private void Retain(WendObject used)
        {
            used.ThrowIfDisposed();
            used.Handle.Retain();
            retained.Add(used);
        }
    }
}
