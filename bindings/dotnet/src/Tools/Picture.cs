// Pictures of a map, which wend-io writes.
using System;

namespace Wend
{
    public abstract partial class Map
    {
        /// <summary>Writes an SVG or PNG file, by its extension. It needs <see cref="Library.HasIo"/>.</summary>
        public void SavePicture(string path, in Picture picture = default) => Raw.PictureSave(this, picture, path);

        /// <summary>
        /// Writes a navigation mesh as an OBJ file, for a 3D viewer. It needs <see cref="Library.HasIo"/>.
        /// </summary>
        public void ExportObj(string path, in Picture picture = default) => Raw.PictureExport(this, picture, path);
    }

    public unsafe partial struct Picture
    {
        /// <summary>Where units have been: two world positions for each line segment.</summary>
        public ReadOnlyMemory<Vec> Trails { get; set; }

        private readonly void Complete(Call call, ref wend_picture native)
        {
            if (Trails.Length % 2 != 0)
                throw WendException.ForArgument("each segment of a trail needs two positions");
            native.trails = call.Pin(Trails);
            native.trail_count = Trails.Length / 2;
        }
    }
}
