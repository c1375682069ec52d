// Describing the places that a search is to look for.
using System;

namespace Wend
{
    /// <summary>Places that the game keeps from one query to the next, such as where its items lie.</summary>
    public sealed class GoalSet : WendObject
    {
        /// <summary>Creates an empty set.</summary>
        public GoalSet(Map map)
            : base(new NativeHandle(Raw.GoalSetCreate(map, default), Native.wend_goal_set_destroy), map)
        {
        }

        /// <summary>How many different places it holds.</summary>
        public int Count => Raw.GoalSetSize(this);

        /// <summary>Adds a place. One that is added twice has to be removed twice.</summary>
        public void Add(Place place) => Raw.GoalSetAdd(this, place);

        /// <summary>Removes a place once. Returns false if it is not in the set.</summary>
        public bool Remove(Place place) => Raw.GoalSetRemove(this, place) == Status.Ok;

        /// <summary>How often a place is in the set.</summary>
        public int CountAt(Place place) => Raw.GoalSetCountAt(this, place);

        /// <summary>Empties the set, and keeps its memory.</summary>
        public void Clear() => Raw.GoalSetClear(this);
    }

    public partial struct PlaceMatch
    {
        private static readonly IntPtr TestAddress = Callbacks.Address<wend_place_test>(Passes);

        /// <summary>
        /// It passes this test, which is asked once about each place that meets the rest, in order of cost.
        /// </summary>
        public Func<Place, bool>? Test { get; set; }

        /// <summary>After an exception every place passes, which ends the search.</summary>
        [MonoPInvokeCallback(typeof(wend_place_test))]
        private static byte Passes(IntPtr context, Place place)
        {
            try
            {
                return Bools.ToNative(Callbacks.UnlessFailed<Func<Place, bool>>(context)?.Invoke(place) ?? true);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
                return 1;
            }
        }

        private readonly void Complete(Call call, ref wend_match native)
        {
            if (Test != null)
                (native.test, native.context) = (TestAddress, call.Lend(Test));
        }
    }
}
