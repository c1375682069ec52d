using System;

namespace Wend
{
    /// <summary>
    /// Debug drawing. Override the four shapes with the engine's own calls, and the Draw methods use them, in world
    /// positions and from back to front.
    /// </summary>
    public abstract unsafe class DebugCanvas
    {
        private static readonly IntPtr PolygonAddress = Callbacks.Address<wend_canvas_polygon_callback>(OnPolygon);
        private static readonly IntPtr LineAddress = Callbacks.Address<wend_canvas_line_callback>(OnLine);
        private static readonly IntPtr CircleAddress = Callbacks.Address<wend_canvas_circle_callback>(OnCircle);
        private static readonly IntPtr TextAddress = Callbacks.Address<wend_canvas_text_callback>(OnText);

        /// <summary>Shapes outside this box are culled. There is no limit along an axis where Min equals Max.</summary>
        public (Vec Min, Vec Max) View { get; set; }

        /// <summary>What to draw beyond the plain picture.</summary>
        public DrawDetails Details { get; set; }

        /// <summary>
        /// On a graph or a navigation mesh, the size to use in place of a cell size. The default suits the map.
        /// </summary>
        public double? NodeSize { get; set; }

        /// <summary>A flow gets one arrow for every so many cells along each axis.</summary>
        public int ArrowStride { get; set; } = 1;

        /// <summary>On a graph, where to draw the node of each slot, in place of its own position.</summary>
        public ReadOnlyMemory<Vec> NodePositions { get; set; }

        /// <summary>Draws a map as its default mover sees it.</summary>
        public void Draw(Map map) => Draw((map ?? throw new ArgumentNullException(nameof(map))).DefaultMover);

        /// <summary>Draws a mover's map: its costs, walls, nodes, edges and links.</summary>
        public void Draw(Mover mover) => Raw.DrawMap(mover, this);

        /// <summary>Draws the open and closed sets of a search's last query, or of the one in progress.</summary>
        public void Draw(Search search) => Raw.DrawSearch(search, this);

        /// <summary>Draws a mover's path, with its waypoints and its ends.</summary>
        public void Draw(Mover mover, PathResult path) => Raw.DrawPath(mover, path, this);

        /// <summary>Draws a field's costs as shades, and a flow's arrows.</summary>
        public void Draw(Field field) => Raw.DrawField(field, this);

        /// <summary>Draws each unit as a disc, with the way that it faces.</summary>
        public void Draw(Crowd crowd) => Raw.DrawCrowd(crowd, this);

        /// <summary>Highlights places in a colour, which is 0xRRGGBBAA.</summary>
        public void Draw(Map map, ReadOnlySpan<Place> places, uint color) => Raw.DrawPlaces(map, places, color, this);

        internal wend_canvas ToNative(Call call)
        {
            if (ArrowStride < 1 || NodeSize == 0)
                throw WendException.ForArgument("a canvas's ArrowStride and NodeSize must be above 0");
            bool hasPositions = !NodePositions.IsEmpty && call.Map is Graph;
            if (hasPositions)
                Lengths.AtLeast(NodePositions.Length, call.Map.Bounds.CellCount, nameof(NodePositions));
            return new wend_canvas
            {
                polygon = PolygonAddress,
                line = LineAddress,
                circle = CircleAddress,
                text = TextAddress,
                context = call.Lend(this),
                view_min = View.Min,
                view_max = View.Max,
                node_size = NodeSize ?? 0,
                details = Details,
                arrow_stride = (uint)ArrowStride,
                node_positions = hasPositions ? call.Pin(NodePositions) : null,
            };
        }

        /// <summary>Fills a flat, convex shape of 3 to 6 points.</summary>
        protected virtual void Polygon(ReadOnlySpan<Vec> points, in Ink ink)
        {
        }

        /// <summary>Draws a line whose width is the ink's size.</summary>
        protected virtual void Line(Vec start, Vec finish, in Ink ink)
        {
        }

        /// <summary>Fills a horizontal disc whose radius is the ink's size.</summary>
        protected virtual void Circle(Vec center, in Ink ink)
        {
        }

        /// <summary>Writes one line of text, centred on a position.</summary>
        protected virtual void Text(Vec center, string text, in Ink ink)
        {
        }

        [MonoPInvokeCallback(typeof(wend_canvas_polygon_callback))]
        private static void OnPolygon(IntPtr context, Vec* points, int count, Ink* ink)
        {
            try
            {
                Callbacks.UnlessFailed<DebugCanvas>(context)?.Polygon(new ReadOnlySpan<Vec>(points, count), *ink);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(wend_canvas_line_callback))]
        private static void OnLine(IntPtr context, Vec* from, Vec* to, Ink* ink)
        {
            try
            {
                Callbacks.UnlessFailed<DebugCanvas>(context)?.Line(*from, *to, *ink);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(wend_canvas_circle_callback))]
        private static void OnCircle(IntPtr context, Vec* center, Ink* ink)
        {
            try
            {
                Callbacks.UnlessFailed<DebugCanvas>(context)?.Circle(*center, *ink);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
        }

        [MonoPInvokeCallback(typeof(wend_canvas_text_callback))]
        private static void OnText(IntPtr context, Vec* center, byte* text, Ink* ink)
        {
            try
            {
                Callbacks.UnlessFailed<DebugCanvas>(context)?.Text(*center, Utf8.Read(text)!, *ink);
            }
            catch (Exception exception)
            {
                Call.Fail(exception);
            }
        }
    }
}
