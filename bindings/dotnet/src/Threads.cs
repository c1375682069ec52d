using System;
using System.Collections.Generic;
using System.Threading;

namespace Wend
{
    /// <summary>
    /// Threads for batches, bakes, free crowds and the tiles of a mesh. The calling thread is one of them, and
    /// results are the same for any count. One object may serve any number of those.
    /// </summary>
    public sealed class Threads
    {
        /// <summary>Uses threads of its own, which make no garbage, and end when they have been idle a while.</summary>
        public Threads(int count) : this(count, new Pool(count - 1).Start)
        {
        }

        /// <summary>
        /// Uses the game's job system. <paramref name="start"/> has its action run on another thread, and need
        /// not wait for it.
        /// </summary>
        public Threads(int count, Action<Action> start)
        {
            if (count < 1 || count > Limits.MaxThreads)
                throw WendException.ForArgument($"the count of threads is from 1 to {Limits.MaxThreads}, not {count}");
            Count = count;
            Start = start ?? throw new ArgumentNullException(nameof(start));
        }

        /// <summary>How many may work at once.</summary>
        public int Count { get; }

        internal Action<Action> Start { get; }

        private sealed class Pool
        {
            private const int IdleMilliseconds = 5000;
            private readonly Queue<Action> waiting;
            private readonly int size;
            private int alive;

            internal Pool(int size) =>
                (this.size, waiting) = (size, new Queue<Action>(Math.Clamp(size, 0, Limits.MaxThreads)));

            internal void Start(Action work)
            {
                lock (waiting)
                {
                    for (; alive < size; alive++)
                        new Thread(Serve) { IsBackground = true, Name = "Wend" }.Start();
                    if (waiting.Count < size)
                        waiting.Enqueue(work);
                    Monitor.Pulse(waiting);
                }
            }

            private void Serve()
            {
                while (Take() is Action work)
                    work();
            }

            private Action? Take()
            {
                lock (waiting)
                {
                    while (waiting.Count == 0)
                    {
                        if (!Monitor.Wait(waiting, IdleMilliseconds) && waiting.Count == 0)
                        {
                            alive--;
                            return null;
                        }
                    }
                    return waiting.Dequeue();
                }
            }
        }
    }
}
