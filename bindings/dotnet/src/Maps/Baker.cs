// Baking an index for a mover, at once or over several frames.
using System;
using System.Threading;

namespace Wend
{
    public sealed partial class Mover
    {
        /// <summary>Describes its index, in constant time.</summary>
        public IndexInfo Index
        {
            get
            {
                Raw.MoverIndex(this, out IndexInfo info);
                return info;
            }
        }

        /// <summary>
        /// Builds an index, after which queries are many times faster. No edit can make an answer wrong. Returns
        /// false if <see cref="BakeOptions.Progress"/> cancels it.
        /// </summary>
        public bool Bake(in BakeOptions options = default) => Raw.MoverBake(this, options) == Status.Ok;

        /// <summary>Frees its index, if it has one.</summary>
        public void Unbake() => Raw.MoverUnbake(this);
    }

    /// <summary>
    /// A bake in progress. The map may be edited and searched meanwhile, even while another thread steps it.
    /// </summary>
    public sealed class Baker : WendObject
    {
        private readonly Mover mover;
        private double progress;

        /// <summary>Copies the mover's steps, and does no other work yet.</summary>
        public Baker(Mover mover, in BakeOptions options = default)
            : base(new NativeHandle(Raw.BakerCreate(mover, options), Native.wend_baker_destroy), mover.Map) =>
            (this.mover, Threads, progress) = (mover, options.Threads, Raw.BakerProgress(this));

        /// <summary>The fraction that is done, from 0 to 1. Any thread may read it.</summary>
        public double Progress => Volatile.Read(ref progress);

        /// <summary>The threads that it works on.</summary>
        public Threads? Threads { get; }

        internal override bool ReadsMap => false;

        /// <summary>Does about as much work as expanding so many nodes. Returns true once the index is ready.</summary>
        public bool Step(long maxNodes)
        {
            Status status = Raw.BakerStep(this, maxNodes);
            Volatile.Write(ref progress, Raw.BakerProgress(this));
            return status == Status.Ok;
        }

        /// <summary>Gives the finished index to its mover, or to another of the same map. This is an edit.</summary>
        public void Install(Mover? target = null) => Raw.BakerInstall(this, target ?? mover);
    }

    /// <summary>How an index is built.</summary>
    public partial struct BakeOptions
    {
        /// <summary>
        /// For <see cref="Mover.Bake"/>: called on its thread every few milliseconds, with the fraction done. It
        /// returns false to cancel.
        /// </summary>
        public Func<double, bool>? Progress { get; set; }

        private readonly void Complete(Call call, ref wend_bake_options native)
        {
            if (Progress != null)
                (native.progress, native.context) = (ProgressCallback.Address, call.Lend(Progress));
        }
    }
}
