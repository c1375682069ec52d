using System;
using System.Collections.Generic;

namespace Wend
{
    /// <summary>Many queries that share a budget for each frame. An error in one is the status of its answer.</summary>
    public sealed class RequestQueue : WendObject
    {
        /// <summary>C reads a request's overlay until the answer, so its destruction has to wait that long.</summary>
        private readonly Dictionary<ulong, Overlay> overlays;

        /// <summary>Creates a queue. With <paramref name="preallocate"/>, A*'s table is allocated now.</summary>
        public RequestQueue(Map map, bool preallocate = false)
            : this(map, preallocate, new Dictionary<ulong, Overlay>())
        {
        }

        private RequestQueue(Map map, bool preallocate, Dictionary<ulong, Overlay> overlays)
            : base(Create(map, preallocate, overlays), map) => this.overlays = overlays;

        /// <summary>How many requests are not yet answered.</summary>
        public int Pending => Raw.QueuePending(this);

        /// <summary>Copies a request, with its goals and query.</summary>
        public RequestId Add(in Request request)
        {
            Raw.QueueAdd(this, request, out RequestId id);
            if (request.Query.Overlay is Overlay overlay)
            {
                overlay.Handle.Retain();
                overlays.Add(id.Value, overlay);
            }
            return id;
        }

        /// <summary>Drops a request, or its answer. Returns false if it is gone already.</summary>
        public bool Cancel(RequestId id)
        {
            bool dropped = Raw.QueueCancel(this, id) == Status.Ok;
            ReleaseOverlay(id);
            return dropped;
        }

        /// <summary>Works on the requests until so many nodes are spent, and returns how many were.</summary>
        public long Update(long maxNodes) => Raw.QueueUpdate(this, maxNodes);

        /// <summary>
        /// Takes the oldest answer, with its request's id and tag; or returns false if there is none.
        /// </summary>
        public bool TryTake(PathResult into, out RequestId id, out ulong tag)
        {
            if (!Raw.QueueTake(this, into ?? throw new ArgumentNullException(nameof(into)), out id, out tag))
                return false;
            ReleaseOverlay(id);
            return true;
        }

        internal void LockParts(Call call)
        {
            foreach (KeyValuePair<ulong, Overlay> each in overlays)
                call.ReadPart(each.Value);
        }

        private static NativeHandle Create(Map map, bool preallocate, Dictionary<ulong, Overlay> overlays) =>
            new NativeHandle(Raw.QueueCreate(map, new CreateOptions { Preallocate = preallocate }), queue =>
            {
                Native.wend_queue_destroy(queue);
                foreach (Overlay overlay in overlays.Values)
                    overlay.Handle.DangerousRelease();
                overlays.Clear();
            });

        private void ReleaseOverlay(RequestId id)
        {
            if (overlays.Remove(id.Value, out Overlay? overlay))
                overlay.Handle.DangerousRelease();
            GC.KeepAlive(this);
        }
    }
}
