using System;

namespace Wend
{
    /// <summary>A 3D volume of cells, for flyers and walkers.</summary>
    public sealed class Volume : Map
    {
        /// <summary>Creates a volume with these counts of cells, of which z is up.</summary>
        public Volume(int sizeX, int sizeY, int sizeZ, in VolumeOptions options = default)
            : base(Raw.VolumeCreate(sizeX, sizeY, sizeZ, options))
        {
        }

        internal Volume(IntPtr pointer, Action<IntPtr>? destroy) : base(pointer, destroy)
        {
        }

        /// <summary>
        /// Creates a volume around triangles, which become walls. The frame gives the size of a cell.
        /// </summary>
        public static Volume FromMesh(in Triangles mesh, in VolumeOptions options = default) =>
            new Volume(Raw.VolumeFromMesh(mesh, options), null);

        /// <summary>Gives a terrain to the cells that triangles pass through, and returns how many changed.</summary>
        public long AddMesh(in Triangles mesh, byte terrain = Terrains.Wall)
        {
            Raw.VolumeAddMesh(this, mesh, terrain, out long changed);
            return changed;
        }
    }
}
