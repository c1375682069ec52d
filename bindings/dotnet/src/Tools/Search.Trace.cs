using System;

namespace Wend
{
    public sealed unsafe partial class Search
    {
        private static readonly IntPtr TraceAddress = Callbacks.Address<wend_trace>(OnTrace);
        private Action<TraceStep>? trace;

        /// <summary>
        /// Is called for each node that a query is about to expand, which makes it several times slower. It may draw
        /// the search, but not otherwise use it or edit its map.
        /// </summary>
        public Action<TraceStep>? Trace
        {
            get => trace;
            set
            {
                using Call call = Call.Begin();
                if (value == null)
                    Native.wend_search_trace(call.Write(this), IntPtr.Zero, IntPtr.Zero);
                else
                    Native.wend_search_trace(call.Write(this), TraceAddress, call.Give(value));
                trace = value;
            }
        }

        [MonoPInvokeCallback(typeof(wend_trace))]
        private static void OnTrace(IntPtr context, TraceStep* step)
        {
            try
            {
                Callbacks.UnlessFailed<Action<TraceStep>>(context)?.Invoke(*step);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
        }
    }
}
