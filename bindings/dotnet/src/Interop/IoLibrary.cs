using System;

namespace Wend
{
    /// <summary>Loads wend-io, which only some platforms have.</summary>
    internal static class IoLibrary
    {
        private static readonly Lazy<Exception?> Failure = new Lazy<Exception?>(Load);

        internal static bool IsPresent => Failure.Value == null;

        internal static void Require()
        {
            if (!IsPresent)
                throw Missing(Failure.Value);
        }

        internal static PlatformNotSupportedException Missing(Exception? cause) => new PlatformNotSupportedException(
            "Levels and pictures need the wend-io library, which is only for Linux, with jansson, expat, libpng, " +
            "zlib and zstd installed. Elsewhere, save the level as a .wend file and open that with Map.Load.", cause);

        private static Exception? Load()
        {
            try
            {
                // The system finds the core for wend-io only because it is loaded already.
                _ = Library.Version;
                Native.wend_level_destroy(IntPtr.Zero);
                return null;
            }
            catch (Exception exception) when (exception is DllNotFoundException or PlatformNotSupportedException)
            {
                return exception;
            }
        }
    }
}
