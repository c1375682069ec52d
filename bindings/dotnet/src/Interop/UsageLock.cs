using System.Threading;

namespace Wend
{
    /// <summary>
    /// A readers-writer lock that throws rather than waits. It turns a breach of Wend's threading rules, or
    /// an edit from inside a callback, into an exception before it can corrupt memory.
    /// </summary>
    internal sealed class UsageLock
    {
        /// <summary>The game does not choose when disposed movers are freed, so other threads wait for that.</summary>
        internal const int Freeing = int.MinValue / 4;

        private const int Writing = int.MinValue / 2;
        private int users;
        private object? writer;

        internal bool IsWrittenBy(object thread) => writer == thread;

        /// <summary>Returns what to pass to <see cref="Exit"/>. The thread that is writing may read too.</summary>
        internal int EnterToRead(object thread, WendObject used)
        {
            if (IsWrittenBy(thread))
                return 0;
            for (int seen; (seen = Interlocked.Increment(ref users)) <= 0; Thread.Yield())
            {
                Interlocked.Decrement(ref users);
                if (!IsFreeing(seen))
                    throw new WendException(Status.ErrorState, $"another thread is changing the {used.GetType().Name}");
            }
            return 1;
        }

        internal int EnterToWrite(object thread, WendObject used)
        {
            int seen;
            while (IsFreeing(seen = Interlocked.CompareExchange(ref users, Writing, 0)))
                Thread.Yield();
            if (seen != 0)
            {
                throw new WendException(Status.ErrorState,
                    $"the {used.GetType().Name} is in use, by another thread or by the call that made this callback");
            }
            writer = thread;
            return Writing;
        }

        internal bool TryEnterToFree() => Interlocked.CompareExchange(ref users, Freeing, 0) == 0;

        internal void Exit(int entered)
        {
            if (entered == Writing)
                writer = null;
            Interlocked.Add(ref users, -entered);
        }

        private static bool IsFreeing(int users) => users >= Freeing && users < 0;
    }
}
