namespace Wend
{
    public unsafe partial struct Frame
    {
        /// <summary>
        /// Rotates or skews a flat grid about the origin: the point x, y of the two horizontal axes appears at
        /// Ax + By, Cx + Dy. The usual isometric view is (1, -1, 0.5, 0.5). The default is no projection.
        /// </summary>
        public (double A, double B, double C, double D) Projection { get; set; }

        private readonly void Complete(Call _, ref wend_frame native) =>
            (native.projection[0], native.projection[1], native.projection[2], native.projection[3]) = Projection;

        private void Complete(wend_frame native) =>
            Projection = (native.projection[0], native.projection[1], native.projection[2], native.projection[3]);
    }
}
