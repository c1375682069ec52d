using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Threading;

namespace Wend
{
    /// <summary>The game's threads as C takes them. Null is the calling thread alone.</summary>
    internal readonly struct ThreadOptions
    {
        private readonly Threads? threads;

        internal ThreadOptions(Threads? threads) => this.threads = threads;

        internal wend_threads ToNative(Call call) => threads == null ? default : new wend_threads
        {
            parallel_for = ParallelJob.Address,
            context = call.Give(threads),
            count = threads.Count,
        };
    }

    /// <summary>
    /// One of C's parallel loops. The calling thread and its helpers draw items from one counter, so a helper
    /// may start late, or never.
    /// </summary>
    internal sealed class ParallelJob
    {
        internal static readonly IntPtr Address = Callbacks.Address<wend_threads_parallel_for_callback>(ParallelFor);

        private readonly Dictionary<long, wend_task> tasks = new Dictionary<long, wend_task>();
        private readonly object gate = new object();
        private readonly Action work;
        private wend_task? task;
        private IntPtr data;
        private int itemCount, itemsTaken, seats, joined, working;
        private Exception? failure;

        internal ParallelJob() => work = Work;

        [MonoPInvokeCallback(typeof(wend_threads_parallel_for_callback))]
        private static void ParallelFor(IntPtr context, int count, IntPtr task, IntPtr job) =>
            Call.Current.Job.Run(Callbacks.Target<Threads>(context), count, task, job);

        private void Run(Threads threads, int count, IntPtr function, IntPtr job)
        {
            lock (gate)
            {
                if (!tasks.TryGetValue((long)function, out task))
                    tasks[(long)function] = task = Marshal.GetDelegateForFunctionPointer<wend_task>(function);
                (data, itemCount, itemsTaken, seats, joined, failure) = (job, count, 0, threads.Count, 0, null);
            }
            try
            {
                for (int helper = 1; helper < Math.Min(count, threads.Count); helper++)
                    threads.Start(work);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
            Work();
            lock (gate)
            {
                seats = 0;
                while (working > 0)
                    Monitor.Wait(gate);
            }
            if (failure != null)
                Call.Fail(failure);
        }

        private void Work()
        {
            int worker;
            lock (gate)
            {
                if (joined >= seats)
                    return;
                worker = joined++;
                working++;
            }
            using Call call = Call.Begin();
            for (int item; (item = Interlocked.Increment(ref itemsTaken) - 1) < itemCount;)
                task!(data, item, worker);
            lock (gate)
            {
                failure ??= call.Failure;
                if (--working == 0)
                    Monitor.Pulse(gate);
            }
        }
    }
}
