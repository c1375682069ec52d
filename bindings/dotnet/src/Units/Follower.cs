namespace Wend
{
    /// <summary>One unit that walks along one path. For units that find their own, see <see cref="Crowd"/>.</summary>
    public sealed class Follower : WendObject
    {
        /// <summary>Creates a follower that stands at a place.</summary>
        public Follower(Mover mover, Place place)
            : base(new NativeHandle(Raw.FollowerCreate(mover, place, default), Native.wend_follower_destroy), mover.Map)
        {
        }

        /// <summary>Where it is, and which way it faces.</summary>
        public UnitPose Pose
        {
            get
            {
                Raw.FollowerPose(this, out UnitPose pose);
                return pose;
            }
        }

        /// <summary>The index of the last point of its path that it has reached, or -1.</summary>
        public int Point => Raw.FollowerPoint(this);

        /// <summary>
        /// Copies a path. It arrives when <paramref name="arrivalRadius"/> of that is left, in world units.
        /// </summary>
        public void SetPath(PathResult path, double arrivalRadius = 0) =>
            Raw.FollowerSetPath(this, path, arrivalRadius);

        /// <summary>Walks for some seconds at a speed, and returns what happened meanwhile.</summary>
        public UnitEvents Update(double speed, double seconds)
        {
            Raw.FollowerUpdate(this, speed, seconds, out UnitEvents events);
            return events;
        }
    }
}
