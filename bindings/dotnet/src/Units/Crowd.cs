using System;

namespace Wend
{
    /// <summary>
    /// Moves units: add them, give orders, update once a frame, and read poses and events. The same calls on the
    /// same map give the same positions, bit for bit.
    /// </summary>
    public sealed partial class Crowd : WendObject
    {
        private UnitEvent[] events = Array.Empty<UnitEvent>();
        private int? eventCount;
        private Threads? threads;

        /// <summary>Creates a crowd with no units.</summary>
        public Crowd(Map map, in CrowdOptions options = default)
            : base(new NativeHandle(Raw.CrowdCreate(map, options), Native.wend_crowd_destroy), map)
        {
        }

        /// <summary>How many units it has.</summary>
        public int Count => Raw.CrowdUnits(this, default, default);

        /// <summary>The threads on which a free crowd moves its units. Null is the calling thread alone.</summary>
        public Threads? Threads
        {
            get => threads;
            set
            {
                Raw.CrowdSetThreads(this, new ThreadOptions(value));
                threads = value;
            }
        }

        /// <summary>What happened in the last update. The span is overwritten after the next.</summary>
        public ReadOnlySpan<UnitEvent> Events
        {
            get
            {
                ThrowIfDisposed();
                eventCount ??= CopyEvents();
                return new ReadOnlySpan<UnitEvent>(events, 0, eventCount.Value);
            }
        }

        /// <summary>How the last update used its budget.</summary>
        public CrowdStats Stats
        {
            get
            {
                Raw.CrowdGetStats(this, out CrowdStats stats);
                return stats;
            }
        }

        internal override unsafe byte* LastError => Native.wend_crowd_error(Handle.Pointer);

        /// <summary>Takes in the map's edits, finds paths within the budget, and moves every unit.</summary>
        public void Update(double seconds)
        {
            eventCount = null;
            Raw.CrowdUpdate(this, seconds);
        }

        /// <summary>Adds an idle unit at a place where it can stand.</summary>
        public UnitId Add(Place place, in UnitOptions options = default)
        {
            Raw.UnitAdd(this, place, options, out UnitId id);
            return id;
        }

        /// <summary>Removes a unit. Those that chase it stop.</summary>
        public void Remove(UnitId unit)
        {
            Raw.UnitRemove(this, unit);
            kept.EndFlow(unit);
        }

        /// <summary>Whether an id is one of this crowd's units.</summary>
        public bool Contains(UnitId unit) => Raw.UnitPose(this, unit, out _) == Status.Ok;

        /// <summary>The options that a unit has now, with no offset.</summary>
        public UnitOptions GetOptions(UnitId unit)
        {
            Raw.UnitGetOptions(this, unit, out UnitOptions options);
            return options;
        }

        /// <summary>Changes all its options, except for the offset. It keeps its orders.</summary>
        public void SetOptions(UnitId unit, in UnitOptions options) => Raw.UnitSetOptions(this, unit, options);

        /// <summary>Sets its speed, which is above 0, in world units a second.</summary>
        public void SetSpeed(UnitId unit, double speed) => Raw.UnitSetSpeed(this, unit, speed);

        /// <summary>Sets whether other units can push it aside.</summary>
        public void SetImmovable(UnitId unit, bool immovable) => Raw.UnitSetImmovable(this, unit, immovable);

        /// <summary>Where a unit is after the last update.</summary>
        public UnitPose GetPose(UnitId unit) => Raw.UnitPose(this, unit, out UnitPose pose) == Status.Ok
            ? pose
            : throw new WendException(Status.ErrorNotFound, $"the crowd has no unit with {unit}");

        /// <summary>
        /// Writes as many units' poses as fit, and their ids if wanted. Returns how many units there are.
        /// </summary>
        public int GetPoses(Span<UnitPose> poses, Span<UnitId> ids = default) => Raw.CrowdUnits(this, ids, poses);

        /// <summary>All its units, in the order of <see cref="GetPoses"/>.</summary>
        public UnitId[] GetUnits() => Lengths.ToArray<UnitId>(ids => GetPoses(default, ids));

        /// <summary>
        /// Writes the nearest units that pass a filter, as many as fit, and returns how many it wrote.
        /// </summary>
        public int FindUnits(in UnitFilter filter, Span<UnitId> ids) => Raw.CrowdFindUnits(this, filter, ids);

        /// <summary>What a unit is doing.</summary>
        public UnitPlan GetPlan(UnitId unit)
        {
            Raw.UnitPlan(this, unit, out UnitPlan plan);
            return plan;
        }

        /// <summary>The way that a unit has left, as world positions that begin with its own.</summary>
        public Vec[] GetRoute(UnitId unit) => Lengths.ToArray<Vec>(points => GetRoute(unit, points));

        /// <summary>Writes as many of those as fit, and returns how many there are.</summary>
        public int GetRoute(UnitId unit, Span<Vec> points) => Raw.UnitRoute(this, unit, points);

        internal void LockParts(Call call) => kept.Lock(call);

        private unsafe int CopyEvents()
        {
            using Call call = Call.Begin();
            int count;
            UnitEvent* native = Native.wend_crowd_events(call.Read(this), &count);
            // There is room before the first event, which may come long after the crowd has warmed up.
            int room = Math.Max(count, 2 * Count);
            if (room > events.Length)
                events = new UnitEvent[2 * room];
            new ReadOnlySpan<UnitEvent>(native, count).CopyTo(events);
            return count;
        }
    }

    /// <summary>Which of a crowd's units to find. Null is the default.</summary>
    public partial struct UnitFilter
    {
        /// <summary>Only those whose middles lie between two corners. Height is ignored on a flat grid.</summary>
        public (Vec A, Vec B)? Between { get; set; }

        private readonly void Complete(Call _, ref wend_unit_filter native)
        {
            native.has_box = Bools.ToNative(Between.HasValue);
            (native.corners, native.corners1) = Between.GetValueOrDefault();
        }
    }
}
