using System.Threading;

namespace Wend
{
    /// <summary>
    /// A readers-writer lock that throws rather than waits. It turns a breach of Wend's threading rules, or
    /// an edit from inside a callback, into an exception before it can corrupt memory.
    /// </summary>
    internal sealed class UsageLock
    {
        private const int Writing = int.MinValue / 2;
        private int users;
        private object? writer;

        internal bool IsWrittenBy(object thread) => writer == thread;

        /// <summary>Returns what to pass to <see cref="Exit"/>. The thread that is writing may read too.</summary>
        internal int EnterToRead(object thread, WendObject used)
        {
            if (IsWrittenBy(thread))
                return 0;
            if (Interlocked.Increment(ref users) > 0)
                return 1;
            Interlocked.Decrement(ref users);
            throw new WendException(Status.ErrorState, $"another thread is changing the {used.GetType().Name}");
        }

        internal int EnterToWrite(object thread, WendObject used)
        {
            if (Interlocked.CompareExchange(ref users, Writing, 0) != 0)
            {
                throw new WendException(Status.ErrorState,
                    $"the {used.GetType().Name} is in use, by another thread or by the call that made this callback");
            }
            writer = thread;
            return Writing;
        }

        internal void Exit(int entered)
        {
            if (entered == Writing)
                writer = null;
            Interlocked.Add(ref users, -entered);
        }
    }
}
