using System;

namespace Wend
{
    /// <summary>Many queries at once, on several threads. An error in one is the status of its path.</summary>
    public sealed class Batch : WendObject
    {
        /// <summary>
        /// Creates a search for each thread. With <paramref name="preallocate"/>, A*'s tables are allocated now.
        /// </summary>
        public Batch(Map map, Threads? threads = null, bool preallocate = false)
            : base(Create(map, threads, preallocate), map) => Threads = threads;

        /// <summary>The threads that it works on. Null is the calling thread alone.</summary>
        public Threads? Threads { get; }

        /// <summary>Answers each request, just as one search would.</summary>
        public PathResult[] Find(ReadOnlySpan<Request> requests)
        {
            var paths = new PathResult[requests.Length];
            Find(requests, paths);
            return paths;
        }

        /// <summary>The same, into results that are reused. Those that are null are created.</summary>
        public void Find(ReadOnlySpan<Request> requests, Span<PathResult> into)
        {
            for (int i = 0; i < Math.Min(requests.Length, into.Length); i++)
                into[i] ??= new PathResult();
            Raw.BatchFind(this, requests, into);
        }

        private static NativeHandle Create(Map map, Threads? threads, bool preallocate) => new NativeHandle(
            Raw.BatchCreate(map, new ThreadOptions(threads), new CreateOptions { Preallocate = preallocate }),
            Native.wend_batch_destroy);
    }
}
